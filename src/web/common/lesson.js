// What the two lessons share: a series of frames, each belonging to one paragraph of a card.
import { find, onButtons } from "./dom.js";
import { bringStageIntoView } from "./sight.js";

/**
 * @typedef {object} Frame
 * @property {number} number As links name it. They rise, from 0.
 * @property {number} phase Which paragraph of the card it belongs to.
 * @property {string} words
 * @property {number} ms How long Run stays on it.
 * @property {boolean} [isPassed] Whether stepping leaves it out. A link still opens it.
 */

export class Lesson {
  #work;

  /** @param {import("./work.js").AnyWork} work */
  constructor(work) {
    this.#work = work;
    this.card = find(`#${work.name} .lesson`, HTMLElement);
    onButtons(find(`#${work.name} .aside`, HTMLElement), {
      test: () => this.#goTo({ view: "test", asideId: "" }),
    });
  }

  /** @param {Partial<import("./work.js").Look>} look */
  #goTo(look) {
    this.#work.go(look);
    bringStageIntoView(this.#work.name);
  }

  /** @param {import("./work.js").Puzzle} puzzle A test's case. The person's own puzzle stays. */
  explain(puzzle) {
    this.#goTo({ view: "how", asideId: puzzle.id });
    this.#work.subject.set(puzzle);
  }

  /**
   * Picks the state's frame, and lights up its paragraph.
   * @template {Frame} F
   * @param {F[]} frames
   * @returns {{frame?: F, replay?: import("./player.js").Replay}}
   */
  show(frames) {
    const { subject } = this.#work;
    const frame = frames.findLast(({ number }) => number <= subject.now.frame);
    this.card
      .querySelectorAll("li")
      .forEach((item, i) => item.classList.toggle("now", i === frame?.phase));
    if (!frame) return {};
    const stops = frames.filter((one) => !one.isPassed || one === frame);
    return {
      frame,
      replay: {
        steps: stops.length - 1,
        step: stops.indexOf(frame),
        msOf: (step) => stops[step].ms,
        onStep: (step) => subject.set({ frame: stops[step].number }),
      },
    };
  }
}
