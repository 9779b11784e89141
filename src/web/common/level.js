// The card of "Play": which level, and how much the player has asked to be told.
import { find, fromTemplate, onButtons, radios, write } from "./dom.js";
import { randomSeed, today } from "./store.js";

/** @typedef {import("./store.js").Common} Common */

/** @template {Common} State */
export class Level {
  #part;
  #name;
  #checkDifficulty;

  /**
   * @param {HTMLElement} section
   * @param {import("./store.js").Part<State>} part
   * @param {Partial<State>} atStart The player's moves when a level begins.
   */
  constructor(section, part, atStart) {
    const root = fromTemplate(section, "level");
    this.#part = part;
    this.#name = find("h2 small", HTMLElement, root);
    for (const input of root.querySelectorAll("input")) input.name = `${section.id}-difficulty`;

    /** @param {Partial<Common>} level */
    const begin = (level) => {
      part.edit({ ...atStart, ...level, reveal: "none" });
      find(".stage", HTMLElement, section).scrollIntoView({ block: "nearest" });
    };
    const reveal = (/** @type {Common["reveal"]} */ what) => () =>
      part.set(/** @type {Partial<State>} */ ({ reveal: what }));
    this.#checkDifficulty = radios(root, (difficulty) => begin({ difficulty }));
    onButtons(root, {
      today: () => begin({ seed: today() }),
      another: () => begin({ seed: randomSeed() }),
    });
    onButtons(section, { hint: reveal("hint"), "give-up": reveal("all") });
  }

  /** Shows the card, and returns the generator's query for the level. */
  show() {
    const { difficulty, seed } = this.#part.now;
    this.#checkDifficulty(difficulty);
    write(this.#name, seed === today() ? `today's, ${seed}` : seed);
    return new URLSearchParams({ difficulty, seed });
  }
}
