// What both puzzles show about their last request: its timing or problem, and ways to repeat it.
import { find, fromTemplate, make } from "./dom.js";
import { showProblem } from "./problem.js";

const PHASES = /** @type {const} */ (["read", "queue", "parse", "solve"]);

/** @param {number} us */
function duration(us) {
  return us < 1000 ? `${us.toFixed(us < 10 ? 1 : 0)} µs` : `${(us / 1000).toFixed(1)} ms`;
}

/**
 * @param {string} url
 * @param {string} json
 */
function asCurl(url, json) {
  const quoted = (/** @type {string} */ word) => `'${word.replaceAll("'", "'\\''")}'`;
  // An argument has a limit on its length, and a here-document has none.
  const body = json.length < 2000 ? `-d ${quoted(json)}` : `--data-binary @- <<'END'\n${json}\nEND`;
  return `curl ${quoted(url)} ${body}`;
}

/**
 * @param {string} url
 * @param {string} json
 */
function asFetch(url, json) {
  return `await fetch(${JSON.stringify(url)}, {
  method: "POST",
  body: JSON.stringify(${json}),
}).then((response) => response.json());`;
}

export class Report {
  #root;
  /** The latest request. */
  request = { route: "", body: {} };

  /**
   * @param {Element} section
   * @param {() => string} link Makes the address that restores the page's state.
   * @param {() => void} retry
   */
  constructor(section, link, retry) {
    this.#root = fromTemplate(section, "report");
    find(".retry", HTMLElement, this.#root).addEventListener("click", () => retry());
    for (const kind of ["curl", "fetch", "link"]) {
      const button = find(`[value=${kind}]`, HTMLElement, this.#root);
      button.addEventListener("click", () => {
        const url = new URL(this.request.route, location.href).href;
        const write = kind === "curl" ? asCurl : asFetch;
        this.#copy(kind === "link" ? link() : write(url, JSON.stringify(this.request.body)));
      });
    }
  }

  /** @param {import("./api.js").Timing} timing */
  showTiming(timing) {
    this.showProblem(null);
    const parts = PHASES.map((phase) => {
      const part = make("span");
      part.style.flexGrow = String(timing[`${phase}_us`]);
      return part;
    });
    find(".bar", HTMLElement, this.#root).replaceChildren(...parts);
    find(".legend", HTMLElement, this.#root).replaceChildren(
      ...[...PHASES, /** @type {const} */ ("total")].map((phase) =>
        make("li", `${phase} ${duration(timing[`${phase}_us`])}`),
      ),
    );
  }

  /** @param {import("./api.js").Problem | null} problem */
  showProblem(problem) {
    showProblem(find(".problem", HTMLElement, this.#root), problem);
    find(".retry", HTMLElement, this.#root).hidden = problem === null;
    find(".timing", HTMLElement, this.#root).hidden = problem !== null;
    find(".hint", HTMLElement, this.#root).textContent = "";
  }

  /**
   * A page on plain HTTP has no clipboard, unless it is on localhost.
   * @param {string} text
   */
  async #copy(text) {
    const area = find("textarea", HTMLTextAreaElement, this.#root);
    const note = find(".hint", HTMLElement, this.#root);
    try {
      await navigator.clipboard.writeText(text);
      area.hidden = true;
      note.textContent = "Copied.";
    } catch {
      Object.assign(area, { hidden: false, value: text }).select();
      note.textContent = "Copy it from here:";
    }
  }
}
