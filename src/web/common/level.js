// The card of "Play": which level, and how much the player has asked to be told.
import { copy } from "./clipboard.js";
import { find, fromTemplate, onButtons, radios, write } from "./dom.js";
import { writeLink } from "./link.js";
import { bringStageIntoView } from "./sight.js";
import { LATEST_EDITION, randomSeed, today } from "./work.js";

export class Level {
  #work;
  #name;
  #giveUp;
  #checkDifficulty;

  /** @param {import("./link.js").Tab} tab */
  constructor(tab) {
    const work = (this.#work = tab.work);
    const section = find(`#${work.name}`, HTMLElement);
    const root = fromTemplate(section, "level");
    this.#name = find("h2 small", HTMLElement, root);
    this.#giveUp = find("[value=give-up]", HTMLElement, section);

    /** @param {Partial<import("./work.js").Look>} level */
    const open = (level) => {
      work.go(level);
      bringStageIntoView(work.name);
    };
    this.#checkDifficulty = radios(root, (difficulty) => open({ difficulty }));
    onButtons(root, {
      today: () =>
        open({ seed: work.dailySeed === today() ? null : today(), edition: LATEST_EDITION }),
      another: () => open({ seed: randomSeed(), edition: LATEST_EDITION }),
      game(button) {
        const link = new URL(writeLink(tab, { withMoves: true }), location.href);
        copy(button, link.href, "The link shows your moves.");
      },
    });
    onButtons(section, {
      hint: () => work.help.set({ askedAt: work.game.now.moves }),
      "give-up": () => work.help.set({ showsAnswer: !work.help.now.showsAnswer }),
    });
  }

  /** Shows the card, and returns the route that makes the level. */
  show() {
    const { name, look, help, level, levelSeed: seed } = this.#work;
    const { difficulty, edition } = look.now;
    this.#checkDifficulty(difficulty);
    if (edition !== LATEST_EDITION) write(this.#name, `${seed}, edition ${edition}`);
    else write(this.#name, seed === today() ? `today's, ${seed}` : seed);
    write(this.#giveUp, help.now.showsAnswer ? "Hide the answer" : "Show the answer");
    return `${name}/generate?${level}`;
  }
}
