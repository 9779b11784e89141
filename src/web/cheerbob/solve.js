// Bob's first view: his best game, his order picked on the board, or a game against him.
import { Slot } from "../common/api.js";
import { bestOf, indexIn, nameOf, sequence } from "./board.js";
import { Game } from "./game.js";
import { copy } from "../common/clipboard.js";
import { counted, find, onButtons, radios, write } from "../common/dom.js";
import { Report } from "../common/report.js";
import { cheerbob, withOrder } from "../common/store.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("./tab.js").Screen} Screen */
/** @typedef {import("../common/store.js").Bob} Bob */

const card = find("#moves-card", HTMLElement);
const hintsBox = find("#hints", HTMLInputElement);
const report = new Report(card);
const game = new Game("moves");
/** @type {Slot<import("./game.js").Solution>} */
const solver = new Slot(find("#board-problem", HTMLElement));

/** @type {Square[] | undefined} */
let answer;

const checkMode = radios(find("#modes", HTMLElement), (mode) =>
  cheerbob.set({ mode, refusal: null }),
);
hintsBox.addEventListener("change", () => cheerbob.set({ hints: hintsBox.checked }));
onButtons(card, {
  answer: (button) => copy(button, answer?.map((square) => `${square.join(" ")}\n`).join("")),
});

/**
 * @param {string} title
 * @param {string} moves
 * @param {string} [stale] What they belong to, if not to what the user last asked about.
 */
function showCard(title, moves, stale) {
  write(find("h2 span", HTMLElement, card), title);
  write(find("h2 small", HTMLElement, card), stale ?? "row, column");
  write(find("#best-moves", HTMLElement), moves);
  card.classList.toggle("stale", Boolean(stale));
}

/**
 * @param {Bob} state
 * @param {string} [stale]
 * @returns {Screen}
 */
function bestGame({ order, step: wanted }, stale) {
  const best = solver.want({ route: "cheerbob", body: { preferences: order } });
  const last = solver.last?.reply;
  answer = best?.answer;
  showCard(
    "Your best moves",
    sequence(last?.answer ?? []),
    best || !last ? stale : "of an earlier list",
  );
  report.show(solver.call, last?.timing);
  if (!best) return { position: { order } };

  const steps = best.bob.length + best.answer.length;
  const step = Math.min(wanted ?? steps, steps);
  const bob = best.bob.slice(0, Math.ceil(step / 2));
  const you = best.answer.slice(0, Math.floor(step / 2));
  const latest = (step % 2 ? bob : you).at(-1);
  const ending = step === steps ? ` and wins, after ${counted(you.length, "move")} of yours` : "";
  return {
    position: { order, bob, you, line: step === steps ? best.line : null },
    status: latest
      ? `${step % 2 ? "Bob takes" : "You take"} ${nameOf(latest)}${ending}.`
      : "Bob is about to open.",
    replay: {
      steps,
      step,
      stepMs: 800,
      onStep: (to) => cheerbob.set({ step: to < steps ? to : null }),
    },
  };
}

/**
 * @param {Bob} state
 * @returns {Screen}
 */
function pickOrder({ draft }) {
  showCard("Your best moves", "?");
  report.show(undefined, undefined);
  return {
    position: { order: draft },
    status: `Pick Bob's number ${draft.length + 1} of 9. Pick a square again to take it back.`,
    onSquare(square) {
      const index = indexIn(draft, square);
      const picked = index < 0 ? [...draft, square] : draft.toSpliced(index, 1);
      cheerbob.edit(picked.length === 9 ? withOrder(picked) : { draft: picked });
    },
  };
}

/**
 * @param {Bob} state
 * @param {string} [stale]
 */
function playHim({ order, hints }, stale) {
  const screen = game.show(order, hints ? "hint" : "none");
  const options = screen.verdict?.options;
  const best = bestOf(options ?? []).map((square) => square.join(","));
  showCard("Your best move now", options ? best.join(" or ") || "none" : "?", stale);
  report.show(game.slot.call, game.slot.last?.reply.timing);
  return screen;
}

/**
 * @param {Bob} state
 * @param {boolean} isTextAhead
 * @returns {Screen}
 */
export function show(state, isTextAhead) {
  const stale = isTextAhead ? "of the list shown, not of your text" : undefined;
  checkMode(state.mode);
  hintsBox.checked = state.hints;
  find("[value=answer]", HTMLElement, card).hidden = state.mode !== "best";
  if (state.mode === "order") return pickOrder(state);
  return (state.mode === "play" ? playHim : bestGame)(state, stale);
}
