// The mouse, fingers and keys on the canvas: zoom and pan here, and the rest passed on.

/** @typedef {import("./grid.js").Cell} Cell */

/**
 * @typedef {object} Listener
 * @property {() => boolean} draws Whether a drag draws, or else pans.
 * @property {(cell: Cell, isFirst: boolean) => void} onStroke Gets each cell that a drag crosses.
 * @property {(cell: Cell) => void} onTap Gets a press that was neither a stroke nor a drag.
 * @property {(direction: string) => void} onArrow Gets U, D, L or R.
 * @property {() => void} onSpace
 * @property {() => void} onViewChange
 */

export const ZOOM_STEP = 1.5;
const CLOSE_UP = 20; // pixels to a cell, after a tap on cells too small to hit
const PAN_STEP = 60;
const DOUBLE_CLICK_MS = 500;
const TREMOR = 10; // pixels that a resting finger may move

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]} The cells after `from` on a straight line to `to`.
 */
function cellsBetween(from, to) {
  const [down, right] = [to.row - from.row, to.col - from.col];
  const length = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, i) => ({
    row: from.row + Math.round((down * (i + 1)) / length),
    col: from.col + Math.round((right * (i + 1)) / length),
  }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./viewport.js").Viewport} view
 * @param {Listener} listener
 */
export function watchPointers(canvas, view, listener) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  // A finger never strokes, because most of its swipes are meant to scroll the page.
  /** @type {"tap" | "stroke" | "move"} */
  let gesture = "move";
  // The second half of a double click that has zoomed in must not draw.
  let zoomedAt = -Infinity;

  canvas.addEventListener("pointerdown", (event) => {
    const { offsetX: x, offsetY: y } = event;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x, y });
    const isPlain =
      pointers.size === 1 &&
      event.button === 0 &&
      !event.shiftKey &&
      event.timeStamp - zoomedAt > DOUBLE_CLICK_MS;
    const strokes = listener.draws() && view.canAim() && event.pointerType !== "touch";
    gesture = !isPlain ? "move" : strokes ? "stroke" : "tap";
    if (gesture === "stroke") listener.onStroke(view.cellAt(x, y), true);
  });

  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const from = pointers.get(pointerId);
    if (!from) return;
    if (gesture === "tap" && Math.hypot(x - from.x, y - from.y) < TREMOR) return;
    pointers.set(pointerId, { x, y });
    if (gesture === "stroke") {
      for (const cell of cellsBetween(view.cellAt(from.x, from.y), view.cellAt(x, y)))
        listener.onStroke(cell, false);
      return;
    }
    gesture = "move";
    const [, other] = [...pointers].find(([id]) => id !== pointerId) ?? [];
    if (other) {
      const before = Math.hypot(from.x - other.x, from.y - other.y) || 1;
      view.zoom(
        Math.hypot(x - other.x, y - other.y) / before,
        (x + other.x) / 2,
        (y + other.y) / 2,
      );
    }
    view.pan((x - from.x) / pointers.size, (y - from.y) / pointers.size);
    listener.onViewChange();
  });

  canvas.addEventListener("pointerup", ({ pointerId, pointerType, timeStamp }) => {
    const point = pointers.get(pointerId);
    pointers.delete(pointerId);
    if (!point || gesture !== "tap") return;
    if (view.canAim(pointerType === "touch")) listener.onTap(view.cellAt(point.x, point.y));
    else {
      view.zoom(CLOSE_UP / view.scale, point.x, point.y);
      zoomedAt = timeStamp;
    }
    listener.onViewChange();
  });
  canvas.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));

  canvas.addEventListener(
    "wheel",
    (event) => {
      if (view.fits && event.deltaY > 0 && !event.ctrlKey) return; // so the page scrolls on
      event.preventDefault();
      view.zoom(
        ZOOM_STEP ** (-event.deltaY / (event.deltaMode ? 5 : 150)),
        event.offsetX,
        event.offsetY,
      );
      listener.onViewChange();
    },
    { passive: false },
  );
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./viewport.js").Viewport} view
 * @param {Listener} listener
 */
export function watchKeys(canvas, view, listener) {
  canvas.addEventListener("keydown", (event) => {
    /** @type {(direction: string, dx: number, dy: number) => () => void} */
    const arrow = (direction, dx, dy) => () =>
      event.shiftKey ? view.pan(dx * PAN_STEP, dy * PAN_STEP) : listener.onArrow(direction);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowUp: arrow("U", 0, 1),
      ArrowDown: arrow("D", 0, -1),
      ArrowLeft: arrow("L", 1, 0),
      ArrowRight: arrow("R", -1, 0),
      " ": listener.onSpace,
      Enter: listener.onSpace,
      "+": () => view.zoom(ZOOM_STEP),
      "=": () => view.zoom(ZOOM_STEP),
      "-": () => view.zoom(1 / ZOOM_STEP),
      0: () => view.fit(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    listener.onViewChange();
  });
}
