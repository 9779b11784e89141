// Draws a grid and a walk. The work follows the canvas's size, not the grid's.
import { cellAt } from "./grid.js";
import { paintFront, paintWashes } from "./marks.js";
import { Viewport } from "./viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {Record<"zero" | "one" | "walk" | "lead" | "far" | "bad" | "text" | "card", string>} Colours */

/**
 * @typedef {object} Scene
 * @property {import("./grid.js").Grid} grid
 * @property {import("./grid.js").Trace} [walk]
 * @property {number} step How much of the walk to show.
 * @property {boolean} [isStale] Whether the walk answers something other than what is on screen.
 * @property {import("./grid.js").Trace} [best] A walk to show beside the player's.
 * @property {import("./marks.js").Marks} [marks]
 * @property {number | null} [mistake]
 * @property {import("./grid.js").Cell} [hint]
 * @property {import("./grid.js").Cell} [cursor]
 */

// Below these sizes of a cell in pixels, there are too many cells for shapes, or no room for digits.
const SHAPES_FROM = 8;
const DIGITS_FROM = 16;
const FAINT = 0.3;
const LENS = { below: 2, cells: 11, scale: 10, inset: 12 };

/**
 * A colour as ImageData holds it.
 * @param {Pen} pen
 * @param {string} colour
 */
function channels(pen, colour) {
  pen.fillStyle = colour; // reads back as #rrggbb
  return [1, 3, 5].map((at) => parseInt(String(pen.fillStyle).slice(at, at + 2), 16));
}

/** @param {number[]} rgb */
function pixel(rgb) {
  return new Uint32Array(new Uint8Array([...rgb, 255]).buffer)[0];
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} count
 */
function gradient(from, to, count) {
  return Array.from({ length: count }, (_, shade) =>
    pixel(from.map((low, i) => low + ((to[i] - low) * shade) / (count - 1))),
  );
}

/**
 * @param {Pen} pen
 * @param {ImageData} image
 * @param {number} opacity
 */
function stamp(pen, image, opacity) {
  const sheet = new OffscreenCanvas(image.width, image.height);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  Object.assign(pen, { globalAlpha: opacity }).drawImage(sheet, 0, 0);
  pen.globalAlpha = 1;
}

/**
 * For a view from afar: each pixel shows the mean of four samples, and the walk is a trail of dots.
 * Its free zeros change colour as they go, so that their order shows where they fill the grid.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {Scene} scene
 * @param {Colours} colours
 */
function paintPixels(pen, view, { grid, walk, step, isStale }, colours) {
  const [width, height] = [Math.ceil(view.width), Math.ceil(view.height)];
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const shades = gradient(channels(pen, colours.zero), channels(pen, colours.one), 5);
  const spread = Math.min(0.5, view.scale / 2) * Number(view.scale < 2);
  const cols = Int32Array.from(
    { length: 2 * width },
    (_, i) => view.cellAt((i >> 1) + 0.5 + (i % 2 ? spread : -spread), 0).col,
  );
  for (let y = 0; y < height; y++) {
    const [upper, lower] = [-spread, spread].map((dy) => grid[view.cellAt(0, y + 0.5 + dy).row]);
    for (let x = 0; (upper || lower) && x < width; x++) {
      const left = Math.max(0, cols[2 * x]);
      const right = Math.min(view.cols - 1, cols[2 * x + 1]);
      if (left > right) continue;
      const [a, b] = [upper ?? lower, lower ?? upper];
      const codes =
        a.charCodeAt(left) + a.charCodeAt(right) + b.charCodeAt(left) + b.charCodeAt(right);
      pixels[y * width + x] = shades[codes % 48];
    }
  }
  stamp(pen, image, 1);
  pixels.fill(0);
  const lead = gradient(channels(pen, colours.lead), channels(pen, colours.far), 64);
  const paid = pixel(channels(pen, colours.walk));
  const size = Math.max(2, Math.ceil(view.scale));
  for (let i = 0; walk && i <= step; i++) {
    const x = Math.round(view.centreX(walk.cols[i]) - size / 2);
    const y = Math.round(view.centreY(walk.rows[i]) - size / 2);
    if (x < 0 || y < 0 || x + size > width || y + size > height) continue;
    const colour = i < walk.free ? lead[Math.floor((i / walk.free) * lead.length)] : paid;
    for (let dot = 0; dot < size * size; dot++)
      pixels[(y + Math.floor(dot / size)) * width + x + (dot % size)] = colour;
  }
  stamp(pen, image, isStale ? FAINT : 1);
}

