// An entry of the browser's history says only where the person is looking, and at which piece of
// work. Each piece is kept once, so Back, Forward and a reload cannot change it. The address is
// written from the screen, for sharing. It is read only when a link is opened, which starts a new
// piece of work.
import { load, save, sizeOf } from "./storage.js";
import { Part, newId, openPiece, piece, state, subscribe } from "./store.js";

/** @typedef {{piece: string, place: object}} Entry */

/**
 * @typedef {object} Screen
 * @property {() => object} place
 * @property {(place: any) => void} lookAt
 * @property {() => string} fragment With its "#", or empty if no link can hold what is shown.
 * @property {(link: URLSearchParams) => void} open
 * @property {() => string | undefined} linkedPart The name of the part that the address holds.
 */

const QUIET_MS = 500; // Safari allows 100 calls of the history in 30 seconds
const MAX_ADDRESSES = 100; // browsers keep 50 entries
const MAX_NOTED_LENGTH = 500; // characters of an address
// Safari allows a document 64 MB of history, at two bytes for each character of an address.
const MAX_ADDRESS_LENGTH = 1e5;

/** @type {Part<{parts: string[]}>} What did not outlast a reload: a part's name for each loss. */
export const lost = new Part("lost", { parts: /** @type {string[]} */ ([]) });

/** @type {Screen} */
let screen;
/** @type {Map<string, import("./store.js").State>} The pieces for which the storage has no room. */
const unsaved = new Map();
let timer = 0;

const addressNow = () => location.hash.slice(0, MAX_NOTED_LENGTH);
/** @returns {[string, Entry][]} The latest addresses, each with its entry. */
const addresses = () => load("addresses") ?? [];

/** While there is no room, the largest part gives up its Undo, or if it has none, itself. */
function savePiece() {
  if (!piece) return;
  if (save(piece, state)) return void unsaved.delete(piece);
  unsaved.set(piece, state);
  const kept = { ...state };
  const sizes = new Map(Object.entries(kept).map(([name, sheet]) => [name, sizeOf(sheet)]));
  const parts = /** @type {string[]} */ ([]);
  const losses = { [lost.name]: { now: { parts }, undo: [], redo: [] } };
  do {
    const [[name]] = [...sizes].sort((a, b) => b[1] - a[1]);
    const { now, undo, redo } = kept[name];
    parts.push(name);
    if (undo.length + redo.length > 0) {
      kept[name] = { now, undo: [], redo: [] };
      sizes.set(name, sizeOf(now));
    } else {
      delete kept[name];
      sizes.delete(name);
    }
  } while (!save(piece, { ...kept, ...losses }) && sizes.size > 0);
}

/**
 * What the storage had no room for may still be in the address.
 * @param {URLSearchParams} link
 */
function recoverFrom(link) {
  const name = screen.linkedPart() ?? "";
  const { parts } = lost.now;
  if (state[name] || !parts.includes(name)) return;
  screen.open(link);
  lost.set({ parts: parts.toSpliced(parts.indexOf(name), 1) });
}

/**
 * Called too often, some browsers throw and some do nothing. Then it is tried again later.
 * @param {"pushState" | "replaceState"} how
 */
function tell(how) {
  const [entry, link] = [{ piece, place: screen.place() }, screen.fragment()];
  const fragment = link.length <= MAX_ADDRESS_LENGTH ? link : "";
  const isTold = () =>
    location.hash === fragment && JSON.stringify(history.state) === JSON.stringify(entry);
  try {
    if (!isTold()) history[how](entry, "", location.href.split("#")[0] + fragment);
  } catch {
    // It is not told.
  }
  if (!isTold()) return settleSoon();
  const others = addresses().filter(([address]) => address !== addressNow());
  save("addresses", [...others.slice(1 - MAX_ADDRESSES), [addressNow(), entry]]);
}

function settle() {
  clearTimeout(timer);
  savePiece();
  tell("replaceState");
}

function settleSoon() {
  clearTimeout(timer);
  timer = setTimeout(settle, QUIET_MS);
}

/**
 * Looks elsewhere, in a new entry, so that Back returns from there.
 * @template {object} T
 * @param {import("./store.js").Part<T>} part
 * @param {Partial<T>} change
 */
export function navigate(part, change) {
  part.set(change);
  const isElsewhere = JSON.stringify(screen.place()) !== JSON.stringify(history.state?.place);
  if (isElsewhere) tell("pushState");
}

/**
 * A browser that has shown its own error page forgets the entry. The address then finds it.
 * @param {boolean} isReturn Whether the page was loaded by Back, Forward or a reload.
 * @returns {Entry | undefined} Nothing if a link is being opened.
 */
function findEntry(isReturn) {
  if (history.state?.piece) return history.state;
  const known = addresses().slice(isReturn ? 0 : -1);
  const isWhole = isReturn || location.hash.length <= MAX_NOTED_LENGTH;
  return known.findLast(
    ([address]) => !location.hash || (isWhole && address === addressNow()),
  )?.[1];
}

/** @param {boolean} isReturn */
function arrive(isReturn) {
  const entry = findEntry(isReturn);
  const id = entry?.piece ?? newId();
  const link = location.hash && new URLSearchParams(location.hash.slice(1));
  if (id !== piece) {
    savePiece();
    const kept = unsaved.get(id) ?? load(id);
    openPiece(id, kept ?? {});
    if (!kept && link) screen.open(link);
  }
  if (entry) screen.lookAt(entry.place);
  if (link) recoverFrom(link);
  settle();
}

/** @param {Screen} shown */
export function followHistory(shown) {
  screen = shown;
  const [loading] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  arrive(loading?.type !== "navigate");
  subscribe(settleSoon);
  addEventListener("popstate", () => arrive(false));
  // A page that the browser kept alive has missed what later ones in this tab have stored.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    openPiece(piece, load(piece) ?? state);
    arrive(true);
  });
  document.addEventListener("visibilitychange", () => document.hidden && savePiece());
  addEventListener("beforeunload", (event) => {
    clearTimeout(timer);
    savePiece();
    const sheets = [...unsaved.values()].flatMap((work) => Object.values(work));
    if (sheets.some((sheet) => sheet.undo.length > 0)) event.preventDefault();
  });
}
