// The Walk Out tab. Each view says what should be on screen, and this puts it there.
import { find, onButtons, write } from "../common/dom.js";
import { Player } from "../common/player.js";
import * as how from "./how.js";
import * as play from "./play.js";
import * as solve from "./solve.js";
import * as sources from "./sources.js";
import * as stage from "./stage.js";
import { work } from "./state.js";
import { isThin, showStrip } from "./strip.js";
import * as test from "./test.js";

export { format, work } from "./state.js";

/**
 * @typedef {object} Screen
 * @property {import("./painter.js").Scene} [scene]
 * @property {string} [status]
 * @property {string} [stale] What the answer belongs to, if not to what is on screen.
 * @property {boolean} [foldsThinGrid] Whether the grid is there to be read, and not worked on.
 * @property {import("../common/player.js").Replay} [replay]
 * @property {{path: string}} [walker]
 * @property {(cell: import("./grid.js").Cell, isFirst: boolean) => void} [onStroke]
 */

const VIEWS = { solve, how, test, play };
/** @type {Record<string, string | undefined>} */
const WALKING_KEYS = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  Backspace: "back",
};

const section = find("#walkout", HTMLElement);
const status = find("#walk-status", HTMLElement);
const pad = find("#pad", HTMLElement);
const player = new Player(section);

/** @type {Screen} */
let screen = {};

const actions = ["U", "D", "L", "R", "back", "restart"];
onButtons(pad, Object.fromEntries(actions.map((action) => [action, () => stage.walk(action)])));

export function render() {
  sources.show();
  screen = VIEWS[work.look.now.view].show();
  stage.show(screen);
  const { scene, foldsThinGrid } = screen;
  showStrip(foldsThinGrid && scene && isThin(scene.grid) ? scene : undefined);
  section.classList.toggle("stale", Boolean(screen.stale));
  pad.hidden = !work.isPlaying;
  player.show(screen.replay, screen.status ?? "");
  write(status, screen.status ?? "");
}

/**
 * Returns whether the view takes this key.
 * @param {string} key
 */
export function onKey(key) {
  if (work.look.now.view === "how") return player.onKey(key);
  const action = WALKING_KEYS[key];
  if (!action || !work.isPlaying) return false;
  stage.walk(action);
  return true;
}

/**
 * Says which of several cases a link holds.
 * @param {boolean} isBrief
 */
export function aboutLink(isBrief) {
  const { grids, shown } = work.subject.now;
  if (grids.length < 2 || work.look.now.view === "test") return "";
  return isBrief
    ? `The link has only case ${shown + 1}, as all ${grids.length} would be too long.`
    : `The link has all ${grids.length} cases.`;
}

/** @param {File} file */
export function readFile(file) {
  (work.look.now.view === "test" ? test.tester : sources.text).readFile(file);
}
