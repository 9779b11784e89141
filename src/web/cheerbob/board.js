// Bob's board: nine buttons and a winning line.
import { find, make } from "../common/dom.js";

/** @typedef {[number, number]} Square Row and column, from 1. */
/** @typedef {{square: Square, moves_to_win: number | null}} Hint */

/**
 * @typedef {object} Position
 * @property {Square[]} order Bob's list, or as much of it as there is.
 * @property {Square[]} [bob]
 * @property {Square[]} [you]
 * @property {Square[] | null} [line]
 * @property {Hint[]} [hints]
 * @property {Square} [fault]
 * @property {boolean} [countsYours] Whether only your moves are numbered, as a program's output has them.
 * @property {boolean} [locked] Whether clicks do nothing.
 */

const CENTRE = 4;
const squares = Array.from(
  { length: 9 },
  (_, i) => /** @type {Square} */ ([Math.floor(i / 3) + 1, (i % 3) + 1]),
);

/**
 * @param {Square[]} list
 * @param {Square} square
 */
export function indexIn(list, [row, col]) {
  return list.findIndex((other) => other[0] === row && other[1] === col);
}

/** @param {Square} square */
export function nameOf([row, col]) {
  return `row ${row}, column ${col}`;
}

/** @param {Square[]} moves */
export function sequence(moves) {
  return moves.map((square) => square.join(",")).join(" → ");
}

/**
 * The squares from which Bob wins soonest.
 * @param {Hint[]} hints
 */
export function bestOf(hints) {
  const fewest = Math.min(...hints.map((hint) => hint.moves_to_win ?? Infinity));
  return hints.filter((hint) => hint.moves_to_win === fewest).map((hint) => hint.square);
}

export class Board {
  #buttons = squares.map(() => make("button"));
  #line;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#line = find("line", SVGLineElement, element);
    element.append(...this.#buttons);
    element.addEventListener("keydown", (event) => this.onKey(event.key) && event.preventDefault());
  }

  /**
   * An arrow moves the focus over the board, or brings it to the centre. Returns whether it is one.
   * @param {string} key
   */
  onKey(key) {
    const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 }[key];
    const from = this.#buttons.findIndex((button) => button === document.activeElement);
    if (offset) this.#buttons[from < 0 ? CENTRE : from + offset]?.focus();
    return Boolean(offset);
  }

  /** @param {(square: Square) => void} action */
  onSquare(action) {
    this.#buttons.forEach((button, i) =>
      button.addEventListener("click", () => action(squares[i])),
    );
  }

  /** @param {Position} position */
  show({
    order,
    bob = [],
    you = [],
    line: winning,
    hints = [],
    fault,
    locked = false,
    countsYours = false,
  }) {
    const best = bestOf(hints);
    const hinted = hints.map((hint) => hint.square);
    squares.forEach((square, i) => {
      const rank = indexIn(order, square) + 1;
      const turn = Math.max(2 * indexIn(bob, square) + 1, 2 * indexIn(you, square) + 2, 0);
      const mark = turn === 0 ? "" : turn % 2 ? "X" : "O";
      const toWin = hints[indexIn(hinted, square)]?.moves_to_win;
      const isBest = indexIn(best, square) >= 0;
      const hint = toWin
        ? `${isBest ? "★ " : ""}wins in ${toWin}`
        : toWin === null
          ? "cannot win"
          : "";
      const number = !countsYours ? turn : mark === "O" ? turn / 2 : 0;
      const note = number ? `move ${number}` : hint;
      const isWinning = indexIn(winning ?? [], square) >= 0;
      const kinds = {
        x: mark === "X",
        o: mark === "O",
        best: isBest,
        winning: isWinning,
        faulty: indexIn(fault ? [fault] : [], square) === 0,
      };

      const button = this.#buttons[i];
      button.replaceChildren(
        make("span", rank ? String(rank) : "", "rank"),
        make("span", mark, "mark"),
        make("span", note, "note"),
      );
      for (const [kind, applies] of Object.entries(kinds)) button.classList.toggle(kind, applies);
      const words = [
        `Row ${square[0]}, column ${square[1]}`,
        mark || "free",
        note,
        rank && `number ${rank} on Bob's list`,
        isWinning && "in the winning line",
        kinds.faulty && "marked as wrong",
      ];
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
      button.setAttribute("aria-disabled", String(locked));
    });

    this.#line.style.display = winning ? "" : "none";
    if (!winning) return;
    const ends = { x1: winning[0][1], y1: winning[0][0], x2: winning[2][1], y2: winning[2][0] };
    for (const [name, place] of Object.entries(ends))
      this.#line.setAttribute(name, String(place - 0.5));
  }
}
