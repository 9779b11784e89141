// "Play" for Walk Out. The server is asked for no more than the player has asked for.
import { Slot } from "../common/api.js";
import { counted, find, remembering } from "../common/dom.js";
import { Level } from "../common/level.js";
import { cellAt, stepFrom, trace } from "./grid.js";
import { format, work } from "./state.js";
import { showTape } from "./tape.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {{written: string, at_exit: boolean, optimal: boolean}} Verdict */
/** @typedef {{first_mistake?: number | null, hint?: {step: string, steps_left: number} | null}} Advice */

/** @type {Record<string, string>} */
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

const level = new Level({ work, format });
const problems = find("#stage-problem", HTMLElement);
const tape = find("#walkout .level .tape", HTMLElement);
/** @type {Slot<{grid: Grid}>} */
const generator = new Slot(problems);
/** @type {Slot<Verdict>} */
const checker = new Slot(problems);
/** @type {Slot<Advice>} */
const adviser = new Slot(problems);
/** @type {Slot<{answer: string, path: string}>} */
const solver = new Slot(problems);
const traced = remembering(trace);
const tracedBest = remembering(trace);

/**
 * What the last hint still says. Its arrow is for one step, but its cross stays for as long as the
 * walk goes through the mistake.
 * @param {Grid} grid
 * @param {string} path
 * @returns {Advice}
 */
function adviceOn(grid, path) {
  const { askedAt, showsAnswer } = work.help.now;
  const asked = showsAnswer ? path : askedAt?.slice(0, trace(grid, askedAt).rows.length - 1);
  if (asked === undefined) return {};
  const advice = adviser.want({ route: "walkout/check?reveal=hint", body: { grid, path: asked } });
  const wrong = advice?.first_mistake ? asked.slice(0, advice.first_mistake) : undefined;
  return (wrong ? path.startsWith(wrong) : path === asked) ? (advice ?? {}) : {};
}

/**
 * @param {Verdict} verdict
 * @param {Advice} advice
 * @param {string} [answer]
 */
function wordsFor({ written, at_exit, optimal }, { first_mistake, hint }, answer) {
  if (optimal) return `✓ You are out with ${written}, the smallest number.`;
  const goal = answer ? `The smallest number is ${answer}, along the dots. ` : "";
  if (first_mistake)
    return `${goal}Step ${first_mistake} was a mistake. Go back to before the cross.`;
  if (hint)
    return `${goal}Go ${WAYS[hint.step]}. The exit is ${counted(hint.steps_left, "step")} away.`;
  return at_exit
    ? `✕ You are out with ${written}, but there is a smaller number.`
    : `${goal}Your number so far: ${written}`;
}

/** @returns {import("./tab.js").Screen} */
export function show() {
  const grid = generator.want({ route: level.show() })?.grid;
  showTape(tape, undefined);
  if (!grid) return {};
  const { moves } = work.game.now;
  const walk = traced(grid, moves);
  const path = moves.slice(0, walk.rows.length - 1);
  const verdict = checker.want({ route: "walkout/check?reveal=none", body: { grid, path } });
  const advice = adviceOn(grid, path);
  const best = work.help.now.showsAnswer
    ? solver.want({ route: "walkout?with_path=true", body: { grid } })
    : undefined;
  const scene = {
    grid,
    walk,
    step: path.length,
    mistake: advice.first_mistake,
    hint: advice.hint ? stepFrom(grid, cellAt(walk, path.length), advice.hint.step) : undefined,
    best: best && tracedBest(grid, best.path),
  };
  showTape(tape, scene);
  return {
    scene,
    status: verdict && wordsFor(verdict, advice, best?.answer),
    walker: { path },
  };
}
