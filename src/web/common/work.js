// The parts of the state that each puzzle has, which of them are on screen, and so what Undo means.
import { navigate } from "./history.js";
import { bringStageIntoView } from "./sight.js";
import { Part, newId, piece } from "./store.js";

/** @typedef {import("./store.js").Way} Way */
/** @typedef {"solve" | "how" | "test" | "play"} View */

/**
 * Where the person is looking. None of this is undone.
 * @typedef {object} Look
 * @property {View} view
 * @property {string} mode What the picture does under Solve. In "play" and "order" it takes moves.
 * @property {string} asideId The test's case that "How it works" is about, or "" for none.
 * @property {boolean} hints Whether a game under Solve shows them.
 * @property {string} drawsOn The id of the puzzle for which Draw was last chosen.
 * @property {number} testKind
 * @property {string} testSeed
 * @property {string} difficulty
 * @property {string | null} seed Of the level; null is the daily one.
 * @property {string} edition Of the level. Only an old link asks for an old one.
 */

/**
 * What a grid and a list have in common.
 * @typedef {object} Puzzle
 * @property {string} id Names its games. Drawing on a grid keeps it.
 * @property {number} shown Which case is on screen.
 * @property {string} text What the box holds.
 * @property {string} source What the box held when it last agreed with the puzzle.
 * @property {string} unreadFile The name of a file that was to replace the puzzle, and has not.
 * @property {string} notes The server's warnings about the source.
 * @property {import("./problem.js").Complaint | null} refusal Of what was last handed in.
 * @property {number | null} step Of the replay; null is its end.
 * @property {number} frame Of "How it works".
 */

/** The `testKind` of the judge's tests, whose `testSeed` is their number. */
export const NAMED_TESTS = -1;

export const FIRST_EDITION = "1";
export const LATEST_EDITION = "2";

const MAX_REPLAYED = 200;
const NO_OUTPUT = { output: "", isHandedIn: false };

export function randomSeed() {
  return String(Math.floor(Math.random() * 1e6));
}

/** The date in UTC, so that everyone has the same level. */
export function today() {
  return new Date().toISOString().slice(0, 10);
}

/**
 * @param {string} text
 * @returns {Puzzle}
 */
export function freshPuzzle(text = "") {
  return {
    id: newId(),
    shown: 0,
    text,
    source: text,
    unreadFile: "",
    notes: "",
    refusal: null,
    step: null,
    frame: 0,
  };
}

/**
 * Whether the box holds something other than the puzzle.
 * @param {{text: string, source: string}} puzzle
 */
export function isUnread({ text, source }) {
  return text.trim() !== "" && text.trim() !== source.trim();
}

/**
 * @template {Puzzle} P
 * @template {{length: number, slice(from: number, to: number): Moves}} Moves
 */
export class Work {
  #noMoves;
  #claims = 0;
  /** @type {Part<Partial<Look>>} */
  #latest;
  #example;
  /** The daily level's date. It is stored only once that level is played, so it follows a reload. */
  #daily;
  /** @type {{askedAt: Moves | null, showsAnswer: boolean}} */
  #noHelp = { askedAt: null, showsAnswer: false };

  /**
   * @param {string} name
   * @param {P} example
   * @param {string} mode
   * @param {Moves} noMoves
   */
  constructor(name, example, mode, noMoves) {
    this.name = name;
    this.#noMoves = { moves: noMoves };
    /** @type {Part<Look>} */
    this.look = new Part(
      `${name} look`,
      /** @type {Look} */ ({
        view: "solve",
        mode,
        asideId: "",
        hints: true,
        drawsOn: "",
        testKind: NAMED_TESTS,
        testSeed: "1",
        difficulty: "easy",
        seed: null,
        edition: LATEST_EDITION,
      }),
    );
    this.#latest = new Part(`${name} latest`, {});
    /** The person's own puzzle. */
    this.own = new Part(`${name} own`, { ...example, id: "example" });
    this.#example = example;
    this.#daily = new Part(`${name} daily`, { date: today() });
  }

  /** What an entry of the browser's history holds: the view, and which test, case or level. */
  get place() {
    const { view, asideId, testKind, testSeed, difficulty, seed, edition } = this.look.now;
    return {
      view,
      asideId,
      ...((view === "test" || asideId) && { testKind, testSeed }),
      ...(view === "play" && { difficulty, seed, edition }),
    };
  }

  /**
   * Looks elsewhere, by choice.
   * @param {Partial<Look>} change
   */
  go(change) {
    navigate(this.look, change);
    this.notePlace();
  }

  /** A view opens on the test or level that was last chosen or worked on, wherever Back has been. */
  notePlace() {
    this.#latest.set(this.place);
  }

