// The card of "Test my program": an input to take away, and a box for the program's output.
import { Slot } from "./api.js";
import { copy, download } from "./clipboard.js";
import { find, fromTemplate, make, onButtons, onSubmit, write } from "./dom.js";
import { randomSeed } from "./store.js";

/** @typedef {{label: string, route: string}} Kind */

export class Tester {
  #part;
  #kinds;
  #select;
  #area;
  #preview;
  #verdict;
  /** @type {Slot<string>} */
  #slot;
  /** @type {string | undefined} */
  #input;

  /**
   * @param {Element} section
   * @param {import("./store.js").Part<import("./store.js").Common>} part
   * @param {Kind[]} kinds
   */
  constructor(section, part, kinds) {
    const root = fromTemplate(section, "tester");
    this.#part = part;
    this.#kinds = kinds;
    const select = (this.#select = find("select", HTMLSelectElement, root));
    const area = (this.#area = find("[name=output]", HTMLTextAreaElement, root));
    this.#preview = find("[name=input]", HTMLTextAreaElement, root);
    this.#verdict = find(".verdict", HTMLElement, root);
    this.#slot = new Slot(find(".problems", HTMLElement, root));
    /** Where the problems of checking go. */
    this.problems = find("form .problems", HTMLElement, root);

    select.append(...kinds.map(({ label }) => make("option", label)));
    const afresh = { output: "", checked: null };
    select.addEventListener("change", () =>
      part.edit({ testKind: select.selectedIndex, ...afresh }),
    );
    onButtons(root, {
      download: () => this.#input && download("input.txt", this.#input),
      copy: (button) => copy(button, this.#input),
      another: () => part.edit({ testSeed: randomSeed(), ...afresh }),
    });
    area.addEventListener("input", (event) => {
      const isPaste = event instanceof InputEvent && event.inputType === "insertFromPaste";
      part.set({ output: area.value, checked: isPaste ? area.value : null });
    });
    onSubmit(find("form", HTMLFormElement, root), () => part.set({ checked: area.value }));
  }

  /** @param {Blob} file */
  async readFile(file) {
    const output = (await file.text()).replace(/\r\n?/g, "\n");
    this.#part.edit({ output, checked: output });
  }

  /** Shows the card without a verdict, and returns the test's input once it is here. */
  show() {
    const { testKind, testSeed, output } = this.#part.now;
    const index = Math.min(testKind, this.#kinds.length - 1);
    const route = `${this.#kinds[index].route}&format=text&seed=${encodeURIComponent(testSeed)}`;
    this.#input = this.#slot.want({ route });
    this.#select.selectedIndex = index;
    write(this.#preview, this.#input ?? "");
    write(this.#area, output);
    return this.#input;
  }

  /** @param {string} words */
  say(words) {
    if (words === this.#verdict.textContent) return;
    this.#verdict.textContent = words;
    if (words) this.#verdict.scrollIntoView({ block: "nearest" });
  }
}
