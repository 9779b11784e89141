// Bob's parts of the state, and his share of a link.
import { Work, freshPuzzle } from "../common/work.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("../common/work.js").Puzzle & {order: Square[]}} List */

/** @param {Square[]} squares */
const writeSquares = (squares) => squares.map((square) => square.join("")).join("-");

/**
 * @param {string} text
 * @returns {Square[]}
 */
const readSquares = (text) =>
  [...text.matchAll(/(\d)\D*(\d)/g)].map(([, row, col]) => [Number(row), Number(col)]);

const EXAMPLE = "12-33-31-11-22-23-32-21-13";

/**
 * @param {Square[]} order
 * @returns {List}
 */
export function puzzleOf(order) {
  return { ...freshPuzzle(order.map((square) => square.join(" ")).join(", ")), order };
}

/** In the mode "order", the moves are the squares that have been picked for his list. */
export const work = new Work(
  "cheerbob",
  puzzleOf(readSquares(EXAMPLE)),
  "best",
  /** @type {Square[]} */ ([]),
);

/** @type {import("../common/link.js").Format<List, Square[]>} */
export const format = {
  movesName: "moves",
  writeMoves: writeSquares,
  readMoves: readSquares,
  writePuzzle: ({ order }) => [["order", writeSquares(order)]],
  readPuzzle: (link) => puzzleOf(readSquares(link.get("order") ?? EXAMPLE)),
};
