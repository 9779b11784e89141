// Plain data as a short text, for the browser's storage. A value that occurs twice is written once,
// and is one value again when read. So a grid that many entries and undos share costs little.
//
// The text is a JSON array of values, the whole one last. An array or object in it holds the
// places of its members. A string begins with "t" for text, or "b" for packed binary digits.

const DIGITS_IN_A_CHARACTER = 15;
const FIRST_CHARACTER = 0x100; // the next 2^15 need no escape in JSON, and none is a surrogate

/** @param {string} digits Each group gets a leading 1, which tells its length. */
function packDigits(digits) {
  const characters = [];
  for (let at = 0; at < digits.length; at += DIGITS_IN_A_CHARACTER - 1) {
    const group = `1${digits.slice(at, at + DIGITS_IN_A_CHARACTER - 1)}`;
    characters.push(String.fromCharCode(FIRST_CHARACTER + parseInt(group, 2)));
  }
  return characters.join("");
}

/** @param {string} characters */
function unpackDigits(characters) {
  const group = (/** @type {string} */ one) => (one.charCodeAt(0) - FIRST_CHARACTER).toString(2);
  return Array.from(characters, (one) => group(one).slice(1)).join("");
}

/**
 * @template From, To
 * @param {From[] | Record<string, From>} holder
 * @param {(member: From) => To} change
 */
function mapMembers(holder, change) {
  return Array.isArray(holder)
    ? holder.map((member) => change(member))
    : Object.fromEntries(Object.entries(holder).map(([name, member]) => [name, change(member)]));
}

/**
 * @param {unknown} whole
 * @param {number} longest
 * @throws {RangeError} As soon as the text is longer than that.
 */
export function pack(whole, longest) {
  /** @type {Map<unknown, number>} */
  const places = new Map();
  /** @type {string[]} */
  const values = [];
  let length = 0;

  /** @type {(value: any) => unknown} */
  const flatten = (value) => {
    if (typeof value === "string")
      return /^[01]+$/.test(value) ? `b${packDigits(value)}` : `t${value}`;
    return value && typeof value === "object" ? mapMembers(value, placeOf) : (value ?? null);
  };
  /** @param {unknown} value */
  function placeOf(value) {
    if (!places.has(value)) {
      const json = JSON.stringify(flatten(value));
      if ((length += json.length + 1) > longest) throw new RangeError("The text is too long");
      places.set(value, values.push(json) - 1);
    }
    return places.get(value);
  }
  placeOf(whole);
  return `[${values.join()}]`;
}

/** @param {string} text */
export function unpack(text) {
  /** @type {any[]} */
  const values = [];
  for (const flat of JSON.parse(text)) {
    if (typeof flat === "string")
      values.push(flat[0] === "b" ? unpackDigits(flat.slice(1)) : flat.slice(1));
    else
      values.push(flat && typeof flat === "object" ? mapMembers(flat, (at) => values[at]) : flat);
  }
  return values.at(-1);
}
