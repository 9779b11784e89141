// The Walk Out tab: its state, and what each control does to that.
import { Channel } from "./api.js";
import { counted, find, oncePerFrame, radios } from "./dom.js";
import { ZOOM_STEP, watchKeys, watchPointers } from "./gestures.js";
import { GridSources } from "./grid-sources.js";
import { cellAt, decodeGrid, encodeGrid, stepFrom, trace } from "./grid.js";
import { linkTo, stateChanged, stepOf } from "./link.js";
import { paint } from "./painter.js";
import { Player } from "./player.js";
import { Report } from "./report.js";
import { showTape } from "./tape.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./api.js").Timed & {answer: string}} Answered */
/** @typedef {Answered & {written: string, at_exit: boolean, optimal: boolean, first_mistake: number | null}} Verdict */

const EXAMPLE = [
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

const VIEW_KEYS = "Scroll, pinch or press + and − to zoom. Shift with a drag or the arrows pans.";
/** @type {Record<string, string>} */
const HELP = {
  draw: `Click or drag to flip cells, or use the arrows and Space. ${VIEW_KEYS}`,
  pan: `Drag to move the grid. ${VIEW_KEYS}`,
  walk: `Walk with the arrow keys; Backspace takes a step back. ${VIEW_KEYS}`,
};

const section = find("#walkout", HTMLElement);
const canvas = find("#canvas", HTMLCanvasElement);
const answerBox = find("#answer", HTMLElement);
const answerSize = find("#answer-size", HTMLElement);
const status = find("#walk-status", HTMLElement);
const pad = find("#pad", HTMLElement);

/** @type {import("./painter.js").Scene} */
const scene = { grid: [...EXAMPLE], step: 0 };
/** @type {URLSearchParams | undefined} The generator's parameters, while they still make the grid. */
let recipe;
let linkedStep = Infinity; // where a link wants the replay, once there is one
let ownPath = "";
let cursor = { row: 0, col: 0 };
let ink = "";

const view = new Viewport();
const channel = new Channel();
const report = new Report(section, () => linkTo(save), refresh);
const sources = new GridSources(section, setGrid);
const tool = radios("tool", refresh);
const player = new Player(section, 160, () => {
  goTo(player.step);
  stateChanged();
});
const repaint = oncePerFrame(() => {
  const showsCursor = !isWalking() && canvas.matches(":focus-visible");
  paint(canvas, view, { ...scene, cursor: showsCursor ? cursor : undefined });
});
const refreshSoon = oncePerFrame(refresh);

function isWalking() {
  return tool.get() === "walk";
}

/**
 * @param {number} step
 * @param {boolean} [follow] Whether the view keeps the walker in sight.
 */
function goTo(step, follow = true) {
  scene.step = step;
  if (scene.walk && follow) view.reveal(cellAt(scene.walk, step));
  player.describe(showTape(scene));
  repaint();
}

/** @param {Answered} reply */
function showAnswer({ answer, timing }) {
  report.showTiming(timing);
  answerBox.textContent = answer;
  answerBox.classList.toggle("long", answer.length > 60);
  const size = `${view.rows}×${view.cols}`;
  answerSize.textContent = `${counted(answer.length, "digit")}, from ${size} cells`;
  canvas.setAttribute("aria-label", `Grid of ${view.rows} rows and ${view.cols} columns`);
}

/** @param {Answered & {path: string}} reply */
function showSolution(reply) {
  showAnswer(reply);
  scene.walk = trace(scene.grid, reply.path);
  player.load(reply.path.length, linkedStep);
  linkedStep = Infinity;
  goTo(player.step, false);
}

/** @param {Verdict} verdict */
function showVerdict(verdict) {
  showAnswer(verdict);
  scene.mistake = verdict.first_mistake;
  if (verdict.first_mistake) {
    status.textContent = `✕ Step ${verdict.first_mistake} was the first mistake: from there, the smallest number is out of reach.`;
  } else {
    status.textContent = verdict.optimal
      ? "✓ You are out, with the smallest number."
      : "No mistake so far.";
  }
  goTo(scene.step);
}

/** @param {import("./api.js").Problem} problem */
function showFailure(problem) {
  report.showProblem(problem);
  answerBox.textContent = answerSize.textContent = status.textContent = "";
  if (isWalking()) return;
  scene.walk = undefined;
  player.load(0);
  goTo(0);
}

/** Asks the server about the grid and the walk as they are now. */
function refresh() {
  const walking = isWalking();
  status.hidden = pad.hidden = !walking;
  canvas.classList.toggle("pans", tool.get() !== "draw");
  find("#keys", HTMLElement).textContent = HELP[tool.get() ?? "draw"];
  const { grid } = scene;
  if (walking) {
    scene.walk = trace(grid, ownPath);
    ownPath = ownPath.slice(0, scene.walk.rows.length - 1);
    if (Number(scene.mistake) > ownPath.length) scene.mistake = null;
    player.load(0);
    goTo(ownPath.length);
    report.request = { route: "walkout/check", body: { grid, path: ownPath } };
    channel.call(report.request.route, report.request.body, showVerdict, showFailure);
  } else {
    scene.mistake = null;
    report.request = { route: "walkout?with_path=true", body: { grid } };
    channel.call(report.request.route, report.request.body, showSolution, showFailure);
  }
  stateChanged();
}

/**
 * @param {import("./grid.js").Grid} grid
 * @param {URLSearchParams} [parameters]
 * @param {URLSearchParams} [link] The rest of the state, if the grid is a link's.
 */
function setGrid(grid, parameters, link) {
  Object.assign(scene, { grid, walk: undefined, mistake: null });
  Object.assign(view, { rows: grid.length, cols: grid[0].length }).fit();
  recipe = parameters;
  ownPath = link?.get("path")?.replace(/[^UDLR]/g, "") ?? "";
  linkedStep = stepOf(link);
  cursor = { row: 0, col: 0 };
  player.load(0);
  goTo(0);
  refresh();
}

/**
 * The first cell of a stroke flips, and the rest become like it.
 * @param {import("./grid.js").Cell} cell
 * @param {boolean} isFirst
 */
function draw({ row, col }, isFirst) {
  const digit = scene.grid[row]?.[col];
  if (isFirst) ink = "";
  if (digit) ink ||= digit === "1" ? "0" : "1";
  if (!digit || digit === ink) return;
  scene.grid[row] = scene.grid[row].slice(0, col) + ink + scene.grid[row].slice(col + 1);
  cursor = { row, col };
  recipe = undefined;
  sources.reset();
  channel.cancel();
  repaint();
  refreshSoon();
}

/** @param {string} action U, D, L, R, "undo" or "restart". */
function walk(action) {
  if (!isWalking() || !scene.walk) return;
  if (action === "restart") ownPath = "";
  else if (action === "undo") ownPath = ownPath.slice(0, -1);
  else ownPath += action; // refresh drops a step off the grid
  refresh();
}

/** @param {import("./grid.js").Cell} [to] */
function moveCursor(to = cursor) {
  cursor = to;
  view.reveal(to);
  find("#cursor-place", HTMLElement).textContent =
    `Row ${to.row + 1}, column ${to.col + 1}: ${scene.grid[to.row][to.col]}`;
}

/** @type {import("./gestures.js").Listener} */
const listener = {
  draws: () => tool.get() === "draw",
  walks: () => isWalking() && !section.hidden,
  onStroke: draw,
  onArrow: (direction) =>
    isWalking() ? walk(direction) : moveCursor(stepFrom(scene.grid, cursor, direction)),
  onSpace() {
    if (!listener.draws()) return;
    draw(cursor, true);
    moveCursor();
  },
  onBackspace: () => walk("undo"),
  onViewChange: repaint,
};
watchPointers(canvas, view, listener);
watchKeys(canvas, view, listener);

for (const button of pad.querySelectorAll("button"))
  button.addEventListener("click", () => walk(button.value));
for (const [id, factor] of Object.entries({
  "zoom-in": ZOOM_STEP,
  "zoom-out": 1 / ZOOM_STEP,
  "zoom-fit": 0,
})) {
  find(`#${id}`, HTMLElement).addEventListener("click", () => {
    view.zoom(factor); // it goes no further out than fits
    repaint();
  });
}
find("[value=walk]", HTMLElement).addEventListener("click", ({ detail: clicks }) => {
  if (clicks > 0) canvas.focus({ preventScroll: true }); // the keyboard may still be choosing
});
canvas.addEventListener("focus", repaint);
canvas.addEventListener("blur", repaint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
new ResizeObserver(() => {
  if (section.hidden) return;
  view.resize(canvas.clientWidth, canvas.clientHeight);
  repaint();
}).observe(canvas);

export function save() {
  const state = new URLSearchParams({ puzzle: "walkout" });
  for (const [name, value] of recipe ?? [["grid", encodeGrid(scene.grid)]]) state.set(name, value);
  if (isWalking()) state.set("path", ownPath);
  else if (scene.walk && scene.step < scene.walk.rows.length - 1)
    state.set("step", String(scene.step));
  return state;
}

/** @param {URLSearchParams} state */
export function restore(state) {
  const code = state.get("grid");
  const grid = code === null ? undefined : decodeGrid(code);
  tool.set(state.has("path") ? "walk" : "draw");
  sources.reset();
  if (state.has("shape")) {
    channel.cancel();
    sources.generate(state, () => setGrid([...EXAMPLE]));
  } else {
    setGrid(grid ?? [...EXAMPLE], undefined, state);
  }
  if (code !== null && !grid)
    sources.complain("The link's grid is damaged, so this is the example.");
}
