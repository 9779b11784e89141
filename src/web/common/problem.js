// Shows the server's problems, at the place that they name.
import { make } from "./dom.js";

/** @typedef {import("./api.js").Problem} Problem */
/** @typedef {{text: string, start: number, end: number}} Place */

const CONTEXT = 24;

/** @param {Place} place */
function quote({ text, start, end: wholeEnd }) {
  const end = Math.min(wholeEnd, start + CONTEXT);
  const before =
    text
      .slice(Math.max(0, start - CONTEXT), start)
      .split("\n")
      .at(-1) ?? "";
  const after = text.slice(end, end + CONTEXT).split("\n")[0];
  const element = make("pre");
  element.append(before, make("mark", text.slice(start, end).trim() || " "), after);
  return element;
}

/** @param {Place} place */
function lineOf({ text, start }) {
  return text.slice(0, start).split("\n").length;
}

/**
 * The page shows where a problem is, so the server's JSON pointer is left out.
 * @param {Problem} problem
 */
export function wordsOf({ detail, pointer }) {
  return detail.replace(`At ${pointer}: `, "");
}

export class ProblemBox {
  #element = make("div", "", "problem");

  /** @param {Element} parent */
  constructor(parent) {
    Object.assign(this.#element, { hidden: true, role: "alert" });
    parent.append(this.#element);
  }

  get isShown() {
    return !this.#element.hidden;
  }

  hide() {
    this.#element.hidden = true;
  }

  /**
   * @param {Problem} problem
   * @param {{place?: Place, retry?: () => void}} [extras]
   */
  show(problem, { place, retry } = {}) {
    const line = place && !problem.line ? `Line ${lineOf(place)}: ` : "";
    this.#element.replaceChildren(line + wordsOf(problem));
    if (place) this.#element.append(quote(place));
    if (retry)
      this.#element.append(
        Object.assign(make("button", "Try again"), { type: "button", onclick: retry }),
      );
    this.#element.hidden = false;
    // By the next frame the rest of the page has taken its new shape.
    requestAnimationFrame(() => this.#element.scrollIntoView({ block: "nearest" }));
  }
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
  area.scrollIntoView({ block: "nearest" });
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
