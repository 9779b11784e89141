// Walk Out's canvas: what it shows, and what pointing and typing on it mean.
import { counted, find, onButtons, oncePerFrame, write } from "../common/dom.js";
import { announce, piece } from "../common/store.js";
import { ZOOM_STEP, watchKeys, watchPointers } from "./gestures.js";
import { cellAt, directionTo, stepFrom } from "./grid.js";
import { paint } from "./painter.js";
import { work } from "./state.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./grid.js").Cell} Cell */

const canvas = find("#canvas", HTMLCanvasElement);
const view = new Viewport();
const finger = matchMedia("(pointer: coarse)");

/** @type {import("./tab.js").Screen} */
let screen = {};
let cursor = { row: 0, col: 0 };
/** The puzzle, level or test that the zoom belongs to. */
let zoomedOn = "";

const repaint = oncePerFrame(() => {
  const showsCursor = screen.onStroke && canvas.matches(":focus-visible");
  const extras = {
    cursor: showsCursor ? cursor : undefined,
    isStale: Boolean(screen.stale) && !screen.walker,
  };
  paint(canvas, view, screen.scene && { ...screen.scene, ...extras });
  canvas.classList.toggle("zoomed", !view.fits);
  canvas.classList.toggle("draws", Boolean(screen.onStroke) && view.canAim());
  write(find("#keys", HTMLElement), help());
});

function help() {
  const isTouch = finger.matches;
  const zoom = isTouch ? "Pinch to zoom." : "Scroll, or press + and −, to zoom.";
  if (screen.walker)
    return isTouch
      ? "Tap the next cell, or use the buttons."
      : "Click the next cell, or use the arrow keys. Backspace takes a step back.";
  if (!screen.onStroke) return `Drag to move the grid. ${zoom}`;
  if (!view.canAim(isTouch)) return "The cells are too small to draw on. Tap to zoom in.";
  return `${isTouch ? "Tap to flip cells" : "Click or drag to flip cells, or use the arrows and Space"}. ${zoom}`;
}

/**
 * Whether the cells are too small to hit while the whole grid is shown.
 * @param {import("./grid.js").Grid} grid
 */
export function isTooFineToDrawOn(grid) {
  const whole = Object.assign(new Viewport(), view, { rows: grid.length, cols: grid[0].length });
  whole.fit();
  return !whole.canAim(finger.matches);
}

function walkerCell() {
  return screen.scene?.walk && cellAt(screen.scene.walk, screen.scene.step);
}

/** @param {import("./tab.js").Screen} next */
export function show(next) {
  const before = screen.scene;
  const { scene } = (screen = next);
  const isOwn = work.partsInView.includes(work.own);
  const id = isOwn ? `${piece} ${work.own.now.id}` : JSON.stringify(work.place);
  if (
    scene &&
    (scene.grid.length !== view.rows || scene.grid[0].length !== view.cols || id !== zoomedOn)
  ) {
    zoomedOn = id;
    Object.assign(view, { rows: scene.grid.length, cols: scene.grid[0].length }).fit();
    canvas.setAttribute(
      "aria-label",
      `Grid of ${counted(view.rows, "row")} and ${counted(view.cols, "column")}`,
    );
    cursor = { row: 0, col: 0 };
  }
  const hasStepped =
    before?.walk && before.step !== scene?.step && (next.walker || before.walk === scene?.walk);
  const walker = walkerCell();
  if (walker && hasStepped) view.reveal(walker);
  repaint();
}

/**
 * The walk ends at the exit, so that a key too many does not spoil it.
 * @param {string} action U, D, L, R, "back" or "restart".
 */
export function walk(action) {
  const { scene, walker } = screen;
  const at = walkerCell();
  if (!scene || !walker || !at) return;
  const isOut = at.row === view.rows - 1 && at.col === view.cols - 1;
  if (action === "restart") work.move("");
  else if (action === "back") work.move(walker.path.slice(0, -1));
  else if (!isOut && stepFrom(scene.grid, at, action)) work.move(walker.path + action);
}

/** @param {Cell} [to] */
function moveCursor(to = cursor) {
  cursor = to;
  view.reveal(to);
  queueMicrotask(() => {
    const digit = screen.scene?.grid[to.row][to.col];
    write(find("#cursor-place", HTMLElement), `Row ${to.row + 1}, column ${to.col + 1}: ${digit}`);
  });
}

/** @type {import("./gestures.js").Listener} */
const listener = {
  draws: () => Boolean(screen.onStroke),
  onStroke(cell, isFirst) {
    if (screen.scene?.grid[cell.row]?.[cell.col]) cursor = cell;
    screen.onStroke?.(cell, isFirst);
  },
  onTap(cell) {
    const at = walkerCell();
    const direction = at && directionTo(at, cell);
    if (direction) walk(direction);
    listener.onStroke(cell, true);
  },
  onArrow(direction) {
    if (screen.scene) moveCursor(stepFrom(screen.scene.grid, cursor, direction));
  },
  onSpace() {
    screen.onStroke?.(cursor, true);
    if (screen.onStroke) moveCursor();
  },
  onViewChange: repaint,
};
watchPointers(canvas, view, listener);
watchKeys(canvas, view, listener);

const zoomBy = (/** @type {number} */ factor) => () => {
  view.zoom(factor); // it goes no further out than fits
  repaint();
};
onButtons(find("#zoom", HTMLElement), {
  in: zoomBy(ZOOM_STEP),
  out: zoomBy(1 / ZOOM_STEP),
  fit: zoomBy(0),
});

canvas.addEventListener("focus", repaint);
canvas.addEventListener("blur", repaint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
new ResizeObserver(() => {
  if (canvas.offsetParent === null) return;
  view.resize(canvas.clientWidth, canvas.clientHeight);
  announce(); // the tool depends on the size
}).observe(canvas);