/**
 * @param {Viewport} view
 * @param {(row: number, col: number) => void} visit
 */
function eachVisibleCell(view, visit) {
  const first = view.cellAt(0, 0);
  const last = view.cellAt(view.width, view.height);
  for (let row = Math.max(0, first.row); row <= Math.min(view.rows - 1, last.row); row++) {
    for (let col = Math.max(0, first.col); col <= Math.min(view.cols - 1, last.col); col++)
      visit(row, col);
  }
}

/**
 * Strokes the visible steps after `from`, up to `to`.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {import("./grid.js").Trace} walk
 * @param {number} from
 * @param {number} to
 */
function strokeSteps(pen, view, { rows, cols }, from, to) {
  pen.beginPath();
  for (let step = from + 1; step <= to; step++) {
    if (!view.shows(rows[step], cols[step])) continue;
    pen.moveTo(view.centreX(cols[step - 1]), view.centreY(rows[step - 1]));
    pen.lineTo(view.centreX(cols[step]), view.centreY(rows[step]));
  }
  pen.stroke();
}

/**
 * For a view from close by. The walk is thin on its free zeros, and thick from its first 1.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {Scene} scene
 * @param {Colours} colours
 */
function paintShapes(pen, view, { grid, walk, step, marks, isStale, best }, colours) {
  const { scale } = view;
  const gap = Number(scale >= DIGITS_FROM);
  eachVisibleCell(view, (row, col) => {
    const [x, y] = [Math.round(view.x + col * scale), Math.round(view.y + row * scale)];
    const [right, bottom] = [
      Math.round(view.x + (col + 1) * scale),
      Math.round(view.y + (row + 1) * scale),
    ];
    pen.fillStyle = grid[row][col] === "1" ? colours.one : colours.zero;
    pen.fillRect(x, y, right - x - gap, bottom - y - gap);
  });
  if (marks) paintWashes(pen, view, marks, colours);
  if (walk) {
    pen.globalAlpha = isStale ? FAINT : 1;
    const lastFree = Math.max(0, Math.min(step, walk.free - 1));
    pen.lineCap = "round";
    Object.assign(pen, { strokeStyle: colours.walk, lineWidth: scale * 0.62 });
    strokeSteps(pen, view, walk, lastFree, step);
    Object.assign(pen, { strokeStyle: colours.lead, lineWidth: scale * 0.2 });
    strokeSteps(pen, view, walk, 0, lastFree);
    pen.globalAlpha = 1;
  }
  if (!best) return;
  // Dots between the cells' centres, which leave the digits free.
  pen.save();
  pen.setLineDash([0, scale * 0.17, 0, scale * 0.17, 0, scale * 0.66]);
  Object.assign(pen, { lineCap: "round", lineDashOffset: scale * -0.33 });
  for (const [strokeStyle, width] of [
    [colours.card, 0.19],
    [colours.far, 0.13],
  ]) {
    Object.assign(pen, { strokeStyle, lineWidth: scale * Number(width) });
    strokeSteps(pen, view, best, 0, best.rows.length - 1);
  }
  pen.restore();
}

/**
 * Each cell's digit. A free zero of the walk gets a ring, as it does on the tape.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {Scene} scene
 * @param {Colours} colours
 */
