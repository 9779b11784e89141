// The digits that a walk writes, one for each step, around the current step.
import { clamp, counted, find, make } from "./dom.js";
import { cellAt } from "./grid.js";

const SHOWN = 48;

const tape = find("#tape", HTMLElement);
const caption = find("#step-caption", HTMLElement);

/**
 * Shows the scene's digits, and returns the words that go with the current one.
 * @param {import("./painter.js").Scene} scene
 */
export function showTape({ grid, walk, step, mistake }) {
  if (!walk) {
    tape.textContent = caption.textContent = "";
    return "";
  }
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

  const { row, col } = cellAt(walk, step);
  const where = step === 0 ? "The start" : `Step ${step}, to row ${row + 1}, column ${col + 1},`;
  const what =
    step < walk.free
      ? "a leading 0, which is free"
      : `digit ${step - walk.free + 1}: a ${grid[row][col]}`;
  const words = `${where} writes ${what}.`;
  caption.textContent = walk.free
    ? `${words} Dashed: ${counted(walk.free, "free leading zero")}.`
    : words;
  return words;
}
