// Walk Out's first view: draw a grid and see it solved, or walk it yourself.
import { Slot } from "../common/api.js";
import { copy } from "../common/clipboard.js";
import { counted, find, make, onButtons, radios, remembering, write } from "../common/dom.js";
import { text } from "./sources.js";
import { trace } from "./grid.js";
import { Report } from "../common/report.js";
import { walkout } from "../common/store.js";
import { describeStep, showTape } from "./tape.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {import("./tab.js").Screen} Screen */
/** @typedef {import("../common/api.js").Timed & {answer: string, path: string, rows: number, cols: number}} Solution */
/** @typedef {import("../common/api.js").Timed & {answer: string, optimal: boolean, first_mistake: number | null}} Verdict */

const LONGEST_LISTED = 24;

const card = find("#answer-card", HTMLElement);
const answerBox = find("#answer", HTMLElement);
const caseList = find("#cases select", HTMLSelectElement);
const problems = find("#stage-problem", HTMLElement);
const report = new Report(card);
/** @type {Slot<Solution>} */
const solver = new Slot(problems);
/** @type {Slot<Verdict>} */
const checker = new Slot(problems);
/** @type {Slot<{results: Solution[]}>} */
const batch = new Slot(find("#cases", HTMLElement));
const traced = remembering(trace);
const casesOf = remembering((/** @type {Grid[]} */ grids) => grids.map((grid) => ({ grid })));

/** @type {{answer?: string, path?: string, answers?: string}} What is current, and so may be copied. */
const current = {};
let ink = "";

const checkTool = radios(find("#tools", HTMLElement), (tool) => walkout.set({ tool }));
onButtons(card, {
  answer: (button) => copy(button, current.answer),
  path: (button) => copy(button, current.path),
  answers: (button) => copy(button, current.answers),
});
caseList.addEventListener("change", () =>
  walkout.edit({ shown: caseList.selectedIndex, path: "", step: null, frame: 0 }),
);

/**
 * The first cell of a stroke flips, and the rest become like it. Undo takes back all of them.
 * @param {import("./grid.js").Cell} cell
 * @param {boolean} isFirst
 */
function onStroke({ row, col }, isFirst) {
  const { grids, shown } = walkout.now;
  const digits = grids[shown][row];
  if (isFirst) ink = "";
  if (!digits?.[col] || digits[col] === ink) return;
  const how = ink ? "set" : "edit";
  ink ||= digits[col] === "1" ? "0" : "1";
  const grid = grids[shown].with(row, digits.slice(0, col) + ink + digits.slice(col + 1));
  walkout[how]({
    grids: grids.with(shown, grid),
    shown,
    recipe: null,
    isDamaged: false,
    step: null,
  });
}

const listCases = remembering(
  (/** @type {Grid[]} */ grids, /** @type {Solution[] | undefined} */ results) => {
    const options = grids.map((grid, i) => {
      const answer = results?.[i].answer ?? "…";
      const short = answer.length > LONGEST_LISTED ? `${answer.slice(0, LONGEST_LISTED)}…` : answer;
      return make("option", `Case ${i + 1}, ${grid.length}×${grid[0].length}: ${short}`);
    });
    caseList.replaceChildren(...options);
    caseList.size = Math.min(grids.length, 6);
    current.answers = results?.map(({ answer }) => `${answer}\n`).join("");
  },
);

/** @param {import("../common/store.js").Walkout} state */
function showCases({ grids, shown }) {
  find("#cases", HTMLElement).hidden = grids.length < 2;
  if (grids.length < 2) return;
  listCases(grids, batch.want({ route: "walkout", body: { cases: casesOf(grids) } })?.results);
  caseList.selectedIndex = shown;
}

/**
 * @param {Slot<Solution> | Slot<Verdict>} slot
 * @param {Grid | undefined} grid
 */
function showAnswer({ call, last }, grid) {
  const answer = last?.reply.answer ?? "";
  const isCurrent = grid !== undefined && Object(last?.call.body).grid === grid;
  const stale = !isCurrent
    ? "of an earlier grid"
    : text.isAhead
      ? "of the grid shown, not of your text"
      : "";
  current.answer = isCurrent ? answer : undefined;
  write(answerBox, answer);
  answerBox.classList.toggle("long", answer.length > 60);
  card.classList.toggle("stale", Boolean(stale));
  const size = `${counted(answer.length, "digit")}, from ${grid?.length}×${grid?.[0].length} cells`;
  write(find("#answer-size", HTMLElement), answer && (stale || size));
  report.show(call, last?.reply.timing);
}

/**
 * @param {Grid} grid
 * @param {number | null} wantedStep
 * @returns {Screen}
 */
function replay(grid, wantedStep) {
  const fresh = solver.want({ route: "walkout?with_path=true", body: { grid } });
  const last = solver.last?.reply;
  current.path = fresh?.path;
  showAnswer(solver, grid);
  // While a stroke is being solved, the old walk stays, faintly, so that nothing flickers.
  if (last?.rows !== grid.length || last.cols !== grid[0].length)
    return { scene: { grid, step: 0 } };
  const steps = last.path.length;
  const step = Math.min(wantedStep ?? steps, steps);
  const scene = { grid, walk: traced(grid, last.path), step, isStale: !fresh };
  const onStep = (/** @type {number} */ to) => walkout.set({ step: to < steps ? to : null });
  return {
    scene,
    status: fresh && describeStep(scene),
    replay: { steps, step, stepMs: 160, onStep },
  };
}

/**
 * @param {Grid} grid
 * @param {string} wantedPath A link's may leave the grid.
 * @returns {Screen}
 */
function walkYourself(grid, wantedPath) {
  const walk = traced(grid, wantedPath);
  const path = (current.path = wantedPath.slice(0, walk.rows.length - 1));
  const verdict = checker.want({ route: "walkout/check", body: { grid, path } });
  showAnswer(checker, grid);
  const mistake = verdict?.first_mistake;
  const status = mistake
    ? `✕ Step ${mistake} was the first mistake: from there, the smallest number is out of reach.`
    : verdict?.optimal
      ? "✓ You are out, with the smallest number."
      : verdict && "No mistake so far.";
  const onPath = (/** @type {string} */ to) => walkout[to ? "set" : "edit"]({ path: to });
  return { scene: { grid, walk, step: path.length, mistake }, status, walker: { path, onPath } };
}

/**
 * @param {import("../common/store.js").Walkout} state
 * @returns {Screen}
 */
export function show(state) {
  const grid = state.grids.at(state.shown);
  checkTool(state.tool);
  showCases(state);
  if (!grid) showAnswer(solver, grid);
  const screen = !grid
    ? {}
    : state.tool === "walk"
      ? walkYourself(grid, state.path)
      : replay(grid, state.step);
  showTape(find("#tape", HTMLElement), screen.scene);
  return { ...screen, onStroke: grid && state.tool === "draw" ? onStroke : undefined };
}
