// A game against Bob. A move or a take-back counts at once, however late his reply comes.
import { Slot } from "../common/api.js";
import { indexIn, nameOf } from "./board.js";
import { find } from "../common/dom.js";
import { announce } from "../common/store.js";
import { work } from "./state.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("../common/api.js").Timed & {answer: Square[], bob: Square[], line: Square[] | null}} Solution */
/** @typedef {import("./board.js").Hint} Hint */
/** @typedef {Omit<Solution, "answer"> & {answer?: Square[], state: string, optimal: boolean, options?: Hint[], first_mistake?: number | null}} Verdict */

const MAX_MOVES = 4;
const NO_REPLY = "The game waits until the server answers.";

/**
 * @param {Verdict} verdict
 * @param {Square} [mistake] The first of your moves that was one.
 */
function wordsFor({ state, optimal, bob, options }, mistake) {
  const hint = mistake ? ` Your move to ${nameOf(mistake)} was the first mistake.` : "";
  if (optimal) return "✓ Bob wins, in the fewest moves.";
  if (state === "bob_wins") return `Bob wins, but fewer moves would have done.${hint}`;
  if (state === "you_win") return `✕ You made a line, and Bob is sad.${hint}`;
  if (state === "draw") return `✕ A draw cheers nobody up.${hint}`;
  const isLost = options?.every((option) => option.moves_to_win === null);
  return `Bob took ${nameOf(bob[bob.length - 1])}.${isLost ? " He can no longer win." : ""}${hint || " Your move."}`;
}

/**
 * The board numbers both players' moves and the server only yours, so the words name the square.
 * @param {Square} square
 */
function refusalOf(square) {
  const isOnBoard = square.every((place) => place >= 1 && place <= 3);
  return `✕ That square, ${nameOf(square)}, is ${isOnBoard ? "taken" : "off the board"}.`;
}

export class Game {
  /** @type {Slot<Verdict>} */
  slot = new Slot(find("#board-problem", HTMLElement));
  /**
   * It lasts until the next move, or call for help.
   * @type {{square: Square, after: Square[], help: object} | undefined}
   */
  #refusal;
  /** Whether the server has failed to answer since its last reply. */
  #isCutOff = false;
  /**
   * A tap while it is cut off asks the server again, and becomes a move only if that answers.
   * @type {{square: Square, after: Square[]} | undefined}
   */
  #held;

  /** @param {Square} square */
  #refuse(square) {
    this.#refusal = { square, after: work.game.now.moves, help: work.help.now };
    announce();
  }

  /**
   * Keeps the moves before one that the server refuses.
   * @param {import("../common/api.js").Problem} problem
   */
  #onRefusal(problem) {
    const { moves } = work.game.now;
    const index = Number(problem.pointer?.match(/^\/moves\/(\d+)/)?.[1]);
    if (!moves[index]) return false;
    work.replay(moves.slice(0, index));
    this.#refuse(moves[index]);
    return true;
  }

  /**
   * Those of Bob's moves that are still certain while a reply is on its way.
   * @param {Square[]} order
   * @param {Square[]} moves
   */
  #knownReplies(order, moves) {
    const { last } = this.slot;
    const { preferences, moves: before } = Object(last?.call.body);
    if (!last || preferences !== order) return [];
    const changed = moves.findIndex((move, i) => String(move) !== String(before[i]));
    return last.reply.bob.slice(0, 1 + (changed < 0 ? moves.length : changed));
  }

  /**
   * @param {Square[]} order
   * @param {string} reveal
   * @returns {import("./tab.js").Screen & {verdict?: Verdict}}
   */
  show(order, reveal) {
    const you = work.game.now.moves;
    const verdict = this.slot.want({
      route: `cheerbob/check?reveal=${reveal}`,
      body: { preferences: order, moves: you },
      onRefusal: (problem) => this.#onRefusal(problem),
    });
    const bob = verdict?.bob ?? this.#knownReplies(order, you);
    const isOver = verdict && verdict.state !== "in_play";
    if (isOver || this.#refusal?.after !== you || this.#refusal.help !== work.help.now)
      this.#refusal = undefined;
    const refusal = this.#refusal;
    this.#isCutOff = !verdict && (this.#isCutOff || this.slot.hasFailed);
    const words = this.#isCutOff ? NO_REPLY : refusal && refusalOf(refusal.square);
    const mistake = verdict?.first_mistake ? you[verdict.first_mistake - 1] : undefined;
    /** @param {Square} square */
    const onSquare = (square) => {
      if (indexIn(you.slice(-1), square) === 0) return; // the second half of a double click
      if (this.#isCutOff) this.#held = { square, after: you };
      else if (indexIn([...bob, ...you], square) < 0) work.move([...you, square]);
      else this.#refuse(square);
    };
    if (verdict && !isOver && this.#held?.after === you) onSquare(this.#held.square);
    if (verdict || this.slot.hasFailed) this.#held = undefined;
    return {
      verdict,
      position: {
        order,
        bob,
        you,
        line: verdict?.line,
        hints: verdict?.options,
        fault: refusal?.square ?? mistake,
      },
      status: words ?? (verdict && wordsFor(verdict, mistake)),
      onSquare: isOver || you.length >= MAX_MOVES ? undefined : onSquare,
    };
  }
}
