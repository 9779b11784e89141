// Shows the server's problems, at the place that they name.
import { make } from "./dom.js";

/** @typedef {import("./api.js").Problem} Problem */
/** @typedef {{text: string, start: number, end: number}} Place */

const CONTEXT = 24;

/**
 * @param {HTMLElement} box
 * @param {Problem | null} problem null hides the box.
 * @param {Place} [place]
 */
export function showProblem(box, problem, place) {
  box.hidden = !problem;
  box.textContent = problem?.detail ?? "";
  if (!place) return;
  const { text, start } = place;
  const end = Math.min(place.end, start + CONTEXT);
  const before =
    text
      .slice(Math.max(0, start - CONTEXT), start)
      .split("\n")
      .at(-1) ?? "";
  const after = text.slice(end, end + CONTEXT).split("\n")[0];
  const quote = make("pre");
  quote.append(before, make("mark", text.slice(start, end).trim() || " "), after);
  box.append(quote);
}

/**
 * Also selects the place in the text area.
 * @param {HTMLElement} box
 * @param {Problem} problem
 * @param {HTMLTextAreaElement} area
 * @param {Place | undefined} place
 */
export function showProblemIn(box, problem, area, place) {
  showProblem(box, problem, place);
  if (!place) return;
  area.setSelectionRange(place.start, place.end);
  area.focus();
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
