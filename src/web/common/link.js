// The open tab as the fragment of an address, which the server never sees. People keep these
// links, so a name may be added but none may change its meaning.
import { decodeGrid, encodeGrid } from "../walkout/grid.js";
import {
  NAMED_TESTS,
  cheerbob,
  openPart,
  page,
  randomSeed,
  walkout,
  withGrids,
  withOrder,
} from "./store.js";

/** @typedef {import("./store.js").Common} Common */
/** @typedef {import("../cheerbob/board.js").Square} Square */
/** @typedef {Record<string, string | number | null>} Fields */

const LONGEST_LINK = 1e6; // Firefox opens 2^20 characters, and Chromium 2^21
const VIEWS = /** @type {const} */ (["solve", "how", "test", "play"]);

/** @param {Square[]} squares */
const writeSquares = (squares) => squares.map((square) => square.join("")).join("-");

/**
 * @param {string | null} text
 * @returns {Square[]}
 */
const readSquares = (text) =>
  [...(text ?? "").matchAll(/(\d)\D*(\d)/g)].map(([, row, col]) => [Number(row), Number(col)]);

/** @returns {Fields} */
function walkoutFields() {
  const { view, grids, shown, recipe, tool, path, levelPath, step } = walkout.now;
  if (view === "play") return { path: levelPath || null };
  return {
    ...(recipe
      ? Object.fromEntries(new URLSearchParams(recipe))
      : { grid: encodeGrid(grids[shown]) }),
    ...(tool === "walk" ? { path } : { step }),
  };
}

/** @returns {Fields} */
function bobFields() {
  const { view, order, mode, moves, levelMoves, step, hints } = cheerbob.now;
  if (view === "play") return { moves: writeSquares(levelMoves) || null };
  return {
    order: writeSquares(order),
    ...(mode === "play" ? { moves: writeSquares(moves) } : { step }),
    hints: hints ? null : "off",
  };
}

/**
 * @param {number} kind
 * @param {string} seed
 * @returns {Fields}
 */
const testFields = (kind, seed) => (kind === NAMED_TESTS ? { number: seed } : { kind, seed });

/** The address of what is on screen, or nothing if no browser would open one so long. */
export function currentLink() {
  const { puzzle } = page.now;
  const { view, frame, testKind, testSeed, difficulty, seed } = openPart().now;
  const ownFields = puzzle === "walkout" ? walkoutFields : bobFields;
  /** @type {Record<typeof view, () => Fields>} */
  const fields = {
    solve: ownFields,
    how: () => ({ view, ...ownFields(), frame }),
    test: () => ({ view, ...testFields(testKind, testSeed) }),
    play: () => ({ view, difficulty, seed, ...ownFields() }),
  };
  const query = new URLSearchParams({ puzzle });
  for (const [name, value] of Object.entries(fields[view]()))
    if (value !== null) query.set(name, String(value));
  const link = `${location.href.split("#")[0]}#${query}`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

/**
 * @param {URLSearchParams} link
 * @returns {Partial<import("./store.js").Walkout>}
 */
function readWalkout(link) {
  const path = link.get("path")?.replace(/[^UDLR]/g, "") ?? "";
  if (link.get("view") === "play") return { levelPath: path };
  const walk = { path, tool: link.has("path") ? "walk" : "draw" };
  if (link.has("shape")) {
    const defaults = Object.entries({ shape: "", rows: "16", cols: "20", seed: randomSeed() });
    const recipe = new URLSearchParams(
      defaults.map(([key, value]) => [key, link.get(key) ?? value]),
    );
    return { ...withGrids([], String(recipe)), ...walk };
  }
  const grid = decodeGrid(link.get("grid") ?? "");
  const isDamaged = link.has("grid") && !grid;
  return { ...withGrids(grid ? [grid] : walkout.initial.grids), ...walk, isDamaged };
}

/**
 * @param {URLSearchParams} link
 * @returns {Partial<import("./store.js").Bob>}
 */
function readBob(link) {
  const moves = readSquares(link.get("moves"));
  if (link.get("view") === "play") return { levelMoves: moves };
  return {
    ...withOrder(link.has("order") ? readSquares(link.get("order")) : cheerbob.initial.order),
    moves,
    mode: link.has("moves") ? "play" : "best",
    hints: link.get("hints") !== "off",
  };
}

/**
 * @param {URLSearchParams} link
 * @returns {Partial<Common>}
 */
function readCommon(link) {
  const view = VIEWS.find((name) => name === link.get("view")) ?? "solve";
  const number = (/** @type {string} */ name) =>
    /^\d+$/.test(link.get(name) ?? "") ? Number(link.get(name)) : null;
  const { difficulty, seed, testSeed } = walkout.initial;
  if (view === "test")
    return {
      view,
      testKind: number("kind") ?? (link.has("seed") ? 0 : NAMED_TESTS),
      testSeed: link.get("seed") ?? link.get("number") ?? testSeed,
      output: "",
      checked: null,
    };
  if (view === "play")
    return {
      view,
      difficulty: link.get("difficulty") ?? difficulty,
      seed: link.get("seed") ?? seed,
      reveal: "none",
    };
  return { view, step: number("step"), frame: number("frame") ?? 0 };
}

/**
 * @param {string} fragment
 * @param {"set" | "edit"} how An edit can be undone, for a link that replaces someone's work.
 */
export function openLink(fragment, how) {
  const link = new URLSearchParams(fragment);
  const isTest = link.get("view") === "test";
  const puzzle = link.get("puzzle") === "cheerbob" ? "cheerbob" : "walkout";
  page.set({ puzzle });
  if (puzzle === "walkout")
    walkout[how]({ ...(isTest ? {} : readWalkout(link)), ...readCommon(link) });
  else cheerbob[how]({ ...(isTest ? {} : readBob(link)), ...readCommon(link) });
}
