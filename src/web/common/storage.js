// The browser tab's own storage, which outlasts a reload.
//
// Undo holds a grid many times over, with most rows the same. So a long string is written only once,
// and a row of digits in base 32.

const MIN_SHARED_LENGTH = 24;

/** @param {string} name */
const keyOf = (name) => `puzzled 3 ${location.pathname} ${name}`;

/** @param {unknown} whole */
function pack(whole) {
  /** @type {Map<string, number>} */
  const places = new Map();
  /** @type {(name: string, value: unknown) => unknown} */
  const share = (_, value) => {
    if (typeof value !== "string" || value.length < MIN_SHARED_LENGTH) return value;
    if (!places.has(value)) places.set(value, places.size);
    return { $: places.get(value) };
  };
  const json = JSON.stringify(whole, share);
  const shared = [...places.keys()].map((text) =>
    /^[01]+$/.test(text)
      ? text.match(/.{1,49}/g)?.map((bits) => parseInt(`1${bits}`, 2).toString(32))
      : text,
  );
  return `${JSON.stringify(shared)}\n${json}`;
}

/**
 * How much room a value takes.
 * @param {unknown} whole
 */
export const sizeOf = (whole) => pack(whole).length;

/**
 * @param {string} name
 * @param {unknown} whole
 * @returns {boolean} Whether there was room. If not, nothing older is left to pass for it.
 */
export function save(name, whole) {
  try {
    sessionStorage.removeItem(keyOf(name));
    sessionStorage.setItem(keyOf(name), pack(whole));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @returns {any} Nothing, if it was not saved or the browser forbids storage.
 */
export function load(name) {
  try {
    const [first, json] = sessionStorage[keyOf(name)].split("\n");
    const bitsOf = (/** @type {string} */ word) => parseInt(word, 32).toString(2).slice(1);
    const shared = JSON.parse(first).map((/** @type {string | string[]} */ text) =>
      Array.isArray(text) ? text.map(bitsOf).join("") : text,
    );
    return JSON.parse(json, (_, value) => (value?.$ === undefined ? value : shared[value.$]));
  } catch {
    return undefined;
  }
}
