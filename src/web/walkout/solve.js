// Walk Out's first view: draw a grid and see it solved, or walk it yourself.
import { Slot } from "../common/api.js";
import { copyAnswer } from "../common/clipboard.js";
import { counted, find, make, onButtons, radios, remembering, write } from "../common/dom.js";
import { Report } from "../common/report.js";
import { isUnread } from "../common/work.js";
import { asText, trace } from "./grid.js";
import { isTooFineToDrawOn } from "./stage.js";
import { cellsIn, work } from "./state.js";
import { describeStep, showTape } from "./tape.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {import("./tab.js").Screen} Screen */
/** @typedef {import("../common/api.js").Timed & {answer: string, path: string, rows: number, cols: number}} Solution */
/** @typedef {import("../common/api.js").Timed & {optimal: boolean, at_exit: boolean, first_mistake: number | null}} Verdict */

const MAX_LISTED_DIGITS = 24;
const MAX_SHOWN_CELLS = 200000; // cells, as text in the box
const STEP_MS = 160;
const MAX_RUN_MS = 16000;

const card = find("#answer-card", HTMLElement);
const answerBox = find("#answer", HTMLElement);
const caseList = find("#cases select", HTMLSelectElement);
const problems = find("#stage-problem", HTMLElement);
const report = new Report(card, () => work.staleness("grid"));
/** @type {Slot<Solution>} */
const solver = new Slot(problems);
/** @type {Slot<Verdict>} */
const checker = new Slot(problems);
/** @type {Slot<{results: Solution[]}>} */
const batch = new Slot(find("#cases", HTMLElement));
const traced = remembering(trace);
const tracedEarlier = remembering(trace);
const casesOf = remembering((/** @type {Grid[]} */ grids) => grids.map((grid) => ({ grid })));

/** @type {{answer?: string, path?: string, results?: Solution[], stale?: string}} What is on screen. */
let shownNow = {};
/** The stroke that is being drawn. */
let stroke = { ink: "" };

const checkTool = radios(find("#tools", HTMLElement), (mode) =>
  work.look.set({ mode, drawsOn: mode === "draw" ? work.own.now.id : "" }),
);
onButtons(card, {
  answer: (button) => copyAnswer(button, shownNow.answer, shownNow.stale),
  path: (button) => copyAnswer(button, shownNow.path, shownNow.stale),
  answers(button) {
    const lines = shownNow.results?.map(({ answer }) => `${answer}\n`);
    copyAnswer(button, lines?.join(""), shownNow.stale);
  },
});
caseList.addEventListener("change", () =>
  work.own.set({ shown: caseList.selectedIndex, step: null, frame: 0 }),
);

/**
 * The first cell of a stroke flips, and the rest become like it. Undo takes back all of them.
 * @param {import("./grid.js").Cell} cell
 * @param {boolean} isFirst
 */
function onStroke({ row, col }, isFirst) {
  const before = work.own.now;
  const { shown } = before;
  const digits = before.grids[shown][row];
  if (isFirst) stroke = { ink: "" };
  if (!digits?.[col] || digits[col] === stroke.ink) return;
  stroke.ink ||= digits[col] === "1" ? "0" : "1";
  const inked = digits.slice(0, col) + stroke.ink + digits.slice(col + 1);
  const grids = before.grids.with(shown, before.grids[shown].with(row, inked));
  // A box that held the grid follows the drawing. Other text stays, and is still to be read.
  const source = before.source && cellsIn(grids) <= MAX_SHOWN_CELLS ? asText(grids) : "";
  const text = isUnread(before) ? before.text : before.text && source;
  const change = { grids, text, source, notes: "", recipe: null, isDamaged: false, step: null };
  work.editPuzzle(change, stroke);
}

const listCases = remembering(
  (/** @type {Grid[]} */ grids, /** @type {Solution[] | undefined} */ results) => {
    const options = grids.map((grid, i) => {
      const answer = results?.[i].answer ?? "…";
      const short =
        answer.length > MAX_LISTED_DIGITS ? `${answer.slice(0, MAX_LISTED_DIGITS)}…` : answer;
      return make("option", `Case ${i + 1}, ${grid.length}×${grid[0].length}: ${short}`);
    });
    caseList.replaceChildren(...options);
    caseList.size = Math.min(grids.length, 6);
  },
);

