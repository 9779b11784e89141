// The Cheer Up Bob tab: its state, and what each control does to that.
import { Channel, randomSeed } from "./api.js";
import { indexIn, onSquare, showBoard } from "./board.js";
import { counted, find, onSubmit, radios } from "./dom.js";
import { linkTo, stateChanged, stepOf } from "./link.js";
import { Player } from "./player.js";
import { showProblem, showProblemIn } from "./problem.js";
import { Report } from "./report.js";

/** @typedef {import("./api.js").Problem} Problem */
/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("./api.js").Timed & {answer: Square[], bob: Square[], line: Square[] | null}} Game */
/** @typedef {Game & {state: string, optimal: boolean, options: import("./board.js").Position["hints"]}} Verdict */

const EXAMPLE = "12-33-31-11-22-23-32-21-13";

const section = find("#cheerbob", HTMLElement);
const status = find("#game-status", HTMLElement);
const bestMoves = find("#best-moves", HTMLElement);
const hints = find("#hints", HTMLInputElement);
const boardProblem = find("#board-problem", HTMLElement);
const form = find("#order-form", HTMLFormElement);
const area = find("textarea", HTMLTextAreaElement, form);
const orderProblem = find("#order-problem", HTMLElement);

let order = readSquares(EXAMPLE);
/** @type {Square[]} The list being clicked together. */
let draft = [];
/** @type {Square[]} */
let ownMoves = [];
/** @type {import("./board.js").Position} */
let position = { order };
/** @type {Game | undefined} */
let best;

const channel = new Channel();
const listChannel = new Channel(); // a new list arrives whatever the board does meanwhile
const report = new Report(section, () => linkTo(save), refresh);
const player = new Player(section, 800, showReplay);
const mode = radios("mode", () => {
  draft = [];
  refresh();
});

/**
 * Pairs of digits, whatever stands between them.
 * @param {string} text
 * @returns {Square[]}
 */
function readSquares(text) {
  return [...text.matchAll(/(\d)\D*(\d)/g)].map(([, row, col]) => [Number(row), Number(col)]);
}

/**
 * @param {Square[]} bob
 * @param {Square[]} you
 */
function inTurn(bob, you) {
  return bob.flatMap((square, i) => [square, ...you.slice(i, i + 1)]);
}

/** @param {Game} game */
function showAnswer({ answer, timing }) {
  report.showTiming(timing);
  const wouldSpoil = mode.get() === "play" && !hints.checked;
  bestMoves.textContent = wouldSpoil ? "?" : answer.map((square) => square.join(",")).join(" → ");
}

function showReplay() {
  if (!best) return;
  const all = inTurn(best.bob, best.answer);
  const moves = all.slice(0, player.step);
  const last = moves.at(-1);
  const isOver = moves.length === all.length;
  showBoard({ order, moves, line: isOver ? best.line : null, locked: true });
  const who = moves.length % 2 ? "Bob takes" : "You take";
  const ending = isOver ? ` and wins, after ${counted(best.answer.length, "move")} of yours` : "";
  status.textContent = last
    ? `${who} row ${last[0]}, column ${last[1]}${ending}.`
    : "Bob is about to open.";
  player.describe(status.textContent);
  stateChanged();
}

/**
 * @param {Verdict} verdict
 * @param {Square} [fault]
 */
function showVerdict(verdict, fault) {
  showAnswer(verdict);
  const locked = verdict.state !== "in_play";
  position = {
    order,
    moves: inTurn(verdict.bob, ownMoves),
    line: verdict.line,
    hints: hints.checked ? verdict.options : [],
    locked,
    fault,
  };
  showBoard(position);
  const [row, col] = verdict.bob[verdict.bob.length - 1];
  /** @type {Record<string, string>} */
  const words = {
    in_play: `Bob took row ${row}, column ${col}. Your move.`,
    bob_wins: verdict.optimal
      ? "✓ Bob wins, in the fewest moves."
      : `Bob wins, but ${verdict.answer.length} moves would have done.`,
    you_win: "✕ You made a line, and Bob is sad.",
    draw: "✕ A draw cheers nobody up.",
  };
  status.textContent = words[verdict.state];
}

/**
 * Sends a game with these moves, and keeps only those that the server accepts.
 * @param {Square[]} moves
 * @param {{problem: Problem, fault: Square}} [refusal] Of the move after these, to show with them.
 */
