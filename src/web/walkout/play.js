// "Play" for Walk Out. The server is asked for no more than the player has asked for.
import { Slot } from "../common/api.js";
import { counted, find, remembering } from "../common/dom.js";
import { cellAt, stepFrom, trace } from "./grid.js";
import { Level } from "../common/level.js";
import { walkout } from "../common/store.js";
import { showTape } from "./tape.js";

/**
 * @typedef {object} Verdict
 * @property {string} written
 * @property {boolean} at_exit
 * @property {boolean} optimal
 * @property {number | null} [first_mistake]
 * @property {{step: string, steps_left: number} | null} [hint]
 * @property {string} [answer]
 */

/** @type {Record<string, string>} */
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

const level = new Level(find("#walkout", HTMLElement), walkout, { levelPath: "" });
const problems = find("#stage-problem", HTMLElement);
const tape = find("#walkout .level .tape", HTMLElement);
/** @type {Slot<{grid: import("./grid.js").Grid}>} */
const generator = new Slot(problems);
/** @type {Slot<Verdict>} */
const checker = new Slot(problems);
const traced = remembering(trace);

/** @param {Verdict} verdict */
function wordsFor({ written, at_exit, optimal, first_mistake, hint, answer }) {
  if (optimal) return `✓ You are out with ${written}, the smallest number.`;
  const goal = answer ? `The smallest number is ${answer}. ` : "";
  if (first_mistake)
    return `${goal}Step ${first_mistake} was a mistake. Go back to before the cross.`;
  if (hint)
    return `${goal}Go ${WAYS[hint.step]}. The exit is ${counted(hint.steps_left, "step")} away.`;
  return at_exit
    ? `✕ You are out with ${written}, but there is a smaller number.`
    : `Your number so far: ${written}`;
}

/** @param {string} levelPath A hint is for one step, but the answer stays. */
function onPath(levelPath) {
  const reveal = walkout.now.reveal === "all" ? "all" : "none";
  walkout[levelPath ? "set" : "edit"]({ levelPath, reveal });
}

/**
 * @param {import("../common/store.js").Walkout} state
 * @returns {import("./tab.js").Screen}
 */
export function show({ levelPath, reveal }) {
  const grid = generator.want({ route: `walkout/generate?${level.show()}` })?.grid;
  showTape(tape, undefined);
  if (!grid) return {};
  const walk = traced(grid, levelPath);
  const path = levelPath.slice(0, walk.rows.length - 1);
  const verdict = checker.want({ route: `walkout/check?reveal=${reveal}`, body: { grid, path } });
  const hint = verdict?.hint
    ? stepFrom(grid, cellAt(walk, path.length), verdict.hint.step)
    : undefined;
  const scene = { grid, walk, step: path.length, mistake: verdict?.first_mistake, hint };
  showTape(tape, scene);
  return { scene, status: verdict && wordsFor(verdict), walker: { path, onPath } };
}
