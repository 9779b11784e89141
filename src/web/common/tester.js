// The card of "Test my program": an input to take away, a box for the program's output, and what
// the server makes of that.
import { Slot } from "./api.js";
import { copy, download, noteBeside } from "./clipboard.js";
import { find, fromTemplate, make, onButtons, onSubmit, write } from "./dom.js";
import { bringIntoView } from "./sight.js";
import { Part } from "./store.js";
import { NAMED_TESTS, randomSeed } from "./work.js";

/** @typedef {{label: string, route: string}} RandomKind */
/** @typedef {{number: number, count: number, topic: string, input: string}} NamedTest */
/** @typedef {{right: boolean, cause: string | null, detail: string, case?: number}} Diagnosis */

const MAX_LINES_BY_CHANCE = 4; // an output so short may well be another test's too

/** @template {Diagnosis} Reply */
export class Tester {
  #work;
  #kinds;
  #select;
  #area;
  #preview;
  #about;
  #verdict;
  #evidence;
  /** @type {Slot<string | NamedTest>} */
  #source;
  /** @type {Slot<Reply>} */
  #diagnoser;
  /** @type {Partial<NamedTest>} */
  #test = {};
  /** Typing is one step of Undo, until it is handed in. */
  #run = {};
  /** Whether the person waits for a verdict, which is then brought into view. */
  #isAwaited = false;
  /** @type {Part<Record<string, string>>} For each kind of test, the seed that was left open. */
  #places;
  /** @type {Part<Record<string, string>>} For each test that was passed, by its name, the output. */
  #passed;

  /**
   * @param {import("./work.js").AnyWork} work
   * @param {RandomKind[]} kinds Links name these by their place.
   */
  constructor(work, kinds) {
    const root = fromTemplate(find(`#${work.name}`, HTMLElement), "tester");
    this.#work = work;
    this.#kinds = kinds;
    this.#places = new Part(`${work.name} test places`, {});
    this.#passed = new Part(`${work.name} tests passed`, {});
    const select = (this.#select = find("select", HTMLSelectElement, root));
    const area = (this.#area = find("[name=output]", HTMLTextAreaElement, root));
    this.#preview = find("[name=input]", HTMLTextAreaElement, root);
    this.#about = find(".about", HTMLElement, root);
    this.#verdict = find(".verdict", HTMLElement, root);
    this.#evidence = document.querySelectorAll(`#${work.name} .stage`);
    this.#source = new Slot(find(".problems", HTMLElement, root));
    /** Where the problems of checking go. */
    this.problems = find("form .problems", HTMLElement, root);
    this.#diagnoser = new Slot(this.problems);

    select.append(
      ...["The judge's tests", ...kinds.map(({ label }) => label)].map((label) =>
        make("option", label),
      ),
    );
    select.addEventListener("change", () => {
      const kind = select.selectedIndex + NAMED_TESTS;
      this.#open(kind, this.#places.now[kind] ?? "1");
    });
    onButtons(root, {
      download: () => this.#test.input && download("input.txt", this.#test.input),
      copy: (button) => copy(button, this.#test.input),
      another: () => this.#openNext(),
    });
    area.addEventListener("paste", () => work.output.now.isHandedIn && area.select());
    area.addEventListener("input", (event) => {
      work.output.edit({ output: area.value, isHandedIn: false }, { run: this.#run });
      work.notePlace();
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.#handIn();
    });
    onSubmit(find("form", HTMLFormElement, root), () => this.#handIn());
  }

  #handIn() {
    this.#work.output.set({ isHandedIn: true });
    this.#work.notePlace();
    this.#run = {};
    this.#isAwaited = true;
  }

  /**
   * @param {number} testKind
   * @param {string} testSeed
   */
  #open(testKind, testSeed) {
    const { now } = this.#work.look;
    this.#places.set({ [now.testKind]: now.testSeed });
    this.#work.go({ testKind, testSeed });
  }

  /** After the last of the judge's tests come random ones. */
  #openNext() {
    const { testKind, testSeed } = this.#work.look.now;
    const { count = Infinity } = Object(this.#source.last?.reply);
    const next = Number(testSeed) + 1;
    if (testKind === NAMED_TESTS && next <= count) this.#open(testKind, String(next));
    else this.#open(Math.max(testKind, 0), randomSeed());
  }

  /** @param {File} file */
  async readFile(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    // PowerShell's ">" writes UTF-16, with a mark.
    const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
    if (text.includes("\0"))
      return noteBeside(
        this.#area,
        `${file.name} was not read: it holds a NUL byte, so it is no text.`,
      );
    this.#work.output.edit({ output: text.replace(/\r\n?/g, "\n") });
    this.#handIn();
  }

  /** @returns {Partial<NamedTest>} */
  #fetchTest() {
    const { testKind, testSeed } = this.#work.look.now;
    const index = Math.min(testKind, this.#kinds.length - 1);
    const seed = encodeURIComponent(testSeed);
    const route =
      index === NAMED_TESTS
        ? `${this.#work.name}/tests?number=${seed}`
        : `${this.#kinds[index].route}&format=text&seed=${seed}`;
    const reply = this.#source.want({ route });
    this.#select.selectedIndex = index - NAMED_TESTS;
    return typeof reply === "string" ? { input: reply } : (reply ?? {});
  }

  /**
   * Says so if a wrong output is the right one of another test. No case is then to blame.
   * @param {Reply} diagnosis
   * @param {string} output
   * @returns {Reply}
   */
  #withOrigin(diagnosis, output) {
    const [name] = Object.entries(this.#passed.now).find(([, right]) => right === output) ?? [];
    if (!name || diagnosis.right) return diagnosis;
    const origin = `This is the output that you gave for ${name}. Run your program on the new input.`;
    return output.split("\n").length > MAX_LINES_BY_CHANCE
      ? { ...diagnosis, case: undefined, detail: origin }
      : { ...diagnosis, detail: `${origin} If you did: ${diagnosis.detail}` };
  }

  /** Shows the card. Returns the test's input and the output's diagnosis, once each is here. */
  show() {
    const { output, isHandedIn } = this.#work.output.now;
    const { testSeed } = this.#work.look.now;
    const { input, number, count, topic } = (this.#test = this.#fetchTest());
    const about = number ? `Test ${number} of ${count}: ${topic}.` : `Random test ${testSeed}.`;
    write(this.#about, input ? about : "");
    write(this.#preview, input ?? "");
    write(this.#area, output);
    const name = number ? `test ${number}` : `random test ${testSeed} (${this.#select.value})`;
    const call = {
      route: `${this.#work.name}/diagnose`,
      body: { input, output },
      onReply: (/** @type {Reply} */ { right }) =>
        right && this.#passed.set({ [name]: output.trim() }),
    };
    const diagnosis = input && isHandedIn ? this.#diagnoser.want(call) : undefined;
    return { input, diagnosis: diagnosis && this.#withOrigin(diagnosis, output.trim()) };
  }

  /**
   * @param {Diagnosis | undefined} diagnosis
   * @param {string} ifRight
   */
  say(diagnosis, ifRight) {
    const words = !diagnosis
      ? ""
      : diagnosis.right
        ? `✓ ${diagnosis.cause ? diagnosis.detail : ifRight} Try another test.`
        : `✕ ${diagnosis.detail}`;
    write(this.#verdict, words);
    if (words && this.#isAwaited) bringIntoView(this.#verdict, ...this.#evidence);
    this.#isAwaited &&= !words;
  }
}
