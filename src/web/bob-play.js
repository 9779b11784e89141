// "Play" for Bob. The server is asked for no more than the player has asked for.
import { Slot } from "./api.js";
import { sequence } from "./board.js";
import { Game } from "./bob-game.js";
import { find } from "./dom.js";
import { Level } from "./level.js";
import { cheerbob } from "./store.js";

const level = new Level(find("#cheerbob", HTMLElement), cheerbob, {
  levelMoves: [],
  refusal: null,
});
const game = new Game("levelMoves");
/** @type {Slot<{preferences: import("./board.js").Square[]}>} */
const generator = new Slot(find("#board-problem", HTMLElement));

/**
 * @param {import("./store.js").Bob} state
 * @returns {import("./cheerbob.js").Screen}
 */
export function show({ reveal }) {
  const order = generator.want({ route: `cheerbob/generate?${level.show()}` })?.preferences;
  if (!order) return { position: { order: [] } };
  const screen = game.show(order, reveal);
  const answer = screen.verdict?.answer;
  const status = answer
    ? `${screen.status} From the start, the best game is ${sequence(answer)}.`
    : screen.status;
  return { ...screen, status };
}
