// "How it works" for Walk Out: the solver's trace, one wave or one diagonal at a time.
import { Slot } from "../common/api.js";
import { counted, find, remembering, write } from "../common/dom.js";
import { trace } from "./grid.js";
import { showLesson } from "../common/lesson.js";
import { walkout } from "../common/store.js";

/** @typedef {[number, number][]} Cells Rows and columns, from 1. */
/** @typedef {{digit: string, kept: Cells, dropped: Cells}} Diagonal */
/** @typedef {{flooded: Cells, waves: number[], farthest: Cells, diagonals: Diagonal[]}} Trace */
/** @typedef {{answer: string, path: string, trace: Trace}} Traced */

/**
 * @typedef {object} Frame
 * @property {number} phase Which paragraph of the card it belongs to.
 * @property {string} words
 * @property {number} flooded How many cells are under water.
 * @property {number} digits How many diagonals have been crossed.
 * @property {Cells} front The cells that this frame is about.
 */

const MOST_CELLS = 10000;

const card = find("#walkout .lesson", HTMLElement);
/** @type {Slot<Traced>} */
const tracer = new Slot(find("#stage-problem", HTMLElement));

/**
 * @param {Diagonal} diagonal
 * @param {boolean} isStart Whether this is the top left cell itself.
 */
function reasonFor({ digit, kept, dropped }, isStart) {
  if (isStart) return "the start is a 1, and every walk writes it";
  if (digit === "1")
    return `no 0 is in reach, so the frontier takes ${kept.length > 1 ? `all ${kept.length} ones` : "the only 1"}`;
  const rest = dropped.length ? `drops ${counted(dropped.length, "one")}` : "has nothing to drop";
  return `a 0 is in reach, so the frontier keeps ${counted(kept.length, "zero")} and ${rest}`;
}

const framesOf = remembering((/** @type {Traced} */ { answer, trace: steps }) => {
  const { flooded: all, waves, farthest, diagonals } = steps;
  const opening = all.length
    ? "The start is a 0, and leading zeros are free. How far do they go? Press → to see."
    : "The start is a 1, so no zero is free and there is nothing to flood. Press → to go on.";
  /** @type {Frame[]} */
  const frames = [{ phase: 0, words: opening, flooded: 0, digits: 0, front: [] }];
  let flooded = 0;
  for (const count of waves) {
    const front = all.slice(flooded, (flooded += count));
    const words = `The flood takes ${counted(count, "zero")}, ${flooded} in all. The number is still 0.`;
    frames.push({ phase: 0, words, flooded, digits: 0, front });
  }
  if (all.length) {
    const words = diagonals.length
      ? `The flood is over. Its nearest to the exit: ${counted(farthest.length, "cell")}, ${counted(diagonals.length, "step")} away. So the answer has ${counted(diagonals.length, "digit")}.`
      : "The flood has reached the exit, so no digit costs anything.";
    frames.push({ phase: 1, words, flooded, digits: 0, front: farthest });
  }
  diagonals.forEach((diagonal, i) => {
    const words = `Digit ${i + 1} is ${diagonal.digit}: ${reasonFor(diagonal, i === 0 && !all.length)}.`;
    frames.push({ phase: 2, words, flooded, digits: i + 1, front: diagonal.kept });
  });
  const words = `Follow the kept cells back from the exit, and you have a walk that writes ${answer.length > 40 ? "the answer" : answer}.`;
  return [...frames, { phase: 3, words, flooded, digits: diagonals.length, front: [] }];
});

/**
 * @param {import("../common/store.js").Walkout} state
 * @returns {import("./tab.js").Screen}
 */
export function show({ grids, shown }) {
  const grid = grids.at(shown);
  const isTooLarge = grid && grid.length * grid[0].length > MOST_CELLS;
  const route = "walkout?with_trace=true&with_path=true";
  const reply = grid && !isTooLarge ? tracer.want({ route, body: { grid } }) : undefined;
  const { frame, replay } = showLesson(card, walkout, reply ? framesOf(reply) : []);
  const isLast = frame?.phase === 3;
  const digits = reply?.answer.slice(0, frame?.digits);
  write(find("output", HTMLElement, card), digits || (frame?.flooded ? "0" : "–"));
  if (!grid || !reply || !frame) {
    const status = isTooLarge
      ? "This follows grids of up to 10,000 cells. Generate a smaller one."
      : "";
    return { scene: grid && { grid, step: 0 }, status };
  }
  const crossed = reply.trace.diagonals.slice(0, frame.digits);
  const marks = {
    flooded: reply.trace.flooded.slice(0, frame.flooded),
    kept: crossed.flatMap(({ kept }) => kept),
    dropped: crossed.flatMap(({ dropped }) => dropped),
    front: frame.front,
    isDiagonal: frame.phase > 0,
  };
  return {
    scene: isLast
      ? { grid, marks, walk: trace(grid, reply.path), step: reply.path.length }
      : { grid, marks, step: 0 },
    status: frame.words,
    replay,
  };
}