function paintDigits(pen, view, { grid, walk, step, isStale }, colours) {
  /** @type {Map<number, "free" | "paid">} */
  const walked = new Map();
  for (let i = 0; walk && !isStale && step > 0 && i <= step; i++) {
    if (view.shows(walk.rows[i], walk.cols[i]))
      walked.set(walk.rows[i] * view.cols + walk.cols[i], i < walk.free ? "free" : "paid");
  }
  pen.font = `${Math.round(view.scale * 0.42)}px system-ui, sans-serif`;
  Object.assign(pen, {
    textAlign: "center",
    textBaseline: "middle",
    strokeStyle: colours.lead,
    lineWidth: view.scale / 20,
  });
  eachVisibleCell(view, (row, col) => {
    const [x, y] = [view.centreX(col), view.centreY(row)];
    const kind = walked.get(row * view.cols + col);
    pen.globalAlpha = kind ? 1 : 0.65;
    if (kind === "free") {
      pen.beginPath();
      pen.arc(x, y, view.scale * 0.29, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: colours.zero }).fill();
      pen.stroke();
    }
    pen.fillStyle = kind === "paid" ? "#111" : grid[row][col] === "1" ? "#fff" : colours.text;
    pen.fillText(grid[row][col], x, y + 1);
  });
  pen.globalAlpha = 1;
}

/**
 * A ring for the walker, a cross for the first mistake, and a frame for a hint or the cursor.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {Scene} scene
 * @param {Colours} colours
 */
function paintMarkers(pen, view, { walk, step, mistake, hint, cursor }, colours) {
  const r = Math.max(6, view.scale * 0.42);
  /** @type {[import("./grid.js").Cell | undefined, string, string][]} */
  const markers = [
    [walk && cellAt(walk, step), colours.text, `m ${-r} 0 a ${r} ${r} 0 1 0 0 -0.01`],
    [
      walk && mistake ? cellAt(walk, mistake) : undefined,
      colours.bad,
      `m ${-r} ${-r} l ${2 * r} ${2 * r} m 0 ${-2 * r} l ${-2 * r} ${2 * r}`,
    ],
    [hint ?? cursor, colours.lead, `m ${-r} ${-r} h ${2 * r} v ${2 * r} h ${-2 * r} z`],
  ];
  for (const [cell, colour, outline] of markers) {
    if (!cell) continue;
    const shape = new Path2D(`M ${view.centreX(cell.col)} ${view.centreY(cell.row)} ${outline}`);
    Object.assign(pen, { strokeStyle: colours.card, lineWidth: 5 }).stroke(shape);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 }).stroke(shape);
  }
}

/**
 * Magnifies the cells around the walker, in a corner away from it, the start and the exit.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {Scene} scene
 * @param {Colours} colours
 */
function paintLens(pen, view, scene, colours) {
  if (!scene.walk) return;
  const { row, col } = cellAt(scene.walk, scene.step);
  const size = LENS.cells * LENS.scale;
  const lens = Object.assign(new Viewport(), view, {
    width: size,
    height: size,
    scale: LENS.scale,
  });
  lens.pan(size / 2 - lens.centreX(col), size / 2 - lens.centreY(row));
  const frame = new Path2D();
  frame.roundRect(0, 0, size, size, 8);
  const isUpperRight = view.centreX(col) / view.width > view.centreY(row) / view.height;
  if (isUpperRight) pen.translate(LENS.inset, view.height - size - LENS.inset);
  else pen.translate(view.width - size - LENS.inset, LENS.inset);
  Object.assign(pen, { strokeStyle: colours.text, lineWidth: 4 }).stroke(frame);
  Object.assign(pen, { fillStyle: colours.card }).fill(frame);
  pen.clip(frame);
  paintShapes(pen, lens, scene, colours);
  paintMarkers(pen, lens, scene, colours);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Viewport} view
 * @param {Scene | undefined} scene
 */
export function paint(canvas, view, scene) {
  const style = getComputedStyle(canvas);
  const names = ["zero", "one", "walk", "lead", "far", "bad", "text", "card"];
  const colours = /** @type {Colours} */ (
    Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]))
  );
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen || !scene) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  (view.scale < SHAPES_FROM && !scene.marks ? paintPixels : paintShapes)(pen, view, scene, colours);
  if (view.scale >= DIGITS_FROM) paintDigits(pen, view, scene, colours);
  if (scene.marks) paintFront(pen, view, scene.marks, colours);
  paintMarkers(pen, view, scene, colours);
  if (view.scale < LENS.below) paintLens(pen, view, scene, colours);
}
