// Keeps the history's entries in the browser tab's own storage, which outlasts a reload.
import { pack, unpack } from "./pack.js";

/** @typedef {import("./history.js").Entry} Entry */

const KEY = `puzzled 2 ${location.pathname}`;
const USUAL_ROOM = 5e6; // characters

/**
 * @param {Entry} entry
 * @returns {Entry}
 */
function withoutUndos(entry) {
  const sheets = Object.entries(entry.state).map(([name, sheet]) => [
    name,
    sheet && { ...sheet, undo: [], redo: [] },
  ]);
  return { ...entry, state: Object.fromEntries(sheets) };
}

/** @param {Entry[]} entries */
function write(entries) {
  try {
    sessionStorage.setItem(KEY, pack(entries, USUAL_ROOM));
    return true;
  } catch {
    return false;
  }
}

/**
 * When room is short the undos go first, and then the older entries.
 * @param {Entry[]} entries The latest last.
 * @returns {boolean} Whether at least the latest one is kept.
 */
export function save(entries) {
  if (write(entries)) return true;
  const bare = entries.map(withoutUndos);
  for (let count = bare.length; count > 0; count >>= 1) if (write(bare.slice(-count))) return true;
  write([]); // or a reload would bring back older work as if it were the latest
  return false;
}

/** @returns {Entry[]} None, if the browser forbids storage. */
export function load() {
  try {
    return unpack(sessionStorage[KEY]);
  } catch {
    return [];
  }
}
