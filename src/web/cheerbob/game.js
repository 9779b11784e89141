// A game against Bob. A move or a take-back counts at once, however late his reply comes.
import { Slot } from "../common/api.js";
import { indexIn, nameOf } from "./board.js";
import { find } from "../common/dom.js";
import { wordsOf } from "../common/problem.js";
import { cheerbob } from "../common/store.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("../common/api.js").Timed & {answer: Square[], bob: Square[], line: Square[] | null}} Solution */
/** @typedef {import("./board.js").Hint} Hint */
/** @typedef {Omit<Solution, "answer"> & {answer?: Square[], state: string, optimal: boolean, options?: Hint[]}} Verdict */

/** @param {Verdict} verdict */
function wordsFor({ state, optimal, bob, options }) {
  if (optimal) return "✓ Bob wins, in the fewest moves.";
  if (state === "bob_wins") return "Bob wins, but fewer moves would have done.";
  if (state === "you_win") return "✕ You made a line, and Bob is sad.";
  if (state === "draw") return "✕ A draw cheers nobody up.";
  const isLost = options?.every((option) => option.moves_to_win === null);
  return `Bob took ${nameOf(bob[bob.length - 1])}. ${isLost ? "He can no longer win: take a move back." : "Your move."}`;
}

export class Game {
  #key;
  /** @type {Slot<Verdict>} */
  slot = new Slot(find("#board-problem", HTMLElement));

  /** @param {"moves" | "levelMoves"} key Where the state has the player's moves. */
  constructor(key) {
    this.#key = key;
  }

  /**
   * @param {Square[]} moves
   * @param {"set" | "edit"} [how]
   */
  #setMoves(moves, how = "set") {
    const { reveal } = cheerbob.now;
    const spent = this.#key === "levelMoves" && reveal === "hint"; // a hint is for one move
    cheerbob[how]({ [this.#key]: moves, refusal: null, reveal: spent ? "none" : reveal });
  }

  /**
   * Keeps the moves before one that the server refuses.
   * @param {import("../common/api.js").Problem} problem
   */
  #onProblem(problem) {
    const moves = cheerbob.now[this.#key];
    const index = Number(problem.pointer?.match(/^\/moves\/(\d+)/)?.[1]);
    if (!moves[index]) return false;
    this.#setMoves(moves.slice(0, index));
    cheerbob.set({ refusal: { square: moves[index], why: wordsOf(problem) } });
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
    const changed = moves.findIndex((move, i) => move !== before[i]);
    return last.reply.bob.slice(0, 1 + (changed < 0 ? moves.length : changed));
  }

  /**
   * @param {Square[]} order
   * @param {string} reveal
   * @returns {import("./tab.js").Screen & {verdict?: Verdict}}
   */
  show(order, reveal) {
    const { [this.#key]: you, refusal } = cheerbob.now;
    const verdict = this.slot.want({
      route: `cheerbob/check?reveal=${reveal}`,
      body: { preferences: order, moves: you },
      onProblem: (problem) => this.#onProblem(problem),
    });
    const bob = verdict?.bob ?? this.#knownReplies(order, you);
    /** @param {Square} square */
    const onSquare = (square) => {
      if (indexIn([...bob, ...you], square) < 0) this.#setMoves([...you, square]);
      else cheerbob.set({ refusal: { square, why: "That square is taken." } });
    };
    return {
      verdict,
      position: {
        order,
        bob,
        you,
        line: verdict?.line,
        hints: verdict?.options,
        fault: refusal?.square,
      },
      status: refusal ? `✕ ${refusal.why}` : verdict && wordsFor(verdict),
      onSquare: !verdict || verdict.state === "in_play" ? onSquare : undefined,
      game: {
        takeBack: () => this.#setMoves(you.slice(0, -1)),
        restart: () => this.#setMoves([], "edit"),
      },
    };
  }
}
