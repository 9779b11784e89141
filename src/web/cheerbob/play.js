// "Play" for Bob. The server is asked for no more than the player has asked for.
import { Slot } from "../common/api.js";
import { sequence } from "./board.js";
import { Game } from "./game.js";
import { find } from "../common/dom.js";
import { Level } from "../common/level.js";
import { cheerbob } from "../common/store.js";

const level = new Level(find("#cheerbob", HTMLElement), cheerbob, {
  levelMoves: [],
  refusal: null,
});
const game = new Game("levelMoves");
/** @type {Slot<{preferences: import("./board.js").Square[]}>} */
const generator = new Slot(find("#board-problem", HTMLElement));

/**
 * @param {import("../common/store.js").Bob} state
 * @returns {import("./tab.js").Screen}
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
