// A puzzle as text in a box, or as a file. The server reads either, exactly as it is.
import { Slot } from "./api.js";
import { find, onButtons, onSubmit, write } from "./dom.js";
import { ProblemBox, complaintOf, placeOf, pointAt } from "./problem.js";
import { bringIntoView } from "./sight.js";
import { isUnread } from "./work.js";

const MAX_QUOTED_SIZE = 1e7; // bytes of a file

/**
 * @template {{warnings?: string[]}} Reply
 * @template {import("./work.js").Puzzle} Puzzle
 */
export class TextSource {
  #work;
  #reader;
  #area;
  #notes;
  #discard;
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
   * @param {keyof Puzzle} reader.member Which holds the puzzle itself.
   */
  constructor(form, work, reader) {
    const area = (this.#area = find("textarea", HTMLTextAreaElement, form));
    const picker = find("[type=file]", HTMLInputElement, form);
    const problems = find(".problems", HTMLElement, form);
    this.#notes = find(".notes", HTMLElement, form);
    this.#discard = find(`#${work.name} [value=discard]`, HTMLElement);
    this.#box = new ProblemBox(problems);
    this.#slot = new Slot(problems);
    this.#work = work;
    this.#reader = reader;

    onSubmit(form, () => this.#readLines(area.value));
    area.addEventListener("input", (event) => {
      work.editPuzzle(/** @type {Partial<Puzzle>} */ ({ text: area.value }), this.#run);
      if (event instanceof InputEvent && event.inputType === "insertFromPaste")
        this.#readLines(area.value);
    });
    this.#discard.addEventListener("click", () => {
      const { unreadFile, text, source } = work.own.now;
      work.editPuzzle(/** @type {Partial<Puzzle>} */ ({ text: unreadFile ? text : source }));
    });
    onButtons(form, { open: () => picker.click() });
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.readFile(picker.files[0]);
      picker.value = "";
    });
  }

  show() {
    const puzzle = this.#work.own.now;
    const { unreadFile, refusal } = puzzle;
    const unread = unreadFile || (isUnread(puzzle) && "This text");
    const isTold = refusal?.words.startsWith(unreadFile);
    write(this.#area, puzzle.text);
    write(this.#notes, !unread ? puzzle.notes : isTold ? "" : `${unread} has not been read.`);
    write(this.#discard, `Discard my ${unreadFile ? "file" : "text"}`);
    this.#discard.hidden = !unread;
    this.#box.show(puzzle.refusal);
  }

  /**
   * A file never enters the box, which would change its bytes.
   * @param {File} file
   */
  async readFile(file) {
    const run = {};
    this.#work.editPuzzle(/** @type {Partial<Puzzle>} */ ({ unreadFile: file.name }), run);
    const isMoot = this.#work.claimPuzzle();
    const start = await file
      .slice(0, MAX_QUOTED_SIZE)
      .text()
      .catch(() => ""); // sending will tell why
    const text = /[\0\uFFFD]/.test(start) ? "" : start.replace(/\r\n?/g, "\n");
    const isOneLine = text && file.size <= MAX_QUOTED_SIZE && !text.includes("\n");
    if (isMoot()) return;
    this.#slot.send({
      ...this.#reading(
        text,
        run,
        (notes) => ({ notes: `From ${file.name}. ${notes}`.trim() }),
        file,
      ),
      body: isOneLine ? new Blob([file, "\n"]) : file,
      isMoot,
    });
  }

  /**
   * The last line gets its line break, or the server would suspect that a tool removed them all.
   * @param {string} text
   */
  #readLines(text) {
    const { own } = this.#work;
    if (!text.trim()) return this.#refuse({ words: "The box is empty." });
    this.#slot.send({
      // The person may have typed on meanwhile.
      ...this.#reading(text, this.#run, (notes) => ({ notes, text: own.now.text, source: text })),
      body: `${text}\n`,
      isMoot: this.#work.claimPuzzle(),
      again: () => this.#readLines(own.now.text),
    });
  }

  /**
   * @param {import("./problem.js").Complaint} refusal
   * @param {File} [file]
   */
  #refuse(refusal, file) {
    this.#slot.clear();
    const { now } = this.#work.own;
    const words = file ? `${file.name}: ${refusal.words}` : refusal.words;
    this.#work.own.set({ ...now, refusal: { ...refusal, words } });
    bringIntoView(this.#box.element, this.#area);
  }

  /**
   * @param {string} text What is sent, for quoting; empty if it is no text.
   * @param {object} run
   * @param {(warnings: string) => object} origin What the new puzzle is to say of where it came from.
   * @param {File} [file]
   * @returns {import("./api.js").Call<Reply>}
   */
  #reading(text, run, origin, file) {
    return {
      route: this.#reader.route,
      onReply: (reply) => {
        const puzzle = this.#reader.puzzleOf(reply);
        if (typeof puzzle === "string") return this.#refuse({ words: puzzle }, file);
        // The same puzzle keeps its id, and with that its games.
        const [{ now }, { member }] = [this.#work.own, this.#reader];
        const { id } =
          JSON.stringify(puzzle[member]) === JSON.stringify(now[member]) ? now : puzzle;
        this.#work.adopt({ ...puzzle, id, ...origin(reply.warnings?.join(" ") ?? "") }, run);
        this.#run = {};
      },
      onRefusal: (problem) => {
        const isQuotable = text && (problem.line ?? 0) <= text.split("\n").length + 1;
        const place = isQuotable ? placeOf(text, problem) : undefined;
        if (place && text === this.#area.value) pointAt(this.#area, place);
        this.#refuse(complaintOf(problem, place), file);
        return true;
      },
    };
  }
}