/** Returns the answers to all cases, if there are several and they are here. */
function showCases() {
  const { grids, shown } = work.own.now;
  find("#cases", HTMLElement).hidden = grids.length < 2;
  if (grids.length < 2) return undefined;
  const results = batch.want({ route: "walkout", body: { cases: casesOf(grids) } })?.results;
  listCases(grids, results);
  caseList.selectedIndex = shown;
  return results;
}

/** @param {string | undefined} stale */
function showAnswer(stale) {
  const { answer = "", rows, cols } = solver.last?.reply ?? {};
  write(answerBox, answer);
  answerBox.classList.toggle("long", answer.length > 60);
  const size = `${counted(answer.length, "digit")}, from ${rows}×${cols} cells`;
  write(find("#answer-size", HTMLElement), answer && (stale ?? size));
}

/**
 * While a stroke is being solved, the old walk stays, faintly, so that nothing flickers.
 * @param {Grid} grid
 * @param {boolean} isSolved
 * @returns {Screen}
 */
function replay(grid, isSolved) {
  const last = solver.last?.reply;
  report.show(solver.call, last?.timing);
  if (last?.rows !== grid.length || last.cols !== grid[0].length)
    return { scene: { grid, step: 0 } };
  const steps = last.path.length;
  const step = Math.min(work.own.now.step ?? steps, steps);
  const scene = { grid, walk: traced(grid, last.path), step };
  return {
    scene,
    status: isSolved ? describeStep(scene) : "",
    replay: {
      steps,
      step,
      msOf: () => Math.min(STEP_MS, MAX_RUN_MS / steps),
      onStep: (to) => work.own.set({ step: to < steps ? to : null }),
    },
  };
}

/** The walk of the answer on screen, over the grid that it answers. */
function earlierScene() {
  if (!solver.last) return undefined;
  const { grid } = /** @type {{grid: Grid}} */ (solver.last.call.body);
  const { path } = solver.last.reply;
  return { grid, walk: tracedEarlier(grid, path), step: path.length };
}

/** @param {Verdict} verdict */
function wordsFor({ first_mistake, optimal }) {
  if (first_mistake)
    return `✕ Step ${first_mistake} was the first mistake: from there, the smallest number is out of reach.`;
  return optimal ? "✓ You are out, with the smallest number." : "No mistake so far.";
}

/**
 * @param {Grid} grid
 * @returns {Screen}
 */
function walkYourself(grid) {
  const { moves } = work.game.now; // a link's may leave the grid
  const walk = traced(grid, moves);
  const path = moves.slice(0, walk.rows.length - 1);
  const verdict = checker.want({ route: "walkout/check", body: { grid, path } });
  report.show(checker.call, checker.last?.reply.timing);
  return {
    scene: { grid, walk, step: path.length, mistake: verdict?.first_mistake },
    status: verdict && wordsFor(verdict),
    walker: { path },
  };
}

/**
 * A grid whose cells are too small to hit opens in Pan, until Draw is chosen for it.
 * @param {Grid | undefined} grid
 */
function toolFor(grid) {
  const { mode, drawsOn } = work.look.now;
  const isRisky = mode === "draw" && drawsOn !== work.own.now.id && grid && isTooFineToDrawOn(grid);
  return isRisky ? "pan" : mode;
}

/** @returns {Screen} */
export function show() {
  const grid = work.own.now.grids.at(work.own.now.shown);
  const tool = toolFor(grid);
  const solution = grid && solver.want({ route: "walkout?with_path=true", body: { grid } });
  const stale = !solution && solver.last ? "of an earlier grid" : work.staleness("grid");
  const screen = !grid
    ? {}
    : tool === "play"
      ? walkYourself(grid)
      : replay(grid, Boolean(solution));
  const path = screen.walker?.path ?? solution?.path;
  shownNow = { answer: solution?.answer, path: solution?.path, results: showCases(), stale };
  checkTool(tool);
  showAnswer(stale);
  showTape(find("#tape", HTMLElement), path === undefined ? earlierScene() : screen.scene);
  return { ...screen, stale, onStroke: grid && tool === "draw" ? onStroke : undefined };
}
