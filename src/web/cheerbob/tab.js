// The Cheer Up Bob tab. Each view says what should be on screen, and this puts it there.
import { Slot } from "../common/api.js";
import { Board } from "./board.js";
import * as how from "./how.js";
import * as play from "./play.js";
import * as solve from "./solve.js";
import * as test from "./test.js";
import { find, onButtons, remembering, write } from "../common/dom.js";
import { Player } from "../common/player.js";
import { cheerbob, randomSeed, withOrder } from "../common/store.js";
import { TextSource } from "../common/text-source.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{preferences: Square[], results?: unknown[], warnings?: string[]}} Read */

/**
 * @typedef {object} Screen
 * @property {import("./board.js").Position} position
 * @property {string} [status]
 * @property {boolean} [showsTheirGame] Whether a program's game stands beside the position.
 * @property {import("../common/player.js").Replay} [replay]
 * @property {(square: Square) => void} [onSquare]
 * @property {{takeBack: () => void, restart: () => void}} [game]
 */

const VIEWS = { solve, how, test, play };

const section = find("#cheerbob", HTMLElement);
const controls = find("#game-controls", HTMLElement);
const board = new Board(find("#board", HTMLElement));
const player = new Player(section);
/** @type {Slot<Read>} */
const shuffler = new Slot(find("#shuffle-problem", HTMLElement));

/** @type {Screen} */
let screen = { position: { order: [] } };

/**
 * @param {Square[]} order
 * @param {string} [typed]
 */
function adopt(order, typed) {
  cheerbob.edit(withOrder(order, typed));
  find("#board", HTMLElement).scrollIntoView({ block: "nearest" });
  return order;
}

const text = new TextSource(
  find("#order-form", HTMLFormElement),
  cheerbob,
  "cheerbob?with_preferences=true",
  (/** @type {Read} */ reply) =>
    reply.results
      ? "This is a batch, and the page takes one list."
      : adopt(reply.preferences, cheerbob.now.text),
);

board.onSquare((square) => screen.onSquare?.(square));
onButtons(controls, { back: () => screen.game?.takeBack(), restart: () => screen.game?.restart() });
onButtons(section, {
  shuffle: () =>
    shuffler.send({
      route: `cheerbob/generate?seed=${randomSeed()}`,
      onReply: ({ preferences }) => adopt(preferences),
    }),
});

const dropShuffleOnChange = remembering(
  (/** @type {Square[]} */ order) => order && shuffler.clear(),
);

export function render() {
  const state = cheerbob.now;
  dropShuffleOnChange(state.order);
  text.show(state.order);
  screen = VIEWS[state.view].show(state, text.isAhead);
  board.show({ ...screen.position, locked: !screen.onSquare });
  find("#their-game", HTMLElement).hidden = !screen.showsTheirGame;
  controls.hidden = !screen.game;
  player.show(screen.replay, screen.status ?? "");
  write(find("#game-status", HTMLElement), screen.status ?? "");
}

/** @param {Blob} file */
export function readFile(file) {
  (cheerbob.now.view === "test" ? test.tester : text).readFile(file);
}
