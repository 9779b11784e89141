// Where a new grid comes from: the generator, pasted text, or a file. The server reads them all.
import { Channel, randomSeed } from "./api.js";
import { counted, find, onSubmit } from "./dom.js";
import { placeOf, showProblem, showProblemIn } from "./problem.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {{grid: Grid, results?: {grid: Grid}[], warnings?: string[]}} Read */

const FIELDS = ["shape", "rows", "cols"];
const MOST_CELLS = 25e6;
const TOO_LARGE = { detail: "The page draws up to 25 million cells. The API takes more." };
const LONGEST_SHOWN_FILE = 200000;

const shapeForm = find("#shape-form", HTMLFormElement);
const shapeProblem = find("#shape-problem", HTMLElement);
const textForm = find("#text-form", HTMLFormElement);
const textProblem = find("#text-problem", HTMLElement);
const area = find("textarea", HTMLTextAreaElement, textForm);
const notes = find("#text-notes", HTMLElement);
const picker = find("#file", HTMLInputElement);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (shapeForm.elements.namedItem(name));

export class GridSources {
  #channel = new Channel();
  #onGrid;

  /**
   * @param {HTMLElement} section
   * @param {(grid: Grid, recipe?: URLSearchParams, link?: URLSearchParams) => void} onGrid
   *   A generated grid comes with the parameters that make it again, and any link that asked.
   */
  constructor(section, onGrid) {
    this.#onGrid = onGrid;
    onSubmit(shapeForm, () => this.generate());
    field("shape").addEventListener("change", () => shapeForm.requestSubmit());
    onSubmit(textForm, () => this.#readArea());
    area.addEventListener("paste", () => setTimeout(() => this.#readArea()));
    find("#open", HTMLElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.#readFile(picker.files[0]);
      picker.value = "";
    });

    /** @type {(event: Event, data: DataTransfer | null) => void} */
    const take = (event, data) => {
      const isTyping =
        event.target instanceof Element && event.target.matches("textarea, [type=number]");
      if (section.hidden || !data || (isTyping && !data.files[0])) return;
      event.preventDefault();
      this.#readFile(data.files[0] ?? new Blob([data.getData("text"), "\n"]));
    };
    document.addEventListener("paste", (event) => take(event, event.clipboardData));
    document.addEventListener("drop", (event) => take(event, event.dataTransfer));
    for (const type of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(type, (event) => {
        if (type === "dragover" && !section.hidden) event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover" && !section.hidden);
      });
    }
  }

  /** Drops a grid that is still on its way, and the messages about the last one. */
  reset() {
    this.#channel.cancel();
    showProblem(shapeProblem, null);
    showProblem(textProblem, null);
    notes.textContent = "";
  }

  /**
   * @param {URLSearchParams} [link] What it lacks comes from the form.
   * @param {() => void} [onFailure]
   */
  generate(link, onFailure) {
    this.reset();
    const recipe = new URLSearchParams({ seed: link?.get("seed") ?? randomSeed() });
    for (const name of FIELDS) recipe.set(name, link?.get(name) ?? field(name).value);
    const fail = (/** @type {import("./api.js").Problem} */ problem) => {
      showProblem(shapeProblem, problem);
      onFailure?.();
    };
    const accept = (/** @type {Read} */ { grid }) => {
      for (const name of FIELDS) field(name).value = recipe.get(name) ?? "";
      this.#onGrid(grid, recipe, link);
    };
    if (Number(recipe.get("rows")) * Number(recipe.get("cols")) > MOST_CELLS) fail(TOO_LARGE);
    else this.#channel.call(`walkout/generate?${recipe}`, undefined, accept, fail);
  }

  /** @param {string} detail */
  complain(detail) {
    showProblem(shapeProblem, { detail });
  }

  #readArea() {
    // A browser strips no line breaks, so one row may stand without its newline.
    this.#read(new Blob([area.value, "\n"]), area.value);
  }

  /** @param {Blob} file */
  async #readFile(file) {
    const text = (await file.text()).replace(/\r\n?/g, "\n");
    const isText = !/[\0\uFFFD]/.test(text);
    area.value = isText && text.length <= LONGEST_SHOWN_FILE ? text : "";
    this.#read(file, isText ? text : "");
  }

  /**
   * @param {Blob} body
   * @param {string} text The same as text, if it is text.
   */
  #read(body, text) {
    this.reset();
    this.#channel.call(
      "walkout?with_grid=true",
      body,
      (/** @type {Read} */ reply) => {
        const grids = (reply.results ?? [reply]).map(({ grid }) => grid);
        const batch =
          grids.length === 1
            ? ""
            : `Found ${counted(grids.length, "grid")}, and the page takes one.`;
        notes.textContent = [batch, ...(reply.warnings ?? [])].join(" ").trim();
        if (grids[0]?.length * grids[0]?.[0].length > MOST_CELLS)
          showProblem(textProblem, TOO_LARGE);
        else if (grids[0]) this.#onGrid(grids[0]);
      },
      (problem) => {
        const place = text ? placeOf(text, problem) : undefined;
        if (text === area.value) showProblemIn(textProblem, problem, area, place);
        else showProblem(textProblem, problem, place);
      },
    );
  }
}
