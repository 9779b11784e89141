// What both puzzles show about their last request: its timing, and ways to repeat it.
import { copyAnswer } from "./clipboard.js";
import { find, fromTemplate, make, onButtons } from "./dom.js";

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
  /** @type {import("./api.js").Call<never> | undefined} */
  #call;

  /**
   * @param {Element} section
   * @param {() => string | undefined} staleness
   */
  constructor(section, staleness) {
    this.#root = fromTemplate(section, "report");
    const copyAs = (/** @type {typeof asCurl} */ form) => (/** @type {HTMLElement} */ button) => {
      const call = this.#call;
      const text = call && form(new URL(call.route, location.href).href, JSON.stringify(call.body));
      copyAnswer(button, text, staleness());
    };
    onButtons(this.#root, { curl: copyAs(asCurl), fetch: copyAs(asFetch) });
  }

  /**
   * @param {import("./api.js").Call<never> | undefined} call
   * @param {import("./api.js").Timing | undefined} timing
   */
  show(call, timing) {
    this.#call = call;
    find(".timing", HTMLElement, this.#root).hidden = !timing;
    if (!timing) return;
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
}
