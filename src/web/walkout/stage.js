// Walk Out's canvas: what it shows, and what pointing and typing on it mean.
import { find, onButtons, oncePerFrame, write } from "../common/dom.js";
import { ZOOM_STEP, watchKeys, watchPointers } from "./gestures.js";
import { cellAt, directionTo, stepFrom } from "./grid.js";
import { paint } from "./painter.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./grid.js").Cell} Cell */

const canvas = find("#canvas", HTMLCanvasElement);
const view = new Viewport();

/** @type {import("./tab.js").Screen} */
let screen = {};
let cursor = { row: 0, col: 0 };

const repaint = oncePerFrame(() => {
  const showsCursor = screen.onStroke && canvas.matches(":focus-visible");
  paint(
    canvas,
    view,
    screen.scene && { ...screen.scene, cursor: showsCursor ? cursor : undefined },
  );
  canvas.classList.toggle("zoomed", !view.fits);
  canvas.classList.toggle("draws", Boolean(screen.onStroke) && view.canAim());
  write(find("#keys", HTMLElement), help());
});

function help() {
  const zoom = "Scroll, pinch or press + and − to zoom.";
  if (screen.walker)
    return "Tap the next cell, or use the arrow keys. Backspace takes a step back.";
  if (!screen.onStroke) return `Drag to move the grid. ${zoom}`;
  return view.canAim()
    ? `Tap or drag to flip cells, or use the arrows and Space. ${zoom}`
    : "The cells are too small to draw on. Tap to zoom in.";
}

function walkerCell() {
  return screen.scene?.walk && cellAt(screen.scene.walk, screen.scene.step);
}

/** @param {import("./tab.js").Screen} next */
export function show(next) {
  const before = screen.scene;
  const { scene } = (screen = next);
  if (scene && (scene.grid.length !== view.rows || scene.grid[0].length !== view.cols)) {
    Object.assign(view, { rows: scene.grid.length, cols: scene.grid[0].length }).fit();
    canvas.setAttribute("aria-label", `Grid of ${view.rows} rows and ${view.cols} columns`);
    cursor = { row: 0, col: 0 };
  }
  const hasStepped =
    before?.walk && before.step !== scene?.step && (next.walker || before.walk === scene?.walk);
  const walker = walkerCell();
  if (walker && hasStepped) view.reveal(walker);
  repaint();
}

/** For a new grid, which on a phone may be far above the button that made it. */
export function bringIntoView() {
  view.fit();
  requestAnimationFrame(() => canvas.scrollIntoView({ block: "nearest" }));
}

/** @param {string} action U, D, L, R, "back" or "restart". */
export function walk(action) {
  const { scene, walker } = screen;
  const at = walkerCell();
  if (!scene || !walker || !at) return;
  if (action === "restart") walker.onPath("");
  else if (action === "back") walker.onPath(walker.path.slice(0, -1));
  else if (stepFrom(scene.grid, at, action)) walker.onPath(walker.path + action);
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
  walks: () => Boolean(screen.walker) && canvas.offsetParent !== null,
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
    if (screen.walker) walk(direction);
    else if (screen.scene) moveCursor(stepFrom(screen.scene.grid, cursor, direction));
  },
  onSpace() {
    screen.onStroke?.(cursor, true);
    if (screen.onStroke) moveCursor();
  },
  onBackspace: () => walk("back"),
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

for (const choice of document.querySelectorAll("#tools [value=walk], #views [value=play]")) {
  choice.addEventListener("click", (event) => {
    const isPointer = event instanceof UIEvent && event.detail > 0; // a keyboard may still be choosing
    if (isPointer) requestAnimationFrame(() => canvas.focus({ preventScroll: true }));
  });
}
canvas.addEventListener("focus", repaint);
canvas.addEventListener("blur", repaint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
new ResizeObserver(() => {
  if (canvas.offsetParent === null) return;
  view.resize(canvas.clientWidth, canvas.clientHeight);
  repaint();
}).observe(canvas);
