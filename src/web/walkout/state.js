// Walk Out's parts of the state, and its share of a link.
import { MAX_LINK_LENGTH } from "../common/link.js";
import { Work, freshPuzzle, randomSeed } from "../common/work.js";
import { CELLS_IN_A_LETTER, decodeGrid, encodeGrid } from "./grid.js";

/** @typedef {import("./grid.js").Grid} Grid */

/**
 * @typedef {object} Cases
 * @property {Grid[]} grids Empty until the server has followed a link's recipe.
 * @property {string | null} recipe The generator's query, while it still makes the grid.
 * @property {boolean} isDamaged Whether the grid stands in for a link's.
 */
/** @typedef {import("../common/work.js").Puzzle & Cases} Grids */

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

/**
 * @param {Grid[]} grids
 * @param {string | null} [recipe]
 * @returns {Grids}
 */
export function puzzleOf(grids, recipe = null) {
  return { ...freshPuzzle(), grids, recipe, isDamaged: false };
}

/** @param {Grid[]} grids */
export function cellsIn(grids) {
  return grids.reduce((sum, grid) => sum + grid.length * grid[0].length, 0);
}

/** @type {Work<Grids, string>} */
export const work = new Work("walkout", puzzleOf([EXAMPLE]), "draw", /** @type {string} */ (""));

/** @type {import("../common/link.js").Format<Grids, string>} */
export const format = {
  movesName: "path",
  writeMoves: (path) => path,
  readMoves: (text) => text.replace(/[^UDLR]/g, ""),

  writePuzzle({ grids: all, shown, recipe }, isBrief) {
    if (recipe) return [...new URLSearchParams(recipe)];
    const grids = isBrief ? [all[shown]] : all;
    if (cellsIn(grids) > CELLS_IN_A_LETTER * MAX_LINK_LENGTH) return undefined;
    /** @type {import("../common/link.js").Fields} */
    const fields = grids.map((grid) => ["grid", encodeGrid(grid)]);
    return [...fields, ["case", grids.length > 1 ? shown + 1 : null]];
  },

  readPuzzle(link) {
    if (link.has("shape")) {
      const defaults = Object.entries({ shape: "", rows: "16", cols: "20", seed: randomSeed() });
      const fields = defaults.map(([name, value]) => [name, link.get(name) ?? value]);
      return puzzleOf([], String(new URLSearchParams(fields)));
    }
    const grids = link.getAll("grid").map(decodeGrid);
    if (grids.length === 0 || !grids.every((grid) => grid !== undefined))
      return { ...puzzleOf([EXAMPLE]), isDamaged: grids.length > 0 };
    const shown = Number(link.get("case")) - 1;
    return { ...puzzleOf(grids), shown: shown in grids ? shown : 0 };
  },
};
