// The page's one state, and its history. The view, the address and the requests follow from it.

/** @typedef {import("../walkout/grid.js").Grid} Grid */
/** @typedef {import("../cheerbob/board.js").Square} Square */
/** @typedef {"solve" | "how" | "test" | "play"} View */

/**
 * What each puzzle has.
 * @typedef {object} Common
 * @property {View} view
 * @property {string} text What is typed in the puzzle's box.
 * @property {number | null} step Of the replay; null is its end.
 * @property {number} frame Of "How it works".
 * @property {number} testKind
 * @property {string} testSeed
 * @property {string} output What is typed as the program's output.
 * @property {string | null} checked The output that was last handed in.
 * @property {string} difficulty
 * @property {string} seed Of the level.
 * @property {"none" | "hint" | "all"} reveal What the player has asked to see.
 */

/**
 * @typedef {object} WalkoutOnly
 * @property {Grid[]} grids Empty until the server has followed a link's recipe.
 * @property {number} shown Which of them is drawn.
 * @property {string | null} recipe The generator's query, while it still makes the grid.
 * @property {boolean} isDamaged Whether the grid stands in for a link's.
 * @property {string} tool
 * @property {string} path
 * @property {string} levelPath
 */

/**
 * @typedef {object} BobOnly
 * @property {Square[]} order
 * @property {Square[]} draft The list being clicked together.
 * @property {string} mode
 * @property {boolean} hints
 * @property {Square[]} moves
 * @property {Square[]} levelMoves
 * @property {{square: Square, why: string} | null} refusal Of the move that was just tried.
 */

/** @typedef {Common & WalkoutOnly} Walkout */
/** @typedef {Common & BobOnly} Bob */

/** The `testKind` of the judge's tests, whose `testSeed` is their number. */
export const NAMED_TESTS = -1;

const MOST_UNDOS = 200;

/** @type {(() => void)[]} */
const listeners = [];
let isDue = false;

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
 * One part of the state. Its values are replaced and never changed, so history can share them.
 * @template {object} T
 */
export class Part {
  /** @type {Record<"undo" | "redo", Partial<T>[]>} */
  history = { undo: [], redo: [] };

  /** @param {T} initial */
  constructor(initial) {
    this.initial = initial;
    this.now = initial;
  }

  /** @param {Partial<T>} change */
  set(change) {
    this.now = { ...this.now, ...change };
    announce();
  }

  /** @param {Partial<T>} change One that Undo takes back. */
  edit(change) {
    const undo = [...this.history.undo.slice(1 - MOST_UNDOS), this.#inverse(change)];
    this.history = { undo, redo: [] };
    this.set(change);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const change = this.history[way].pop();
    if (!change) return;
    this.history[way === "undo" ? "redo" : "undo"].push(this.#inverse(change));
    this.set(change);
  }

  /**
   * It includes the view, so that nothing is undone out of sight.
   * @param {Partial<T>} change
   */
  #inverse(change) {
    const entries = Object.entries(this.now).filter(([key]) => key in change || key === "view");
    return /** @type {Partial<T>} */ (Object.fromEntries(entries));
  }
}

export function randomSeed() {
  return String(Math.floor(Math.random() * 1e6));
}

/** The date in UTC, so that everyone has the same level. */
export function today() {
  return new Date().toISOString().slice(0, 10);
}

/** @type {Common} */
const COMMON = {
  view: "solve",
  text: "",
  step: null,
  frame: 0,
  testKind: NAMED_TESTS,
  testSeed: "1",
  output: "",
  checked: null,
  difficulty: "easy",
  seed: today(),
  reveal: "none",
};

const EXAMPLE_GRID = [
  "00011010011011",
  "11010001110110",
  "01000111011011",
  "11110100010110",
  "00000101011101",
  "01111101000111",
  "01000001110110",
  "00011111101011",
  "11110101110010",
  "01011110111011",
  "11101011011001",
];

/** @type {Part<Walkout>} */
export const walkout = new Part(
  /** @type {Walkout} */ ({
    ...COMMON,
    grids: [EXAMPLE_GRID],
    shown: 0,
    recipe: null,
    isDamaged: false,
    tool: "draw",
    path: "",
    levelPath: "",
  }),
);

/** @type {Part<Bob>} */
export const cheerbob = new Part(
  /** @type {Bob} */ ({
    ...COMMON,
    text: "1 2, 3 3, 3 1, 1 1, 2 2, 2 3, 3 2, 2 1, 1 3",
    // prettier-ignore
    order: [[1, 2], [3, 3], [3, 1], [1, 1], [2, 2], [2, 3], [3, 2], [2, 1], [1, 3]],
    draft: [],
    mode: "best",
    hints: true,
    moves: [],
    levelMoves: [],
    refusal: null,
  }),
);

export const page = new Part({ puzzle: "walkout" });

/** @returns {Part<Common>} The part of the tab that is open. */
export function openPart() {
  return page.now.puzzle === "cheerbob" ? cheerbob : walkout;
}

/**
 * What changes with a new grid.
 * @param {Grid[]} grids
 * @param {string | null} [recipe]
 * @returns {Partial<Walkout>}
 */
export function withGrids(grids, recipe = null) {
  return { grids, recipe, shown: 0, isDamaged: false, path: "", step: null, frame: 0 };
}

/**
 * What changes with a new list.
 * @param {Square[]} order
 * @returns {Partial<Bob>}
 */
export function withOrder(order, text = order.map((square) => square.join(" ")).join(", ")) {
  const mode = cheerbob.now.mode === "play" ? "play" : "best";
  return { order, text, mode, draft: [], moves: [], refusal: null, step: null, frame: 0 };
}
