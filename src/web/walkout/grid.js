// Grids, and walks on them as the server describes those.

/** @typedef {string[]} Grid Rows of 0s and 1s. */
/** @typedef {{row: number, col: number}} Cell */

/**
 * Where a walk is after each step, from step 0.
 * @typedef {object} Trace
 * @property {Int32Array} rows
 * @property {Int32Array} cols
 * @property {number} free How many leading zeros it writes.
 */

/** @type {Record<string, Cell>} */
const MOVES = {
  U: { row: -1, col: 0 },
  D: { row: 1, col: 0 },
  L: { row: 0, col: -1 },
  R: { row: 0, col: 1 },
};

/**
 * The next cell by U, D, L or R, if the grid has one.
 * @param {Grid} grid
 * @param {Cell} from
 * @param {string} direction
 */
export function stepFrom(grid, from, direction) {
  const to = { row: from.row + MOVES[direction].row, col: from.col + MOVES[direction].col };
  return grid[to.row]?.[to.col] ? to : undefined;
}

/**
 * U, D, L or R, if the cells are neighbours.
 * @param {Cell} from
 * @param {Cell} to
 */
export function directionTo(from, to) {
  const isStep = (/** @type {Cell} */ move) =>
    from.row + move.row === to.row && from.col + move.col === to.col;
  return Object.keys(MOVES).find((direction) => isStep(MOVES[direction]));
}

/**
 * Follows `path` for as long as it stays on the grid.
 * @param {Grid} grid
 * @param {string} path
 * @returns {Trace}
 */
export function trace(grid, path) {
  const rows = new Int32Array(path.length + 1);
  const cols = new Int32Array(path.length + 1);
  let count = 0;
  let free = 0;
  /** @type {Cell | undefined} */
  let at = { row: 0, col: 0 };
  for (; at; count++) {
    rows[count] = at.row;
    cols[count] = at.col;
    if (free === count && grid[at.row][at.col] === "0") free++;
    at = count < path.length ? stepFrom(grid, at, path[count]) : undefined;
  }
  return { rows: rows.subarray(0, count), cols: cols.subarray(0, count), free };
}

/**
 * @param {Trace} walk
 * @param {number} step
 * @returns {Cell}
 */
export function cellAt(walk, step) {
  return { row: walk.rows[step], col: walk.cols[step] };
}

/**
 * The rows of one grid, or the contest's input for several.
 * @param {Grid[]} grids
 */
export function asText(grids, isContest = grids.length > 1) {
  if (!isContest) return grids[0].join("\n");
  const cases = grids.map((grid) => `${grid.length} ${grid[0].length}\n${grid.join("\n")}\n`);
  return `${grids.length}\n${cases.join("")}`;
}

export const CELLS_IN_A_LETTER = 6;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/**
 * For a link: the width, the height, and a letter for every six cells.
 * @param {Grid} grid
 */
export function encodeGrid(grid) {
  const letter = (/** @type {string} */ bits) => LETTERS[parseInt(bits.padEnd(6, "0"), 2)];
  return `${grid[0].length}.${grid.length}.${grid.join("").replace(/.{1,6}/g, letter)}`;
}

/**
 * @param {string} code
 * @returns {Grid | undefined} Nothing if the code is damaged.
 */
export function decodeGrid(code) {
  const [, width, height, letters] = code.match(/^([1-9]\d*)\.([1-9]\d*)\.([\w-]+)$/) ?? [];
  const [cols, rows] = [Number(width), Number(height)];
  if (!letters || letters.length !== Math.ceil((rows * cols) / 6)) return undefined;
  const bits = letters.replace(/./g, (letter) =>
    LETTERS.indexOf(letter).toString(2).padStart(6, "0"),
  );
  return Array.from({ length: rows }, (_, row) => bits.slice(row * cols, (row + 1) * cols));
}
