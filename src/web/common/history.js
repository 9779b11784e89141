// Each entry of the browser's history owns a state, so Back, Forward and a reload return what was
// there. The address is written from the state, for sharing, and is read only by a new entry.
import { load, save } from "./storage.js";
import { newId, setState, state, subscribe } from "./store.js";

/**
 * @typedef {object} Entry
 * @property {string} id All that the browser's own entry holds.
 * @property {string} visit Is shared by the entries that came from one link.
 * @property {string[]} fragments Its last two addresses. A reload may overtake the later one.
 * @property {import("./store.js").State} state
 * @property {string[]} inView The names of the parts that were on screen.
 */

/**
 * @typedef {object} Screen
 * @property {() => string[]} inView
 * @property {() => string} fragment With its "#", or empty if no link can hold what is shown.
 * @property {(link: URLSearchParams) => void} open
 */

const QUIET_MS = 500; // Safari allows 100 calls of the history in 30 seconds
const MOST_ENTRIES = 100; // browsers keep 50
const LONGEST_NOTED = 2000; // characters of an address

/** @type {Screen} */
let screen;
/** @type {Entry[]} In the order of their last use, so that the last one is on screen. */
let entries = [];
let timer = 0;

const current = () => entries[entries.length - 1];
const fragmentNow = () => location.hash.slice(0, LONGEST_NOTED);

/** @param {Entry} entry It becomes the one on screen, with the state as it is now. */
function keep(entry) {
  const others = entries.filter(({ id }) => id !== entry.id).slice(1 - MOST_ENTRIES);
  entries = [...others, { ...entry, state, inView: screen.inView() }];
}

/**
 * Returns whether the browser did it. Called too often, some throw and some do nothing.
 * @param {"pushState" | "replaceState"} how
 * @param {string} id
 * @param {string} fragment
 */
function tell(how, id, fragment) {
  try {
    history[how]({ id }, "", location.href.split("#")[0] + fragment);
  } catch {
    return false;
  }
  return history.state?.id === id && location.hash === fragment;
}

/** Brings the address and the storage up to date. */
function settle() {
  clearTimeout(timer);
  const { id } = current();
  const [before, fragment] = [fragmentNow(), screen.fragment()];
  if (history.state?.id !== id || location.hash !== fragment) {
    if (tell("replaceState", id, fragment))
      keep({ ...current(), fragments: [before, fragmentNow()] });
    else settleSoon();
  }
  save(entries);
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
  if (Object.entries(change).every(([name, value]) => Reflect.get(part.now, name) === value))
    return;
  keep(current());
  part.set(change);
  const id = newId();
  if (tell("pushState", id, screen.fragment()))
    keep({ ...current(), id, fragments: [fragmentNow()] });
}

/**
 * The entry's own screen comes back. What has been done since in other views of the visit is kept.
 * @param {Entry} entry
 */
function returnTo(entry) {
  const shown = entry.inView.map((name) => [name, entry.state[name] ?? null]);
  const latest = current();
  setState(
    entry.visit === latest.visit ? { ...latest.state, ...Object.fromEntries(shown) } : entry.state,
  );
  keep(entry);
}

/**
 * A browser that shows its own error page forgets the entry's id. The address then finds the entry.
 * @param {boolean} isReturn Whether the page was loaded by Back, Forward or a reload.
 */
function arrive(isReturn) {
  const known = entries.find(({ id }) => id === history.state?.id);
  const forgotten = isReturn
    ? entries.findLast(({ fragments }) => fragments.includes(fragmentNow()))
    : entries.slice(-1).find(({ fragments }) => fragments.at(-1) === location.hash);
  const entry = known ?? (forgotten && { ...forgotten, id: newId() });
  if (entry) returnTo(entry);
  else {
    setState(entries.at(-1)?.state ?? {});
    if (location.hash) screen.open(new URLSearchParams(location.hash.slice(1)));
    keep({ id: newId(), visit: newId(), fragments: [fragmentNow()], state, inView: [] });
  }
  settle();
}

/** @param {Screen} shown */
export function followHistory(shown) {
  screen = shown;
  entries = load();
  const [loading] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  arrive(loading?.type !== "navigate");
  subscribe(() => {
    keep(current());
    settleSoon();
  });
  addEventListener("popstate", () => arrive(false));
  // A page that the browser kept alive has missed what later ones in this tab have stored.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    const stored = load();
    entries = [...entries.filter(({ id }) => !stored.some((other) => other.id === id)), ...stored];
    arrive(true);
  });
  document.addEventListener("visibilitychange", () => document.hidden && save(entries));
  addEventListener("beforeunload", (event) => {
    clearTimeout(timer);
    const hasEdits = Object.values(state).some((sheet) => sheet?.undo.length);
    if (!save(entries) && hasEdits) event.preventDefault();
  });
}
