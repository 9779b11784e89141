// A long, thin grid, cut into pieces that wrap like text. Whole, its cells would be too small to read.
import { find, make, remembering } from "../common/dom.js";
import { cellAt } from "./grid.js";

/** @typedef {import("./grid.js").Grid} Grid */

const PIECE = 10; // rows or columns
const THICKEST = 6;
const MIN_LENGTH = 21;

const strip = find("#strip", HTMLElement);

/** @param {Grid} grid */
export function isThin(grid) {
  const sides = [grid.length, grid[0].length];
  return Math.min(...sides) <= THICKEST && Math.max(...sides) >= MIN_LENGTH;
}

/**
 * @param {Grid} grid
 * @param {Set<string>} walked
 * @param {number} first Its first row or column, from 0.
 */
function piece(grid, walked, first) {
  const isTall = grid.length > grid[0].length;
  const end = Math.min(first + PIECE, isTall ? grid.length : grid[0].length);
  const [top, bottom, left, right] = isTall
    ? [first, end, 0, grid[0].length]
    : [0, grid.length, first, end];
  const cells = make("div");
  cells.style.gridTemplateColumns = `repeat(${right - left}, auto)`;
  for (let row = top; row < bottom; row++) {
    for (let col = left; col < right; col++) {
      const cell = make("span", grid[row][col], grid[row][col] === "1" ? "one" : "");
      cell.classList.toggle("walked", walked.has(`${row} ${col}`));
      cells.append(cell);
    }
  }
  const figure = make("figure");
  figure.append(make("figcaption", `${isTall ? "rows" : "columns"} ${first + 1}–${end}`), cells);
  return figure;
}

const draw = remembering((/** @type {Grid} */ grid, /** @type {string} */ cells) => {
  const walked = new Set(cells.split(","));
  const count = Math.ceil(Math.max(grid.length, grid[0].length) / PIECE);
  strip.replaceChildren(...Array.from({ length: count }, (_, i) => piece(grid, walked, i * PIECE)));
});

/** @param {import("./painter.js").Scene | undefined} scene Nothing gives the canvas back its place. */
export function showStrip(scene) {
  strip.hidden = !scene;
  if (!scene) return;
  const { grid, walk } = scene;
  const cells = walk ? Array.from(walk.rows, (_, step) => cellAt(walk, step)) : [];
  draw(grid, cells.map(({ row, col }) => `${row} ${col}`).join());
}
