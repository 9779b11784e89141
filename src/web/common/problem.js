// Shows the server's problems, at the place that they name.
import { make, remembering } from "./dom.js";

/** @typedef {import("./api.js").Problem} Problem */
/** @typedef {{text: string, start: number, end: number}} Place */

/**
 * A problem as the page shows it.
 * @typedef {object} Complaint
 * @property {string} words
 * @property {string[]} [quote] What comes before the place, the place, and what follows.
 */

const CONTEXT = 24;

/** @param {Place} place */
function quote({ text, start, end: wholeEnd }) {
  const end = Math.min(wholeEnd, start + CONTEXT);
  const before = text.slice(Math.max(0, start - CONTEXT), start).replace(/.*\n/s, "");
  const after = text.slice(end, end + CONTEXT).split("\n")[0];
  return [before, text.slice(start, end).trim() || " ", after];
}

/** @param {Place} place */
function lineOf({ text, start }) {
  return text.slice(0, start).split("\n").length;
}

/**
 * The page shows where a problem is, so the server's JSON pointer is left out.
 * @param {Problem} problem
 * @param {Place} [place]
 * @returns {Complaint}
 */
export function complaintOf({ detail, pointer, line }, place) {
  const words = detail.replace(`At ${pointer}: `, "");
  if (!place) return { words };
  return { words: line ? words : `Line ${lineOf(place)}: ${words}`, quote: quote(place) };
}

export class ProblemBox {
  element = make("div", "", "problem");

  /** @param {Element} parent */
  constructor(parent) {
    Object.assign(this.element, { hidden: true, role: "alert" });
    parent.append(this.element);
  }

  show = remembering((/** @type {Complaint | null} */ complaint) => {
    this.element.hidden = !complaint;
    this.element.replaceChildren(complaint?.words ?? "");
    if (!complaint?.quote) return;
    const [before, place, after] = complaint.quote;
    this.element.appendChild(make("pre")).append(before, make("mark", place), after);
  });
}

/**
 * Selects a place in a text area that does not wrap, and scrolls it to the middle.
 * @param {HTMLTextAreaElement} area
 * @param {Place} place
 */
export function pointAt(area, place) {
  const lineHeight = parseFloat(getComputedStyle(area).lineHeight);
  area.setSelectionRange(place.start, place.end);
  area.focus({ preventScroll: true });
  area.scrollTop = lineOf(place) * lineHeight - area.clientHeight / 2;
}

/**
 * @param {string} text What was sent, with \n for line breaks.
 * @param {Problem} problem
 * @returns {Place | undefined}
 */
export function placeOf(text, { line, column, pointer }) {
  if (!line || !column) return pointer ? placeOfPointer(text, pointer) : undefined;
  const lines = text.split("\n", line);
  const characters = [...(lines.pop() ?? "")];
  const start = [...lines, characters.slice(0, column - 1).join("")].join("\n").length;
  return { text, start, end: start + (characters[column - 1]?.length ?? 0) };
}

/**
 * Finds the first token of a value. The server has parsed the text, so it is valid JSON.
 * @param {string} text
 * @param {string} pointer
 */
function placeOfPointer(text, pointer) {
  /** @type {(string | number | null)[]} null stands for a member whose name is still to come. */
  const path = [];
  for (const { 0: token, index = 0 } of text.matchAll(
    /"(?:[^"\\]|\\.)*"|[[\]{},]|[^\s[\]{},:]+/g,
  )) {
    const last = path.length - 1;
    const step = path[last];
    if (token === "]" || token === "}") path.pop();
    else if (token === ",") path[last] = typeof step === "number" ? step + 1 : null;
    else if (step === null) path[last] = token.slice(1, -1);
    else if (`/${path.join("/")}` === pointer)
      return { text, start: index, end: index + token.length };
    else if (token === "[" || token === "{") path.push(token === "[" ? 0 : null);
  }
  return undefined;
}
