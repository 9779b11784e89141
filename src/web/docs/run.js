// A route's parameters and body as a form that sends them, and the reply.
import { typeOf } from "./schema.js";
import { exampleText, group, pretty, prose, resolve } from "./spec.js";
import { make, onSubmit } from "../common/dom.js";
import { CHOOSE_AGAIN, isUnreadableFile } from "../common/file.js";

/** @import {Media, Parameter, Route, Spec} from "./spec.js" */
/** @typedef {{label: string, type: string, text: string, field?: string}} Example */

const MAX_SHOWN = 100_000; // characters of a reply
const MULTIPART = "multipart/form-data";

/**
 * Makes a control's value outlast a reload, where the browser allows storage and has room.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {string} name
 */
function keepValue(control, name) {
  const key = `puzzled ${location.pathname} ${name}`;
  const ifAllowed = (/** @type {() => void} */ action) => () => {
    try {
      action();
    } catch {
      // The value then lasts as long as the page.
    }
  };
  ifAllowed(() => (control.value = sessionStorage.getItem(key) ?? control.value))();
  control.addEventListener(
    "input",
    ifAllowed(() => sessionStorage.setItem(key, control.value)),
  );
}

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
  keepValue(input, input.id);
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

/**
 * Each example has a box of its own, and keeps what is typed in it.
 * @param {string} id
 * @param {Example} example
 */
function exampleBox(id, { label, type, text, field }) {
  const rows = Math.max(3, text.split("\n").length + 1);
  const area = Object.assign(make("textarea"), { spellcheck: false, rows, value: text });
  const file = Object.assign(make("input"), { type: "file" });
  const reset = Object.assign(make("button", "Restore the example"), { type: "button" });
  const caption = make("span");
  const box = group("div", "example", group("label", "", caption, area), reset);
  if (type === MULTIPART) box.append(group("label", "", "Or a file ", file));
  keepValue(area, `${id} ${label}`);

  function show() {
    const name = field ? `The field "${field}"` : "Body";
    caption.textContent = file.value
      ? `${name}: the file is sent instead, until you type here`
      : name;
    reset.hidden = area.value === text;
  }
  area.addEventListener("input", () => (file.value = ""));
  // Choosing the same file again would otherwise keep the browser's old view of it.
  file.addEventListener("click", () => {
    file.value = "";
    show();
  });
  box.addEventListener("input", show);
  reset.addEventListener("click", () => {
    area.value = text;
    area.dispatchEvent(new Event("input", { bubbles: true }));
  });
  show();

  /** @returns {RequestInit} */
  function read() {
    if (!field) return { body: area.value, headers: { "Content-Type": type } };
    if (type !== MULTIPART) return { body: new URLSearchParams({ [field]: area.value }) };
    const body = new FormData();
    body.append(field, file.files?.[0] ?? area.value);
    return { body };
  }
  return { box, read };
}

/**
 * @param {string} id
 * @param {Example[]} examples
 */
function bodyEditor(id, examples) {
  const choice = group("select", "examples", ...examples.map(({ label }) => new Option(label)));
  const boxes = examples.map((example) => exampleBox(id, example));
  const chosen = () => boxes[Math.max(0, choice.selectedIndex)];
  const holder = make("div");
  const show = () => holder.replaceChildren(chosen().box);
  keepValue(choice, `${id} example`);
  choice.addEventListener("change", show);
  show();
  return { elements: [group("label", "", "Example", choice), holder], read: () => chosen().read() };
}

/**
 * As an image with an address of its own, a reply runs no script and is never the page's markup.
 * @param {string} svg
 */
function picture(svg) {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return Object.assign(make("img"), { alt: "The reply", src });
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
  const isWhole = text.length <= MAX_SHOWN;
  const shown = isJson && isWhole ? pretty(JSON.parse(text)) : text.slice(0, MAX_SHOWN);
  const status = `${response.status} ${response.statusText}`;
  return [
    make("p", status, response.ok ? "outcome" : "outcome bad"),
    make("pre", headers.join("\n"), "headers"),
    Object.assign(make("pre", shown), { tabIndex: 0 }),
    ...(isWhole ? [] : [make("p", `Cut after ${MAX_SHOWN} of ${text.length} characters.`, "hint")]),
  ];
}

/**
 * @param {Spec} spec
 * @param {Route} route
 */
export function runner(spec, route) {
  const rows = (route.parameters ?? []).map((one) => parameterRow(spec, route, resolve(spec, one)));
  const editor =
    route.requestBody && bodyEditor(route.operationId, examplesOf(spec, route.requestBody.content));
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
    reply.replaceChildren(sent, make("p", "Waiting…", "hint"));
    let elements;
    try {
      const response = await fetch(`.${target}`, {
        method: route.method,
        signal,
        ...editor?.read(),
      });
      const text = await response.text();
      elements = /** @type {Element[]} */ (replyElements(spec, route, response, text));
      if (response.headers.get("Content-Type")?.startsWith("image/")) {
        const source = group("details", "", make("summary", "Source"), ...elements.splice(2));
        elements.push(picture(text), source);
      }
    } catch {
      const picker = form.querySelector("[type=file]");
      const isFile =
        picker instanceof HTMLInputElement && (await isUnreadableFile(picker.files?.[0]));
      elements = [make("p", isFile ? CHOOSE_AGAIN : "The server did not answer.", "outcome bad")];
    }
    if (!signal.aborted) reply.replaceChildren(sent, ...elements);
  });
  return form;
}