function play(moves, refusal) {
  position.locked = true; // until Bob has replied
  report.request = { route: "cheerbob/check", body: { preferences: order, moves } };
  channel.call(
    report.request.route,
    report.request.body,
    (/** @type {Verdict} */ verdict) => {
      ownMoves = moves;
      showProblem(boardProblem, refusal?.problem ?? null);
      showVerdict(verdict, refusal?.fault);
      stateChanged();
    },
    (problem) => {
      const index = Number(problem.pointer?.match(/^\/moves\/(\d+)/)?.[1]);
      const detail = problem.detail.replace(`At ${problem.pointer}: `, ""); // the board shows where
      if (moves[index]) play(moves.slice(0, index), { problem: { detail }, fault: moves[index] });
      else showFailure(problem);
    },
  );
}

/** The list as it was typed, two words at a time, whatever stands between them. */
function typedEntries() {
  return [...area.value.matchAll(/([^\s,;()[\]]+)(?:[\s,;]+([^\s,;()[\]]+))?/g)];
}

/** @param {Problem} problem */
function showFailure(problem) {
  if (!problem.pointer?.startsWith("/preferences")) {
    status.textContent = bestMoves.textContent = "";
    return report.showProblem(problem);
  }
  const entry = typedEntries()[Number(problem.pointer.split("/")[2])];
  const start = entry?.index ?? 0;
  showProblemIn(
    orderProblem,
    problem,
    area,
    entry && { text: area.value, start, end: start + entry[0].length },
  );
}

/** @param {number} [step] Where a replay should stand. */
function refresh(step) {
  area.value = order.map((square) => square.join(" ")).join(", ");
  find("#game-controls", HTMLElement).hidden = mode.get() !== "play";
  showProblem(boardProblem, null);
  showProblem(orderProblem, null);
  player.load(0);
  channel.cancel();
  position = { order };
  if (mode.get() === "order") {
    showBoard({ order: draft });
    bestMoves.textContent = "?";
    status.textContent = `Pick Bob's number ${draft.length + 1} of 9. Pick a square again to take it back.`;
    return;
  }
  showBoard(position);
  if (mode.get() === "play") return play(ownMoves);
  report.request = { route: "cheerbob", body: { preferences: order } };
  channel.call(
    report.request.route,
    report.request.body,
    (/** @type {Game} */ game) => {
      best = game;
      showAnswer(game);
      player.load(game.bob.length + game.answer.length, step);
      showReplay();
    },
    showFailure,
  );
}

/** @param {Square[]} squares */
function setOrder(squares) {
  order = squares;
  ownMoves = [];
  if (mode.get() === "order") mode.set("best");
  refresh();
}

onSquare((square) => {
  if (mode.get() === "play" && !position.locked) play([...ownMoves, square]);
  if (mode.get() !== "order") return;
  const index = indexIn(draft, square);
  if (index < 0) draft.push(square);
  else draft.splice(index, 1);
  if (draft.length === 9) setOrder(draft);
  else refresh();
});

onSubmit(form, () => {
  const preferences = typedEntries().map(([, row, col = ""]) => `${row} ${col}`);
  const accept = () => setOrder(readSquares(preferences.join(" ").replace(/[.e][\d+-]*/gi, "")));
  listChannel.call("cheerbob", { preferences }, accept, showFailure);
});

find("#shuffle", HTMLElement).addEventListener("click", () => {
  const accept = (/** @type {{preferences: Square[]}} */ reply) => setOrder(reply.preferences);
  listChannel.call(`cheerbob/generate?seed=${randomSeed()}`, undefined, accept, showFailure);
});
find("#take-back", HTMLElement).addEventListener("click", () => play(ownMoves.slice(0, -1)));
find("#new-game", HTMLElement).addEventListener("click", () => play([]));
hints.addEventListener("change", () => play(ownMoves));

export function save() {
  const write = (/** @type {Square[]} */ squares) =>
    squares.map((square) => square.join("")).join("-");
  const state = new URLSearchParams({ puzzle: "cheerbob", order: write(order) });
  if (mode.get() === "play") state.set("moves", write(ownMoves));
  else if (mode.get() === "best") state.set("step", String(player.step));
  if (!hints.checked) state.set("hints", "off");
  return state;
}

/** @param {URLSearchParams} state */
export function restore(state) {
  order = readSquares(state.get("order") ?? EXAMPLE);
  ownMoves = readSquares(state.get("moves") ?? "");
  mode.set(state.has("moves") ? "play" : "best");
  hints.checked = state.get("hints") !== "off";
  listChannel.cancel();
  refresh(stepOf(state));
}
