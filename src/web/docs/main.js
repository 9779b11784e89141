// The API's own page. All that it says about the API comes from openapi.json.
import { runner } from "./run.js";
import { detailsOf, typeOf } from "./schema.js";
import { exampleText, group, linkTo, prose, resolve } from "./spec.js";
import { find, make } from "../common/dom.js";

/** @import {Media, Reply, Route, Spec} from "./spec.js" */

/** @param {Route} route */
function address({ method, path }) {
  return [make("span", method, `method ${method.toLowerCase()}`), " ", make("code", path)];
}

/**
 * @param {Spec} spec
 * @param {Record<string, Media>} content
 */
function formats(spec, content) {
  return Object.entries(content).flatMap(([type, { schema }]) => [
    group("h4", "", make("code", type), " ", group("span", "type", ...typeOf(schema))),
    ...detailsOf(spec, schema),
  ]);
}

/** @param {Media} media */
function examples({ example, examples = {} }) {
  const all = example === undefined ? examples : { "": { value: example } };
  return Object.entries(all).flatMap(([name, { value }]) => [
    make("p", name ? `Example: ${name}` : "Example", "hint"),
    make("pre", exampleText(value)),
  ]);
}

/**
 * @param {Spec} spec
 * @param {string} status
 * @param {Reply} reply
 */
function replyDetails(spec, status, { description, headers = {}, content = {} }) {
  const summary = prose(description).flatMap((paragraph) => [...paragraph.childNodes]);
  const rows = Object.entries(headers).flatMap(([name, header]) => [
    group("dt", "", make("code", name), " ", make("span", "header", "type")),
    group("dd", "", ...prose(resolve(spec, header).description)),
  ]);
  return group(
    "details",
    "",
    group("summary", "", make("strong", status), " ", ...summary),
    ...formats(spec, content),
    ...Object.values(content).flatMap(examples),
    group("dl", "members", ...rows),
  );
}

/**
 * @param {Spec} spec
 * @param {Route} route
 */
function routeCard(spec, route) {
  const { operationId: id, summary, description, requestBody, responses } = route;
  const reference = group("div", "reference");
  if (requestBody) {
    const title = group("summary", "", make("strong", "Request"), " What the body may be.");
    reference.append(group("details", "", title, ...formats(spec, requestBody.content)));
  }
  for (const [status, reply] of Object.entries(responses)) {
    reference.append(replyDetails(spec, status, resolve(spec, reply)));
  }
  const card = group("article", "card", group("p", "address", linkTo(id, ...address(route))));
  card.append(make("h3", summary), ...prose(description), runner(spec, route), reference);
  return Object.assign(card, { id });
}

/** @param {Spec} spec */
function render(spec) {
  const routes = Object.entries(spec.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, one]) => ({ ...one, path, method: method.toUpperCase() })),
  );
  main.append(make("h2", spec.info.summary), ...prose(spec.info.description));
  for (const { name, description } of spec.tags) {
    const own = routes.filter(({ tags }) => tags.includes(name));
    const links = own.map((route) => linkTo(route.operationId, ...address(route)));
    contents.append(group("div", "", make("strong", name), ...links));
    main.append(make("h2", name), ...prose(description));
    main.append(...own.map((route) => routeCard(spec, route)));
  }

  contents.append(group("div", "", linkTo("schemas", make("strong", "Schemas"))));
  main.append(Object.assign(make("h2", "Schemas"), { id: "schemas" }));
  for (const [name, schema] of Object.entries(spec.components.schemas)) {
    const title = group("h3", "", name, " ", group("span", "type", ...typeOf(schema)));
    const card = group("article", "card schema", title, ...detailsOf(spec, schema));
    main.append(Object.assign(card, { id: `schema-${name}` }));
  }
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

const main = find("main", HTMLElement);
const contents = find("#contents", HTMLElement);
const spec = await fetch("openapi.json")
  .then((response) => (response.ok ? response.json() : null))
  .catch(() => null);
if (spec) render(spec);
else {
  const problem = make("p", "openapi.json could not be loaded. Reload to try again.", "problem");
  main.append(Object.assign(problem, { role: "alert" }));
}
