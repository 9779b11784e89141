// A box for a puzzle as text or a file. The server reads it, exactly as it is.
import { Slot } from "./api.js";
import { find, onButtons, onSubmit, write } from "./dom.js";
import { placeOf, pointAt } from "./problem.js";

const LONGEST_SHOWN_FILE = 200000;

/** @template {{warnings?: string[]}} Reply */
export class TextSource {
  #area;
  #notes;
  #part;
  #route;
  #onRead;
  /** @type {Slot<Reply>} */
  #slot;
  /** @type {unknown} */
  #puzzle;
  #warnings = "";

  /**
   * @param {HTMLFormElement} form
   * @param {import("./store.js").Part<import("./store.js").Common>} part
   * @param {string} route
   * @param {(reply: Reply) => unknown} onRead Returns the puzzle that it has put in the state, or
   *   else words that say why not.
   */
  constructor(form, part, route, onRead) {
    const area = (this.#area = find("textarea", HTMLTextAreaElement, form));
    const picker = find("[type=file]", HTMLInputElement, form);
    this.#notes = find(".notes", HTMLElement, form);
    this.#slot = new Slot(find(".problems", HTMLElement, form));
    this.#part = part;
    this.#route = route;
    this.#onRead = onRead;

    const readArea = () => this.#readLines(area.value);
    onSubmit(form, readArea);
    area.addEventListener("input", (event) => {
      part.set({ text: area.value });
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") readArea();
    });
    onButtons(form, { open: () => picker.click() });
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.readFile(picker.files[0]);
      picker.value = "";
    });
  }

  /** Whether what was last handed in is not, or not yet, the puzzle on screen. */
  get isAhead() {
    return this.#slot.isWaiting || this.#slot.box.isShown;
  }

  /** @param {unknown} puzzle With another one, whatever was said about the last is dropped. */
  show(puzzle) {
    if (puzzle !== this.#puzzle) {
      this.#slot.clear();
      this.#warnings = "";
    }
    this.#puzzle = puzzle;
    write(this.#area, this.#part.now.text);
    write(this.#notes, this.#warnings);
  }

  /** @param {Blob} file */
  async readFile(file) {
    const text = (await file.text()).replace(/\r\n?/g, "\n");
    const isText = !/[\0\uFFFD]/.test(text);
    if (isText && text.length <= LONGEST_SHOWN_FILE) this.#part.edit({ text });
    if (isText && !text.includes("\n")) this.#readLines(text);
    else this.#read(file, isText ? text : "");
  }

  /**
   * The last line gets its line break, or the server would suspect that a tool removed them all.
   * @param {string} text
   */
  #readLines(text) {
    this.#read(`${text}\n`, text);
  }

  /**
   * @param {Blob | string} body
   * @param {string} text The same as text, if it is text.
   */
  #read(body, text) {
    const { box } = this.#slot;
    this.#warnings = "";
    if (typeof body === "string" && !body.trim()) {
      this.#slot.clear();
      return box.show({ detail: "The box is empty." });
    }
    this.#slot.send({
      route: this.#route,
      body,
      onReply: (reply) => {
        const puzzle = this.#onRead(reply);
        if (typeof puzzle === "string") return box.show({ detail: puzzle });
        this.#puzzle = puzzle;
        this.#warnings = reply.warnings?.join(" ") ?? "";
      },
      onProblem: (problem) => {
        const place = text ? placeOf(text, problem) : undefined;
        if (!place) return false;
        if (text === this.#area.value) pointAt(this.#area, place);
        box.show(problem, { place });
        return true;
      },
    });
  }
}
