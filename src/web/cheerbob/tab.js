// The Cheer Up Bob tab. Each view says what should be on screen, and this puts it there.
import { Slot } from "../common/api.js";
import { find, onButtons, write } from "../common/dom.js";
import { Player } from "../common/player.js";
import { TextSource } from "../common/text-source.js";
import { randomSeed } from "../common/work.js";
import { Board } from "./board.js";
import * as how from "./how.js";
import * as play from "./play.js";
import * as solve from "./solve.js";
import { puzzleOf, work } from "./state.js";
import * as test from "./test.js";

export { format, work } from "./state.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{preferences: Square[], results?: unknown[], warnings?: string[]}} Read */

/**
 * @typedef {object} Screen
 * @property {import("./board.js").Position} position
 * @property {string} [status]
 * @property {string} [stale] What the answer belongs to, if not to what is on screen.
 * @property {boolean} [showsTheirGame] Whether a program's game stands beside the position.
 * @property {import("../common/player.js").Replay} [replay]
 * @property {(square: Square) => void} [onSquare]
 */

const VIEWS = { solve, how, test, play };

const section = find("#cheerbob", HTMLElement);
const controls = find("#game-controls", HTMLElement);
const board = new Board(find("#board", HTMLElement));
const player = new Player(section);
/** @type {Slot<Read>} */
const shuffler = new Slot(find("#shuffle-problem", HTMLElement));
const text = new TextSource(find("#order-form", HTMLFormElement), work, {
  route: "cheerbob?with_preferences=true",
  member: "order",
  puzzleOf: (/** @type {Read} */ { results, preferences }) =>
    results ? "This is a batch, and the page takes one list." : puzzleOf(preferences),
});

/** @type {Screen} */
let screen = { position: { order: [] } };

const takeBack = () => work.move(work.game.now.moves.slice(0, -1));

board.onSquare((square) => screen.onSquare?.(square));
onButtons(controls, {
  back: takeBack,
  restart: () => work.move([]),
});
onButtons(section, {
  shuffle: () =>
    shuffler.send({
      route: `cheerbob/generate?seed=${randomSeed()}`,
      isMoot: work.claimPuzzle(),
      onReply: ({ preferences }) => work.adopt(puzzleOf(preferences)),
    }),
});

export function render() {
  const { view, mode } = work.look.now;
  text.show();
  screen = VIEWS[view].show();
  board.show({ ...screen.position, locked: !screen.onSquare });
  section.classList.toggle("stale", Boolean(screen.stale));
  find("#their-game", HTMLElement).hidden = !screen.showsTheirGame;
  controls.hidden = view !== "play" && !(view === "solve" && mode === "play");
  player.show(screen.replay, screen.status ?? "");
  write(find("#game-status", HTMLElement), screen.status ?? "");
}

/**
 * Returns whether the view takes this key.
 * @param {string} key
 */
export function onKey(key) {
  if (work.look.now.view === "how") return player.onKey(key);
  if (work.isPlaying && key === "Backspace") takeBack();
  return work.isPlaying && (key === "Backspace" || board.onKey(key));
}

/** @param {File} file */
export function readFile(file) {
  (work.look.now.view === "test" ? test.tester : text).readFile(file);
}
