// "Play" for Bob. The server is asked for no more than the player has asked for.
import { Slot } from "../common/api.js";
import { find } from "../common/dom.js";
import { Level } from "../common/level.js";
import { sequence } from "./board.js";
import { Game } from "./game.js";
import { format, work } from "./state.js";

const level = new Level({ work, format });
const game = new Game();
/** @type {Slot<{preferences: import("./board.js").Square[]}>} */
const generator = new Slot(find("#board-problem", HTMLElement));

/** @returns {import("./tab.js").Screen} */
export function show() {
  const order = generator.want({ route: level.show() })?.preferences;
  if (!order) return { position: { order: [] } };
  const { askedAt, showsAnswer } = work.help.now;
  const isAsked = askedAt && sequence(askedAt) === sequence(work.game.now.moves);
  const screen = game.show(order, showsAnswer ? "all" : isAsked ? "hint" : "none");
  const answer = screen.verdict?.answer;
  const status = answer
    ? `${screen.status} From the start, the best game is ${sequence(answer)}.`
    : screen.status;
  return { ...screen, status };
}
