// A box for a puzzle as text or a file. The server reads it, exactly as it is.
import { Slot } from "./api.js";
import { find, onButtons, onSubmit, write } from "./dom.js";
import { ProblemBox, complaintOf, placeOf, pointAt } from "./problem.js";
import { bringIntoView } from "./sight.js";
import { isUnread } from "./work.js";

export const LONGEST_SHOWN = 200000;

/**
 * @template {{warnings?: string[]}} Reply
 * @template {import("./work.js").Puzzle} Puzzle
 */
export class TextSource {
  #work;
  #reader;
  #area;
  #notes;
  #box;
  /** @type {Slot<Reply>} */
  #slot;
  /** Typing, and the puzzle that is read from it, are one step of Undo. */
  #run = {};

  /**
   * @param {HTMLFormElement} form
   * @param {import("./work.js").Work<Puzzle, any>} work
   * @param {object} reader
   * @param {string} reader.route
   * @param {(reply: Reply) => Puzzle | string} reader.puzzleOf Or words that say why there is none.
   */
  constructor(form, work, reader) {
    const area = (this.#area = find("textarea", HTMLTextAreaElement, form));
    const picker = find("[type=file]", HTMLInputElement, form);
    const problems = find(".problems", HTMLElement, form);
    this.#notes = find(".notes", HTMLElement, form);
    this.#box = new ProblemBox(problems);
    this.#slot = new Slot(problems);
    this.#work = work;
    this.#reader = reader;

    onSubmit(form, () => this.#readLines(area.value));
    area.addEventListener("input", (event) => {
      this.#type(area.value);
      if (event instanceof InputEvent && event.inputType === "insertFromPaste")
        this.#readLines(area.value);
    });
    onButtons(form, { open: () => picker.click() });
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.readFile(picker.files[0]);
      picker.value = "";
    });
  }

  show() {
    const puzzle = this.#work.own.now;
    const notRead = puzzle.refusal ? "" : "This text has not been read yet.";
    write(this.#area, puzzle.text);
    write(this.#notes, isUnread(puzzle) ? notRead : puzzle.notes);
    this.#box.show(puzzle.refusal);
  }

  /** @param {Blob} file */
  async readFile(file) {
    const text = (await file.text()).replace(/\r\n?/g, "\n");
    const isText = !/[\0\uFFFD]/.test(text);
    this.#run = {};
    if (isText && text.length <= LONGEST_SHOWN) this.#type(text);
    if (isText && !text.includes("\n")) this.#readLines(text);
    else this.#read(file, isText ? text : "");
  }

  /** @param {string} text A refusal stays while it is being mended. */
  #type(text) {
    const { now } = this.#work.own;
    const refusal = isUnread({ text, source: now.source }) ? now.refusal : null;
    this.#work.editPuzzle({ ...now, text, refusal }, this.#run);
  }

  /**
   * The last line gets its line break, or the server would suspect that a tool removed them all.
   * @param {string} text
   */
  #readLines(text) {
    if (text.trim()) this.#read(`${text}\n`, text);
    else this.#refuse({ words: "The box is empty." });
  }

  /** @param {import("./problem.js").Complaint} refusal */
  #refuse(refusal) {
    this.#slot.clear();
    this.#work.own.set({ ...this.#work.own.now, refusal });
    bringIntoView(this.#box.element, this.#area);
  }

  /**
   * @param {Blob | string} body
   * @param {string} text The same as text, if it is text.
   */
  #read(body, text) {
    const { own } = this.#work;
    const held = own.now.text;
    this.#slot.send({
      route: this.#reader.route,
      body,
      isMoot: this.#work.watchPuzzle(),
      onReply: (reply) => {
        const puzzle = this.#reader.puzzleOf(reply);
        if (typeof puzzle === "string") return this.#refuse({ words: puzzle });
        // The person may have typed on meanwhile.
        const box = text && text === held ? { text: own.now.text, source: text } : {};
        this.#work.adopt({ ...puzzle, ...box, notes: reply.warnings?.join(" ") ?? "" }, this.#run);
        this.#run = {};
      },
      onRefusal: (problem) => {
        const place = text ? placeOf(text, problem) : undefined;
        if (place && text === this.#area.value) pointAt(this.#area, place);
        this.#refuse(complaintOf(problem, place));
        return true;
      },
    });
  }
}
