// Buttons and a slider that step through a walk, a game or a lesson.
import { clamp, find, fromTemplate, onButtons, write } from "./dom.js";

/**
 * @typedef {object} Replay
 * @property {number} steps
 * @property {number} step
 * @property {(step: number) => number} msOf How long a step stays on screen.
 * @property {(step: number) => void} onStep
 */

const MAX_FIRST_MS = 800; // so that Run is seen to work

export class Player {
  #root;
  #button;
  #slider;
  /** @type {Replay | undefined} */
  #replay;
  #frame = 0;

  /** @param {Element} section */
  constructor(section) {
    this.#root = fromTemplate(section, "player");
    this.#button = find("[value=run]", HTMLButtonElement, this.#root);
    this.#slider = find("input", HTMLInputElement, this.#root);
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    onButtons(this.#root, {
      run: () => (this.#frame ? this.#pause() : this.#run()),
      previous: () => this.onKey("ArrowLeft"),
      next: () => this.onKey("ArrowRight"),
    });
  }

  /**
   * Returns whether the key is one that steps.
   * @param {string} key
   */
  onKey(key) {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (change) this.#goTo(this.#slider.valueAsNumber + change);
    return Boolean(change);
  }

  /**
   * @param {Replay | undefined} replay Without one, it hides.
   * @param {string} words What a screen reader says of the slider's position.
   */
  show(replay, words) {
    if (replay?.steps !== this.#replay?.steps) this.#pause();
    this.#replay = replay;
    this.#root.hidden = !replay;
    this.#slider.max = String(replay?.steps ?? 0);
    this.#slider.value = String(replay?.step ?? 0);
    this.#slider.setAttribute("aria-valuetext", words);
  }

  /** @param {number} step */
  #goTo(step) {
    this.#pause();
    this.#replay?.onStep(clamp(step, 0, this.#replay.steps));
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    write(this.#button, "Run");
  }

  #run() {
    if (!this.#replay) return;
    const { steps, step: now, msOf, onStep } = this.#replay;
    let step = now < steps ? now : 0;
    let due = performance.now() + Math.min(msOf(step), MAX_FIRST_MS);
    const advance = () => {
      while (step < steps && performance.now() >= due) due += msOf(++step);
      if (step !== this.#replay?.step) onStep(step);
      const isInSight = this.#root.offsetParent !== null;
      if (step < steps && isInSight) this.#frame = requestAnimationFrame(advance);
      else this.#pause();
    };
    write(this.#button, "Pause");
    advance();
  }
}
