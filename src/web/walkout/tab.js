// The Walk Out tab. Each view says what should be on screen, and this puts it there.
import { find, onButtons, write } from "../common/dom.js";
import * as sources from "./sources.js";
import { Player } from "../common/player.js";
import * as stage from "./stage.js";
import { walkout } from "../common/store.js";
import { isThin, showStrip } from "./strip.js";
import * as how from "./how.js";
import * as play from "./play.js";
import * as solve from "./solve.js";
import * as test from "./test.js";

/**
 * @typedef {object} Screen
 * @property {import("./painter.js").Scene} [scene]
 * @property {string} [status]
 * @property {boolean} [foldsThinGrid] Whether the grid is there to be read, and not worked on.
 * @property {import("../common/player.js").Replay} [replay]
 * @property {{path: string, onPath: (path: string) => void}} [walker]
 * @property {(cell: import("./grid.js").Cell, isFirst: boolean) => void} [onStroke]
 */

const VIEWS = { solve, how, test, play };

const section = find("#walkout", HTMLElement);
const status = find("#walk-status", HTMLElement);
const pad = find("#pad", HTMLElement);
const player = new Player(section);

const actions = ["U", "D", "L", "R", "back", "restart"];
onButtons(pad, Object.fromEntries(actions.map((action) => [action, () => stage.walk(action)])));

export function render() {
  sources.show();
  /** @type {Screen} */
  const screen = VIEWS[walkout.now.view].show(walkout.now);
  stage.show(screen);
  const { scene, foldsThinGrid } = screen;
  showStrip(foldsThinGrid && scene && isThin(scene.grid) ? scene : undefined);
  pad.hidden = !screen.walker;
  player.show(screen.replay, screen.status ?? "");
  write(status, screen.status ?? "");
}

/** @param {Blob} file */
export function readFile(file) {
  (walkout.now.view === "test" ? test.tester : sources.text).readFile(file);
}
