// The parts of OpenAPI that the API's page reads, and their text as elements.
import { make } from "../common/dom.js";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {string} [format]
 * @property {string} [pattern]
 * @property {unknown[]} [enum]
 * @property {unknown} [const]
 * @property {unknown} [default]
 * @property {unknown[]} [examples]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {number} [minLength]
 * @property {number} [maxLength]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [oneOf]
 */
/** @typedef {{$ref?: string, description?: string}} Part */
/** @typedef {Part & {name: string, schema: Schema, required?: boolean, example?: unknown}} Parameter */
/** @typedef {{schema: Schema, example?: unknown, examples?: Record<string, {value: unknown}>}} Media */
/** @typedef {Part & {headers?: Record<string, Part>, content?: Record<string, Media>}} Reply */
/**
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} [description]
 * @property {Parameter[]} [parameters]
 * @property {{content: Record<string, Media>}} [requestBody]
 * @property {Record<string, Reply>} responses
 */
/** @typedef {Operation & {method: string, path: string}} Route */
/**
 * @typedef {object} Spec
 * @property {{summary: string, description: string}} info
 * @property {{name: string, description: string}[]} tags
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{schemas: Record<string, Schema>, headers: Record<string, Part>}} components
 */

/**
 * What a reference points to, or the part itself if it is none.
 * @template {Part} T
 * @param {Spec} spec
 * @param {T} part
 * @returns {T}
 */
export function resolve(spec, part) {
  if (!part.$ref) return part;
  const keys = part.$ref.split("/").slice(1);
  return keys.reduce((node, key) => node[key], /** @type {any} */ (spec));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function group(tag, className, ...children) {
  const element = make(tag, "", className);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function linkTo(id, ...children) {
  return Object.assign(group("a", "", ...children), { href: `#${id}` });
}

/** The Markdown that the spec uses: paragraphs, code and bold. */
export function prose(text = "") {
  /** @param {string} piece @param {number} index Odd pieces are the marked ones. */
  const inline = (piece, index) => {
    if (index % 2 === 0) return piece;
    return piece[0] === "`" ? make("code", piece.slice(1, -1)) : make("strong", piece.slice(2, -2));
  };
  const paragraphs = text.split("\n\n").filter((paragraph) => paragraph.trim());
  return paragraphs.map((one) => group("p", "", ...one.split(/(`[^`]+`|\*\*.+?\*\*)/).map(inline)));
}

/**
 * JSON in which whatever is short stays on one line.
 * @param {unknown} value
 * @returns {string}
 */
export function pretty(value, indent = "") {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const parts = Object.entries(value).map(
    ([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + pretty(item, inner),
  );
  const [open, close] = isList ? "[]" : "{}";
  const line = parts.join(", ");
  if (line.length <= 72 && !line.includes("\n")) return open + line + close;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** @param {unknown} example */
export function exampleText(example) {
  return typeof example === "string" ? example : pretty(example);
}
