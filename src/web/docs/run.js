// A route's parameters and body as a form that sends them, and the reply.
import { typeOf } from "./schema.js";
import { exampleText, group, pretty, prose, resolve } from "./spec.js";
import { make, onSubmit } from "../common/dom.js";

/** @import {Media, Parameter, Route, Spec} from "./spec.js" */
/** @typedef {{label: string, type: string, text: string, field?: string}} Example */

const MOST_SHOWN = 100_000; // characters of a reply
const MULTIPART = "multipart/form-data";

/**
 * @param {Spec} spec
 * @param {Route} route
 * @param {Parameter} parameter
 */
function parameterRow(spec, route, { name, schema, required, example, description }) {
  const own = resolve(spec, schema);
  const choices = own.type === "boolean" ? [true, false] : own.enum;
  const fallback = own.default === undefined ? "(not sent)" : `${own.default} (default)`;
  const options = choices?.map((choice) => new Option(String(choice)));
  const input = options
    ? group("select", "", new Option(fallback, ""), ...options)
    : Object.assign(make("input"), { type: "text", placeholder: fallback, spellcheck: false });
  Object.assign(input, { name, id: `${route.operationId}-${name}`, value: example ?? "" });
  const label = Object.assign(group("label", "", make("code", name)), { htmlFor: input.id });
  const type = group("span", "type", ...typeOf(own), required ? ", required" : "");
  const about = group("div", "", type, ...prose(description), ...prose(own.description));
  return { input, row: group("div", "parameter", group("div", "", label, input), about) };
}

/**
 * A form's example is in its schema, and has one field.
 * @param {Spec} spec
 * @param {Record<string, Media>} content
 * @returns {Example[]}
 */
function examplesOf(spec, content) {
  return Object.entries(content).flatMap(([type, { schema, examples = {} }]) => [
    ...Object.entries(examples).map(([name, { value }]) => {
      return { label: `${name} (${type})`, type, text: exampleText(value) };
    }),
    ...(resolve(spec, schema).examples ?? []).map((fields) => {
      const [[field, text]] = Object.entries(Object(fields));
      return { label: type, type, text, field };
    }),
  ]);
}

/** @param {Example[]} examples */
function bodyEditor(examples) {
  const choice = group("select", "examples", ...examples.map(({ label }) => new Option(label)));
  const area = Object.assign(make("textarea"), { spellcheck: false });
  const file = Object.assign(make("input"), { type: "file" });
  const caption = make("span");
  const fileLabel = group("label", "", "Or a file ", file);

  function show() {
    const { type, text, field } = examples[choice.selectedIndex];
    caption.textContent = field ? `The field "${field}"` : "Body";
    area.value = text;
    area.rows = Math.max(3, text.split("\n").length + 1);
    file.value = "";
    fileLabel.hidden = type !== MULTIPART;
  }
  choice.addEventListener("change", show);
  show();

  return {
    elements: [group("label", "", "Example", choice), group("label", "", caption, area), fileLabel],
    /** What to send, and the puzzle in it. */
    read() {
      const { type, field } = examples[choice.selectedIndex];
      const puzzle = file.files?.[0] ?? area.value;
      if (!field) return { puzzle, init: { body: puzzle, headers: { "Content-Type": type } } };
      if (type !== MULTIPART) {
        return { puzzle, init: { body: new URLSearchParams({ [field]: area.value }) } };
      }
      const body = new FormData();
      body.append(field, puzzle);
      return { puzzle, init: { body } };
    },
  };
}

/**
 * The page's policy allows a picture only from an address of the server's, and no reply is ever
 * parsed as markup. So a posted puzzle is drawn by the route's GET, which gives the same reply.
 * @param {Spec} spec
 * @param {Route} route
 * @param {URLSearchParams} query
 * @param {string | File} [puzzle]
 */
async function picture(spec, route, query, puzzle) {
  const all = new URLSearchParams(query);
  const field = spec.paths[route.path].get?.parameters?.find(({ required }) => required);
  if (puzzle && field) all.set(field.name, puzzle instanceof File ? await puzzle.text() : puzzle);
  const image = Object.assign(make("img"), { alt: "The reply", src: `.${route.path}?${all}` });
  image.addEventListener("error", () =>
    image.replaceWith(make("p", "This puzzle does not fit in a picture's address.", "hint")),
  );
  return image;
}

/**
 * @param {Spec} spec
 * @param {Route} route
 * @param {Response} response
 * @param {string} text
 */
function replyElements(spec, route, response, text) {
  const described = Object.values(route.responses).flatMap((reply) =>
    Object.keys(resolve(spec, reply).headers ?? {}),
  );
  const headers = [...new Set(["Content-Type", ...described])]
    .filter((name) => response.headers.has(name))
    .map((name) => `${name}: ${response.headers.get(name)}`);
  const isJson = response.headers.get("Content-Type")?.endsWith("json");
  const isWhole = text.length <= MOST_SHOWN;
  const shown = isJson && isWhole ? pretty(JSON.parse(text)) : text.slice(0, MOST_SHOWN);
  const status = `${response.status} ${response.statusText}`;
  return [
    make("p", status, response.ok ? "outcome" : "outcome bad"),
    make("pre", headers.join("\n"), "headers"),
    Object.assign(make("pre", shown), { tabIndex: 0 }),
    ...(isWhole
      ? []
      : [make("p", `Cut after ${MOST_SHOWN} of ${text.length} characters.`, "hint")]),
  ];
}

/**
 * @param {Spec} spec
 * @param {Route} route
 */
export function runner(spec, route) {
  const rows = (route.parameters ?? []).map((one) => parameterRow(spec, route, resolve(spec, one)));
  const editor = route.requestBody && bodyEditor(examplesOf(spec, route.requestBody.content));
  const reply = make("div", "", "reply");
  reply.ariaLive = "polite";
  const form = group("form", "", ...rows.map(({ row }) => row), ...(editor?.elements ?? []));
  form.append(make("button", "Run", "primary"), reply);

  let latest = new AbortController();
  onSubmit(form, async () => {
    latest.abort();
    const { signal } = (latest = new AbortController());
    const filled = rows.map(({ input }) => [input.name, input.value]).filter(([, value]) => value);
    const query = new URLSearchParams(filled);
    const search = String(query).replaceAll("%2F", "/").replaceAll("%2C", ",");
    const target = route.path + (search && `?${search}`);
    const sent = make("code", `${route.method} ${target}`);
    const body = editor?.read();
    reply.replaceChildren(sent, make("p", "Waiting…", "hint"));
    let elements;
    try {
      const response = await fetch(`.${target}`, { method: route.method, signal, ...body?.init });
      elements = /** @type {Element[]} */ (
        replyElements(spec, route, response, await response.text())
      );
      if (response.headers.get("Content-Type")?.startsWith("image/")) {
        const source = group("details", "", make("summary", "Source"), ...elements.splice(2));
        elements.push(await picture(spec, route, query, body?.puzzle), source);
      }
    } catch {
      elements = [make("p", "The server did not answer.", "outcome bad")];
    }
    if (!signal.aborted) reply.replaceChildren(sent, ...elements);
  });
  return form;
}
