// "How it works" for Walk Out: the solver's trace. The flood goes by in a few steps, and each digit
// takes two: a look at the cells in reach, and the choice among them.
import { Slot } from "../common/api.js";
import { counted, find, remembering, write } from "../common/dom.js";
import { Lesson } from "../common/lesson.js";
import { trace } from "./grid.js";
import { cellsIn, work } from "./state.js";

/** @typedef {import("./marks.js").Cells} Cells */
/** @typedef {{digit: string, kept: Cells, dropped: Cells}} Diagonal */
/** @typedef {{flooded: Cells, waves: number[], farthest: Cells, diagonals: Diagonal[]}} Trace */
/** @typedef {{answer: string, path: string, trace: Trace}} Traced */

/**
 * @typedef {object} Picture
 * @property {number} flooded How many cells are under water.
 * @property {number} digits How many diagonals have been crossed.
 * @property {Cells} front The cells that this frame is about.
 */
/** @typedef {import("../common/lesson.js").Frame & Picture} Frame */

const MAX_CELLS = 10000;
const FLOOD_STEPS = 3;
const MS = { flood: 1000, look: 2200, reason: 3500 };

export const lesson = new Lesson(work);
/** @type {Slot<Traced>} */
const tracer = new Slot(find("#stage-problem", HTMLElement));

/**
 * @param {Trace} steps
 * @returns {Omit<Frame, "number">[]}
 */
function floodFrames({ flooded: all, waves, farthest, diagonals }) {
  const words = all.length
    ? "The start is a 0, and leading zeros are free. How far do they go? Press → to see."
    : "The start is a 1, so no zero is free and there is nothing to flood. Press → to go on.";
  const opening = { phase: 0, words, ms: MS.flood, flooded: 0, digits: 0, front: [] };
  if (all.length === 0) return [opening];

  const third = (/** @type {number} */ done) => Math.floor((done * FLOOD_STEPS) / waves.length);
  let flooded = 0;
  const spreading = waves.map((count, i) => {
    const front = all.slice(flooded, (flooded += count));
    const words = `The flood spreads over the zeros, ${flooded} in all. The number is still 0.`;
    return { ...opening, words, flooded, front, isPassed: third(i) === third(i + 1) };
  });
  const end = diagonals.length
    ? `The flood is over. It comes within ${counted(diagonals.length, "step")} of the exit, at ${counted(farthest.length, "cell")}. So the answer has ${counted(diagonals.length, "digit")}.`
    : "The flood has reached the exit, so no digit costs anything.";
  const over = { phase: 1, words: end, ms: MS.reason, flooded, digits: 0, front: farthest };
  return [opening, ...spreading, over];
}

/** @param {Diagonal} diagonal */
function reasonFor({ digit, kept, dropped }) {
  const cells = (/** @type {Cells} */ all) =>
    all.length > 1 ? `the ${all.length} cells` : "the cell";
  if (digit === "1") return `no 0 is in reach, so keep ${cells(kept)} with a 1`;
  const rest = dropped.length ? `, and drop ${cells(dropped)} with a 1` : "";
  return `a 0 is in reach, so keep ${cells(kept)} with a 0${rest}`;
}

/** A look is numbered half way between its neighbours, so that old links keep their frames. */
const framesOf = remembering((/** @type {Traced} */ { answer, trace: steps }) => {
  /** @type {Frame[]} */
  const frames = floodFrames(steps).map((frame, number) => ({ ...frame, number }));
  const [first, flooded] = [frames.length, steps.flooded.length];
  steps.diagonals.forEach((diagonal, i) => {
    const isStart = i === 0 && flooded === 0;
    const front = [...diagonal.kept, ...diagonal.dropped];
    const look = `For digit ${i + 1}, a step right or down reaches ${counted(front.length, "cell")}. Is there a 0?`;
    const reason = isStart ? "the start is a 1, and every walk writes it" : reasonFor(diagonal);
    const words = `Digit ${i + 1} is ${diagonal.digit}: ${reason}.`;
    const [number, both] = [first + i, { phase: 2, flooded }];
    if (!isStart)
      frames.push({ ...both, number: number - 0.5, words: look, ms: MS.look, digits: i, front });
    frames.push({ ...both, number, words, ms: MS.reason, digits: i + 1, front: diagonal.kept });
  });
  const digits = steps.diagonals.length;
  const words = `Follow the kept cells back from the exit, and you have a walk that writes ${answer.length > 40 ? "the answer" : answer}.`;
  return [
    ...frames,
    { number: first + digits, phase: 3, words, ms: 0, flooded, digits, front: [] },
  ];
});

/** @returns {import("./tab.js").Screen} */
export function show() {
  const { grids, shown } = work.subject.now;
  const grid = grids.at(shown);
  const isTooLarge = grid && cellsIn([grid]) > MAX_CELLS;
  const route = "walkout?with_trace=true&with_path=true";
  const reply = grid && !isTooLarge ? tracer.want({ route, body: { grid } }) : undefined;
  const { frame, replay } = lesson.show(reply ? framesOf(reply) : []);
  const digits = reply?.answer.slice(0, frame?.digits);
  const stale = work.staleness("grid");
  write(find("output", HTMLElement, lesson.card), digits || (frame?.flooded ? "0" : "–"));
  write(find("h2 small", HTMLElement, lesson.card), stale ?? "");
  if (!grid || !reply || !frame) {
    const status = isTooLarge ? "This follows grids of up to 10,000 cells. Try a smaller one." : "";
    return { scene: grid && { grid, step: 0 }, status, stale };
  }
  const crossed = reply.trace.diagonals.slice(0, frame.digits);
  const marks = {
    flooded: reply.trace.flooded.slice(0, frame.flooded),
    kept: crossed.flatMap(({ kept }) => kept),
    dropped: crossed.flatMap(({ dropped }) => dropped),
    front: frame.front,
    isDiagonal: frame.phase > 0,
  };
  const walk = frame.phase === 3 ? trace(grid, reply.path) : undefined;
  const scene = { grid, marks, walk, step: walk ? reply.path.length : 0 };
  return { scene, status: frame.words, replay, stale };
}
