// Two numbers, one above the other, cut to the place where they first differ.
import { counted, make } from "../common/dom.js";

const BEFORE = 12;
const AFTER = 7;

/**
 * @param {string} label
 * @param {string} number
 * @param {number} place Of the difference, from 0.
 */
function row(label, number, place) {
  const [first, end] = [Math.max(0, place - BEFORE), place + 1 + AFTER];
  const digits = make("code", `${first > 0 ? "…" : ""}${number.slice(first, place)}`);
  digits.append(make("mark", number[place] ?? " "), number.slice(place + 1, end));
  if (end < number.length) digits.append("…");
  const length = /^\d+$/.test(number) ? counted(number.length, "digit") : number ? "" : "empty";
  return [make("span", label), digits, make("small", length)];
}

/**
 * @param {HTMLElement} element
 * @param {string} expected
 * @param {string | undefined} got Nothing if the program printed no line for the case.
 */
export function showDifference(element, expected, got) {
  let place = 0;
  while (place < expected.length && expected[place] === got?.[place]) place++;
  element.replaceChildren(...row("Right", expected, place));
  if (got === undefined) element.append(make("span", "Yours"), make("small", "no line"));
  else element.append(...row("Yours", got, place));
  if (/^[01]+$/.test(got ?? ""))
    element.append(make("p", `They first differ at digit ${place + 1}.`));
}
