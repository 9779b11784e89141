// Bob's first view: his best game, his order picked on the board, or a game against him.
import { Slot } from "../common/api.js";
import { bestOf, indexIn, nameOf, sequence } from "./board.js";
import { Game } from "./game.js";
import { copyAnswer } from "../common/clipboard.js";
import { counted, find, onButtons, radios, write } from "../common/dom.js";
import { Report } from "../common/report.js";
import { puzzleOf, work } from "./state.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("./tab.js").Screen} Screen */

const MOVE_MS = 800;

const card = find("#moves-card", HTMLElement);
const hintsBox = find("#hints", HTMLInputElement);
const report = new Report(card, () => work.staleness("list"));
const game = new Game();
/** @type {Slot<import("./game.js").Solution>} */
const solver = new Slot(find("#board-problem", HTMLElement));

/** @type {{answer?: Square[], stale?: string}} What is on screen. */
let shownNow = {};

const checkMode = radios(find("#modes", HTMLElement), (mode) => work.look.set({ mode }));
hintsBox.addEventListener("change", () => work.look.set({ hints: hintsBox.checked }));
onButtons(card, {
  answer(button) {
    const lines = shownNow.answer?.map((square) => `${square.join(" ")}\n`);
    copyAnswer(button, lines?.join(""), shownNow.stale);
  },
});

/**
 * @param {string} title
 * @param {string} moves
 */
function showCard(title, moves) {
  write(find("h2 span", HTMLElement, card), title);
  write(find("#best-moves", HTMLElement), moves);
}

/** @returns {Screen & {answer?: Square[]}} */
function bestGame() {
  const { order, step: wanted } = work.own.now;
  const best = solver.want({ route: "cheerbob", body: { preferences: order } });
  const last = solver.last?.reply;
  showCard("Your best moves", sequence(last?.answer ?? []));
  report.show(solver.call, last?.timing);
  if (!best) return { position: { order }, stale: last && "of an earlier list" };

  const steps = best.bob.length + best.answer.length;
  const step = Math.min(wanted ?? steps, steps);
  const bob = best.bob.slice(0, Math.ceil(step / 2));
  const you = best.answer.slice(0, Math.floor(step / 2));
  const latest = (step % 2 ? bob : you).at(-1);
  const ending = step === steps ? ` and wins, after ${counted(you.length, "move")} of yours` : "";
  return {
    answer: best.answer,
    position: { order, bob, you, line: step === steps ? best.line : null },
    status: latest
      ? `${step % 2 ? "Bob takes" : "You take"} ${nameOf(latest)}${ending}.`
      : "Bob is about to open.",
    replay: {
      steps,
      step,
      msOf: () => MOVE_MS,
      onStep: (to) => work.own.set({ step: to < steps ? to : null }),
    },
  };
}

/** @returns {Screen} */
function pickOrder() {
  const draft = work.game.now.moves;
  showCard("Your best moves", "?");
  report.show(undefined, undefined);
  return {
    position: { order: draft },
    status: `Pick Bob's number ${draft.length + 1} of 9. Pick a square again to take it back.`,
    onSquare(square) {
      const index = indexIn(draft, square);
      const picked = index < 0 ? [...draft, square] : draft.toSpliced(index, 1);
      if (picked.length === 9) work.adopt(puzzleOf(picked));
      else work.move(picked);
    },
  };
}

function playHim() {
  const screen = game.show(work.own.now.order, work.look.now.hints ? "hint" : "none");
  const options = screen.verdict?.options;
  const best = bestOf(options ?? []).map((square) => square.join(","));
  showCard("Your best move now", options ? best.join(" or ") || "none" : "?");
  report.show(game.slot.call, game.slot.last?.reply.timing);
  return screen;
}

/** @returns {Screen} */
export function show() {
  const { mode, hints } = work.look.now;
  /** @type {ReturnType<typeof bestGame>} */
  const screen = mode === "order" ? pickOrder() : mode === "play" ? playHim() : bestGame();
  const stale = screen.stale ?? work.staleness("list");
  shownNow = { answer: screen.answer, stale };
  checkMode(mode);
  hintsBox.checked = hints;
  find("[value=answer]", HTMLElement, card).hidden = mode !== "best";
  write(find("h2 small", HTMLElement, card), stale ?? "row, column");
  return { ...screen, stale };
}