  /** @param {View} view */
  openView(view) {
    const { now } = this.look;
    if (view !== now.view || now.asideId) this.go({ ...this.#latest.now, view, asideId: "" });
  }

  /** The puzzle of "How it works": a test's case, each with its own step, or the person's own. */
  get subject() {
    const { asideId } = this.look.now;
    return asideId ? new Part(`${this.name} aside ${asideId}`, this.#example) : this.own;
  }

  /** What the program printed for the test on screen. Each test keeps its own. */
  get output() {
    const { testKind, testSeed } = this.look.now;
    return new Part(`${this.name} output ${testKind} ${testSeed}`, NO_OUTPUT);
  }

  get dailySeed() {
    return this.#daily.now.date;
  }

  get levelSeed() {
    return this.look.now.seed ?? this.dailySeed;
  }

  /** The query that makes the level. */
  get level() {
    const { difficulty, edition } = this.look.now;
    return new URLSearchParams({ difficulty, seed: this.levelSeed, edition });
  }

  /** The moves of the game on screen. Each level keeps its own, and so does each case. */
  get game() {
    const { view, mode } = this.look.now;
    const { id, shown } = this.own.now;
    const board = view === "play" ? this.level : `${id} ${shown} ${mode}`;
    return new Part(`${this.name} game ${board}`, this.#noMoves);
  }

  /** After which moves the player last asked for a hint. Undo does not make that unknown. */
  get help() {
    return new Part(`${this.name} help ${this.level}`, this.#noHelp);
  }

  get isPlaying() {
    const { view, mode } = this.look.now;
    return view === "play" || (view === "solve" && ["play", "order"].includes(mode));
  }

  /** @returns {Part<object>[]} */
  get partsInView() {
    const parts = {
      solve: this.isPlaying ? [this.own, this.game] : [this.own],
      how: [this.subject],
      test: [this.output],
      play: [this.game, this.help],
    };
    return [this.look, ...parts[this.look.now.view]];
  }

  /**
   * Only an edit ends the matter of a refusal, and of a file that was not read.
   * @param {Partial<P>} change
   * @param {object} [run]
   */
  editPuzzle(change, run) {
    this.own.edit({ refusal: null, unreadFile: "", ...change }, { run, inGame: this.isPlaying });
  }

  /**
   * Takes a new puzzle, which ends the picking of one.
   * @param {P} puzzle
   * @param {object} [run]
   */
  adopt(puzzle, run) {
    this.editPuzzle(puzzle, run);
    if (this.look.now.mode === "order") this.look.set({ mode: this.look.initial.mode });
    bringStageIntoView(this.name, this.isPlaying || this.look.now.view === "how");
  }

  /**
   * While the box or a file holds something else, says what the puzzle's answer belongs to.
   * @param {string} noun
   */
  staleness(noun) {
    const { now } = this.subject;
    const other = now.unreadFile ? "file" : isUnread(now) && "text";
    return other ? `of the ${noun} shown, not of your ${other}` : undefined;
  }

  /** For a request for a new puzzle: returns a test of whether a change or a request has followed. */
  claimPuzzle() {
    const claim = ++this.#claims;
    const [edit, { id }, within] = [this.own.next("undo"), this.own.now, piece];
    return () =>
      claim !== this.#claims ||
      edit !== this.own.next("undo") ||
      id !== this.own.now.id ||
      within !== piece;
  }

  /** @param {Moves} moves */
  move(moves) {
    if (moves.length + this.game.now.moves.length > 0) this.game.edit({ moves }, { inGame: true });
    if (this.look.now.view === "play" && this.look.now.seed === null) this.#daily.set({});
    this.notePlace();
  }

  /** @param {Moves} moves As if they had been played one by one, so that Undo takes back one. */
  replay(moves) {
    const first = Math.max(0, moves.length - MAX_REPLAYED);
    const length = moves.length - first + 1;
    this.game.rewrite(Array.from({ length }, (_, i) => ({ moves: moves.slice(0, first + i) })));
  }

  /**
   * Of the parts on screen, the one that changed last. In a game, what was done outside it stays.
   * @param {Way} way
   */
  partToTravel(way) {
    const age = (/** @type {Part<object>} */ part) => part.next(way)?.at ?? 0;
    return this.partsInView
      .filter((part) => (this.isPlaying ? part.next(way)?.inGame : part.next(way)))
      .sort((a, b) => age(b) - age(a))
      .at(0);
  }

  /** @param {Way} way */
  travel(way) {
    this.partToTravel(way)?.travel(way, this.isPlaying);
  }
}

/** @typedef {Work<Puzzle, any>} AnyWork */
