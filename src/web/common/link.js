// What is on screen as the fragment of an address, which the server never sees. People keep these
// links, so a name may be added but none may change its meaning.
import { page } from "./store.js";
import { FIRST_EDITION, LATEST_EDITION, NAMED_TESTS } from "./work.js";

/** @typedef {import("./work.js").AnyWork} AnyWork */
/** @typedef {[string, string | number | null][]} Fields One whose value is null is left out. */

/**
 * A puzzle's own share of a link.
 * @template Puzzle, Moves
 * @typedef {object} Format
 * @property {string} movesName
 * @property {(moves: Moves) => string} writeMoves
 * @property {(text: string) => Moves} readMoves
 * @property {(puzzle: Puzzle, isBrief: boolean) => Fields | undefined} writePuzzle Nothing if it
 *   is too long. A brief link has only the case that is shown.
 * @property {(link: URLSearchParams) => Puzzle} readPuzzle
 */
/** @typedef {{work: AnyWork, format: Format<any, any>}} Tab */

export const MAX_LINK_LENGTH = 1e6; // Firefox opens 2^20 characters, and Chromium 2^21
const VIEWS = /** @type {const} */ (["solve", "how", "test", "play"]);

/**
 * @param {Tab} tab
 * @param {{isBrief?: boolean, withMoves?: boolean}} [options] A level has its moves only if asked.
 * @returns {string} With its "#", or empty if no browser would open one so long.
 */
export function writeLink({ work, format }, { isBrief = false, withMoves = false } = {}) {
  const { view, mode, hints, testKind, testSeed, difficulty, edition } = work.look.now;
  const moves = () => format.writeMoves(work.game.now.moves);
  /** @type {Fields} */
  let fields = [
    ["puzzle", work.name],
    ["view", view === "solve" ? null : view],
  ];
  if (view === "play") {
    fields.push(
      ["difficulty", difficulty],
      ["seed", work.levelSeed],
      ["edition", edition === FIRST_EDITION ? null : edition],
      [format.movesName, withMoves ? moves() : null],
    );
  } else if (view === "test") {
    if (testKind === NAMED_TESTS) fields.push(["number", testSeed]);
    else fields.push(["kind", testKind], ["seed", testSeed]);
  } else {
    const { now } = work.subject;
    const puzzle = format.writePuzzle(now, isBrief);
    if (!puzzle) return "";
    const isGame = mode === "play" && work.subject === work.own;
    fields = [
      ...fields,
      ...puzzle,
      isGame ? [format.movesName, moves()] : ["step", now.step],
      ["hints", hints ? null : "off"],
      ["frame", view === "how" ? now.frame : null],
    ];
  }
  const given = fields.filter(([, value]) => value !== null).map((field) => field.map(String));
  const fragment = `#${new URLSearchParams(given)}`;
  return fragment.length <= MAX_LINK_LENGTH ? fragment : "";
}

/**
 * @param {Tab} tab
 * @param {URLSearchParams} link
 */
export function openLink({ work, format }, link) {
  const { look, own } = work;
  const view = VIEWS.find((name) => name === link.get("view")) ?? "solve";
  const number = (/** @type {string} */ name, pattern = /^\d+$/) =>
    pattern.test(link.get(name) ?? "") ? Number(link.get(name)) : null;
  const moves = link.get(format.movesName);

  page.set({ puzzle: work.name });
  look.set({ view, asideId: "" });
  if (view === "test") {
    look.set({
      testKind: number("kind") ?? (link.has("seed") ? 0 : NAMED_TESTS),
      testSeed: link.get("seed") ?? link.get("number") ?? look.initial.testSeed,
    });
  } else if (view === "play") {
    look.set({
      difficulty: link.get("difficulty") ?? look.initial.difficulty,
      seed: link.get("seed"),
      edition: link.get("edition") ?? (link.has("seed") ? FIRST_EDITION : LATEST_EDITION),
    });
  } else {
    const place = { step: number("step"), frame: number("frame", /^\d+(\.5)?$/) ?? 0 };
    own.set({ ...format.readPuzzle(link), ...place });
    look.set({
      mode: moves === null ? look.initial.mode : "play",
      hints: link.get("hints") !== "off",
    });
  }
  work.notePlace();
  if (moves !== null && view !== "test") work.replay(format.readMoves(moves));
}
