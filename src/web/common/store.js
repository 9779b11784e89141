// The piece of work on screen, as named parts. Values are replaced and never changed, so Undo shares
// them. The view, the address and the requests follow from it.

/**
 * A value that Undo or Redo would bring back.
 * @typedef {object} Edit
 * @property {object} value
 * @property {number} at When it was left. Of several parts, the latest is undone first.
 * @property {boolean} inGame Whether a game was on screen then.
 */
/** @typedef {"undo" | "redo"} Way */
/** @typedef {{now: object} & Record<Way, Edit[]>} Sheet */
/** @typedef {Record<string, Sheet>} State A part that nobody has touched has no sheet. */

const MAX_UNDOS = 200;

/** @type {State} */
export let state = {};
/** The id of that piece of work. */
export let piece = "";
/** How often an edit, Undo, Redo or another piece has changed the work. */
export let revision = 0;

/** @type {(() => void)[]} */
const listeners = [];
let isDue = false;
let clock = 0;
/** @type {{run?: object, edit?: Edit}} The latest edit, which others of its run join. */
let latest = {};

const tick = () => (clock = Math.max(clock + 1, Date.now()));

/** @param {() => void} listener */
export function subscribe(listener) {
  listeners.push(listener);
}

/** Tells the listeners, once for all the changes that one event makes. */
export function announce() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const listener of listeners) listener();
  });
}

/**
 * @param {string} id
 * @param {State} parts
 */
export function openPiece(id, parts) {
  [piece, state] = [id, parts];
  revision++;
  announce();
}

/**
 * A handle on one part of the state, which has its own Undo.
 * @template {object} T
 */
export class Part {
  /**
   * @param {string} name
   * @param {T} initial
   */
  constructor(name, initial) {
    this.name = name;
    this.initial = initial;
  }

  /** @returns {Sheet} */
  get #sheet() {
    return state[this.name] ?? { now: this.initial, undo: [], redo: [] };
  }

  /** @param {Partial<Sheet>} change */
  #write(change) {
    state = { ...state, [this.name]: { ...this.#sheet, ...change } };
    announce();
  }

  get now() {
    return /** @type {T} */ (this.#sheet.now);
  }

  /** @param {Partial<T>} change One that is no step of Undo. */
  set(change) {
    this.#write({ now: { ...this.now, ...change } });
  }

  /**
   * @param {Partial<T>} change One that Undo takes back.
   * @param {{run?: object, inGame?: boolean}} [how] Successive edits with one `run`, such as the
   *   cells of a stroke, are taken back together.
   */
  edit(change, { run, inGame = false } = {}) {
    if (!run || run !== latest.run || latest.edit !== this.next("undo")) {
      const edit = { value: this.now, at: tick(), inGame };
      this.#write({ undo: [...this.#sheet.undo.slice(1 - MAX_UNDOS), edit], redo: [] });
      latest = { run, edit };
    }
    revision++;
    this.set(change);
  }

  /** @param {Way} way */
  next(way) {
    return this.#sheet[way].at(-1);
  }

  /**
   * @param {Way} way
   * @param {boolean} inGame
   */
  travel(way, inGame) {
    const edit = this.next(way);
    if (!edit) return;
    revision++;
    const back = way === "undo" ? "redo" : "undo";
    this.#write({
      now: edit.value,
      [way]: this.#sheet[way].slice(0, -1),
      [back]: [...this.#sheet[back], { value: this.now, at: tick(), inGame }],
    });
  }

  /** @param {T[]} values As if these were all that it ever held, the last one now. */
  rewrite(values) {
    const undo = values.slice(0, -1).map((value) => ({ value, at: tick(), inGame: true }));
    this.#write({ now: values.at(-1), undo, redo: [] });
  }
}

/** Which puzzle's tab is open. */
export const page = new Part("page", { puzzle: "walkout" });

export function newId() {
  return Math.random().toString(36).slice(2);
}
