// The digits that a walk writes, one for each step, around the current step.
import { clamp, counted, make } from "../common/dom.js";
import { cellAt } from "./grid.js";

/** @typedef {import("./painter.js").Scene} Scene */

const SHOWN = 48;

/**
 * @param {HTMLElement} tape
 * @param {Scene | undefined} scene
 */
export function showTape(tape, scene) {
  if (!scene?.walk) return tape.replaceChildren();
  const { grid, walk, step, mistake } = scene;
  const length = walk.rows.length;
  const first = clamp(step - SHOWN / 2, 0, Math.max(0, length - SHOWN));
  const end = Math.min(length, first + SHOWN);
  const digits = [];
  for (let i = first; i < end; i++) {
    const { row, col } = cellAt(walk, i);
    const kinds = { free: i < walk.free, now: i === step, ahead: i > step, mistake: i === mistake };
    const digit = make("span", grid[row][col]);
    for (const [kind, applies] of Object.entries(kinds)) digit.classList.toggle(kind, applies);
    digits.push(digit);
  }
  const more = (/** @type {number} */ count) =>
    count > 0 ? [make("span", `+${count}`, "more")] : [];
  tape.replaceChildren(...more(first), ...digits, ...more(length - end));
}

/** @param {Scene} scene */
export function describeStep({ grid, walk, step }) {
  if (!walk) return "";
  const { row, col } = cellAt(walk, step);
  const where = step === 0 ? "The start" : `Step ${step}, to row ${row + 1}, column ${col + 1},`;
  if (step < walk.free) return `${where} writes a leading 0, which is free.`;
  const after = walk.free ? `, after ${counted(walk.free, "free zero")}` : "";
  return `${where} writes digit ${step - walk.free + 1}: a ${grid[row][col]}${after}.`;
}
