// What "How it works" draws over a grid.

/** @typedef {import("./painter.js").Colours} Colours */
/** @typedef {import("./viewport.js").Viewport} Viewport */
/** @typedef {[number, number][]} Cells Rows and columns, from 1. */
/** @typedef {{flooded: Cells, kept: Cells, dropped: Cells, front: Cells, isDiagonal: boolean}} Marks */

/**
 * @param {Viewport} view
 * @param {Cells} cells
 * @param {number} reach From a cell's centre, in cells.
 * @param {(r: number) => string} outline From the cell's centre.
 */
function shapes(view, cells, reach, outline) {
  const shape = outline(view.scale * reach);
  return new Path2D(
    cells
      .map(([row, col]) => `M ${view.centreX(col - 1)} ${view.centreY(row - 1)} ${shape}`)
      .join(" "),
  );
}

const square = (/** @type {number} */ r) => `m ${-r} ${-r} h ${2 * r} v ${2 * r} h ${-2 * r} z`;
const cross = (/** @type {number} */ r) =>
  `m ${-r} ${-r} l ${2 * r} ${2 * r} m 0 ${-2 * r} l ${-2 * r} ${2 * r}`;

/**
 * Under the digits: the water, and the cells that have been kept.
 * @param {CanvasRenderingContext2D} pen
 * @param {Viewport} view
 * @param {Marks} marks
 * @param {Colours} colours
 */
export function paintWashes(pen, view, { flooded, kept }, colours) {
  Object.assign(pen, { globalAlpha: 0.4, fillStyle: colours.lead }).fill(
    shapes(view, flooded, 0.5, square),
  );
  Object.assign(pen, { globalAlpha: 0.55, fillStyle: colours.walk }).fill(
    shapes(view, kept, 0.5, square),
  );
  pen.globalAlpha = 1;
}

/**
 * Over the digits: the cells that were dropped, the newest cells, and their diagonal.
 * @param {CanvasRenderingContext2D} pen
 * @param {Viewport} view
 * @param {Marks} marks
 * @param {Colours} colours
 */
export function paintFront(pen, view, { dropped, front, isDiagonal }, colours) {
  pen.lineWidth = Math.max(1, view.scale / 12);
  // Only a 1 is ever dropped, and ones are dark in both themes.
  Object.assign(pen, { strokeStyle: "#ff8f9c" }).stroke(shapes(view, dropped, 0.3, cross));
  Object.assign(pen, { strokeStyle: isDiagonal ? colours.walk : colours.lead });
  pen.stroke(shapes(view, front, 0.46, square));
  if (!isDiagonal || front.length === 0) return;
  const sum = front[0][0] + front[0][1] - 2;
  const [top, bottom] = [
    Math.max(0, sum - view.cols + 1) - 0.5,
    Math.min(sum, view.rows - 1) + 0.5,
  ];
  const ends = [top, bottom].map((row) => `${view.centreX(sum - row)} ${view.centreY(row)}`);
  pen.setLineDash([3, 6]);
  Object.assign(pen, { lineWidth: 1.5 }).stroke(new Path2D(`M ${ends.join(" L ")}`));
  pen.setLineDash([]);
}
