// The card of "Test my program": an input to take away, a box for the program's output, and what
// the server makes of that.
import { Slot } from "./api.js";
import { copy, download } from "./clipboard.js";
import { find, fromTemplate, make, onButtons, onSubmit, write } from "./dom.js";
import { NAMED_TESTS, randomSeed } from "./store.js";

/** @typedef {{label: string, route: string}} RandomKind */
/** @typedef {{number: number, count: number, topic: string, input: string}} NamedTest */
/** @typedef {{right: boolean, cause: string | null, detail: string, case?: number}} Diagnosis */

/** @template {Diagnosis} Reply */
export class Tester {
  #puzzle;
  #part;
  #kinds;
  #select;
  #area;
  #preview;
  #about;
  #verdict;
  /** @type {Slot<string | NamedTest>} */
  #source;
  /** @type {Slot<Reply>} */
  #diagnoser;
  /** @type {Partial<NamedTest>} */
  #test = {};

  /**
   * @param {string} puzzle
   * @param {import("./store.js").Part<import("./store.js").Common>} part
   * @param {RandomKind[]} kinds Links name these by their place.
   */
  constructor(puzzle, part, kinds) {
    const root = fromTemplate(find(`#${puzzle}`, HTMLElement), "tester");
    this.#puzzle = puzzle;
    this.#part = part;
    this.#kinds = kinds;
    const select = (this.#select = find("select", HTMLSelectElement, root));
    const area = (this.#area = find("[name=output]", HTMLTextAreaElement, root));
    this.#preview = find("[name=input]", HTMLTextAreaElement, root);
    this.#about = find(".about", HTMLElement, root);
    this.#verdict = find(".verdict", HTMLElement, root);
    this.#source = new Slot(find(".problems", HTMLElement, root));
    /** Where the problems of checking go. */
    this.problems = find("form .problems", HTMLElement, root);
    this.#diagnoser = new Slot(this.problems);

    select.append(
      ...["The judge's tests", ...kinds.map(({ label }) => label)].map((label) =>
        make("option", label),
      ),
    );
    select.addEventListener("change", () => this.#open(select.selectedIndex + NAMED_TESTS, "1"));
    onButtons(root, {
      download: () => this.#test.input && download("input.txt", this.#test.input),
      copy: (button) => copy(button, this.#test.input),
      another: () => this.#openNext(),
    });
    area.addEventListener("input", (event) => {
      const isPaste = event instanceof InputEvent && event.inputType === "insertFromPaste";
      part.set({ output: area.value, checked: isPaste ? area.value : null });
    });
    onSubmit(find("form", HTMLFormElement, root), () => part.set({ checked: area.value }));
  }

  /**
   * @param {number} testKind
   * @param {string} testSeed
   */
  #open(testKind, testSeed) {
    this.#part.edit({ testKind, testSeed, output: "", checked: null });
  }

  /** After the last of the judge's tests come random ones. */
  #openNext() {
    const { testKind, testSeed } = this.#part.now;
    const { count = Infinity } = Object(this.#source.last?.reply);
    const next = Number(testSeed) + 1;
    if (testKind === NAMED_TESTS && next <= count) this.#open(testKind, String(next));
    else this.#open(Math.max(testKind, 0), randomSeed());
  }

  /** @param {Blob} file */
  async readFile(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    // PowerShell's ">" writes UTF-16, with a mark.
    const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
    const output = text.replace(/\r\n?/g, "\n");
    this.#part.edit({ output, checked: output });
  }

  /** @returns {Partial<NamedTest>} */
  #fetchTest() {
    const { testKind, testSeed } = this.#part.now;
    const index = Math.min(testKind, this.#kinds.length - 1);
    const seed = encodeURIComponent(testSeed);
    const route =
      index === NAMED_TESTS
        ? `${this.#puzzle}/tests?number=${seed}`
        : `${this.#kinds[index].route}&format=text&seed=${seed}`;
    const reply = this.#source.want({ route });
    this.#select.selectedIndex = index - NAMED_TESTS;
    return typeof reply === "string" ? { input: reply } : (reply ?? {});
  }

  /** Shows the card. Returns the test's input and the output's diagnosis, once each is here. */
  show() {
    const { output, checked } = this.#part.now;
    const { input, number, count, topic } = (this.#test = this.#fetchTest());
    write(this.#about, number ? `Test ${number} of ${count}: ${topic}.` : "");
    write(this.#preview, input ?? "");
    write(this.#area, output);
    const call = { route: `${this.#puzzle}/diagnose`, body: { input, output: checked } };
    const diagnosis = input && checked !== null ? this.#diagnoser.want(call) : undefined;
    return { input, diagnosis };
  }

  /**
   * @param {Diagnosis | undefined} diagnosis
   * @param {string} ifRight
   * @param {string} [lead] Goes before the detail of a wrong output.
   */
  say(diagnosis, ifRight, lead = "") {
    const words = !diagnosis
      ? ""
      : diagnosis.right
        ? `✓ ${diagnosis.cause ? diagnosis.detail : ifRight} Try another test.`
        : `✕ ${lead}${diagnosis.detail}`;
    if (words === this.#verdict.textContent) return;
    this.#verdict.textContent = words;
    // The picture above it has yet to take its size.
    if (words) requestAnimationFrame(() => this.#verdict.scrollIntoView({ block: "nearest" }));
  }
}
