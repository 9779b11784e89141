// Schemas, as a phrase for the type and a list of the members.
import { group, linkTo, prose, resolve } from "./spec.js";
import { make } from "../common/dom.js";

/** @import {Schema, Spec} from "./spec.js" */

/**
 * @param {number | undefined} min
 * @param {number | undefined} max
 */
function range(min, max) {
  if (min === undefined) return max === undefined ? "" : `at most ${max}`;
  if (max === undefined) return `at least ${min}`;
  return min === max ? `${min}` : `${min} to ${max}`;
}

/**
 * Such as "list of at least 1 × Square", with links to the named schemas.
 * @param {Schema} schema
 * @returns {(Node | string)[]}
 */
export function typeOf(schema) {
  /** @param {(Node | string)[][]} parts @param {string} word */
  const joined = (parts, word) => parts.flatMap((part, index) => (index ? [word, ...part] : part));
  const name = schema.$ref?.split("/").pop();
  if (name) return [linkTo(`schema-${name}`, name)];
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return joined(choices.map(typeOf), " or ");
  if (schema.allOf?.[0].type === "string") return ["string"];
  if (schema.allOf) return joined(schema.allOf.map(typeOf), " and ");
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (values) return [values.map((value) => JSON.stringify(value)).join(" | ")];

  const [type, ...others] = [schema.type ?? "object"].flat();
  const rest = others.map((other) => ` or ${other}`);
  if (schema.items) {
    const count = range(schema.minItems, schema.maxItems);
    const item = typeOf(schema.items);
    const bracketed = item.length > 1 ? ["(", ...item, ")"] : item;
    return [`list of ${count && `${count} × `}`, ...bracketed, ...rest];
  }
  const length = range(schema.minLength, schema.maxLength);
  const notes = [
    range(schema.minimum, schema.maximum),
    length && `length ${length}`,
    schema.format,
    schema.pattern,
  ].filter(Boolean);
  return [notes.length ? `${type} (${notes.join(", ")})` : type, ...rest];
}

/**
 * The schema and all that it is made of.
 * @param {Spec} spec
 * @param {Schema} schema
 * @returns {Schema[]}
 */
function partsOf(spec, schema) {
  const own = resolve(spec, schema);
  return [own, ...(own.allOf ?? []).flatMap((part) => partsOf(spec, part))];
}

/**
 * A schema's description and members. Those of a named schema inside it are behind that name's link.
 * @param {Spec} spec
 * @param {Schema} schema
 * @returns {HTMLElement[]}
 */
export function detailsOf(spec, schema) {
  if (schema.allOf?.[0].type === "string") return prose(schema.description);
  const parts = partsOf(spec, schema);
  const rows = parts.flatMap(({ properties = {}, required = [] }) =>
    Object.entries(properties).flatMap(([name, member]) => {
      const note = required.includes(name) ? ", required" : "";
      const type = group("span", "type", ...typeOf(member), note);
      const details = member.$ref ? prose(member.description) : detailsOf(spec, member);
      return [group("dt", "", make("code", name), " ", type), group("dd", "", ...details)];
    }),
  );
  const inner = parts.flatMap(({ items, oneOf, anyOf }) => items ?? oneOf ?? anyOf ?? []);
  return [
    ...parts.flatMap((part) => prose(part.description)),
    ...(rows.length ? [group("dl", "members", ...rows)] : []),
    ...inner.filter((part) => !part.$ref).flatMap((part) => detailsOf(spec, part)),
  ];
}
