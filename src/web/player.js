// A play button and a slider that step through a walk or a game.
import { clamp, find, fromTemplate } from "./dom.js";

const LONGEST_PLAY_MS = 15000;

export class Player {
  #root;
  #button;
  #slider;
  #stepMs;
  #onStep;
  #frame = 0;

  /**
   * @param {Element} section
   * @param {number} stepMs How long a step lasts, unless there are very many.
   * @param {() => void} onStep
   */
  constructor(section, stepMs, onStep) {
    this.#root = fromTemplate(section, "player");
    this.#button = find("button", HTMLButtonElement, this.#root);
    this.#slider = find("input", HTMLInputElement, this.#root);
    this.#stepMs = stepMs;
    this.#onStep = onStep;
    this.#button.addEventListener("click", () => (this.#frame ? this.#pause() : this.#play()));
    this.#slider.addEventListener("input", () => {
      this.#pause();
      onStep();
    });
  }

  get step() {
    return this.#slider.valueAsNumber;
  }

  /**
   * Stops, and goes to `step` of a new series. With no steps, it hides.
   * @param {number} steps
   * @param {number} [step]
   */
  load(steps, step = steps) {
    this.#pause();
    this.#root.hidden = steps === 0;
    this.#slider.max = String(steps);
    this.#slider.value = String(clamp(step, 0, steps));
  }

  /** @param {string} text What a screen reader says of the slider's position. */
  describe(text) {
    this.#slider.setAttribute("aria-valuetext", text);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#button.textContent = "Play";
  }

  #play() {
    const steps = Number(this.#slider.max);
    const from = this.step < steps ? this.step : 0;
    const stepMs = Math.min(this.#stepMs, LONGEST_PLAY_MS / steps);
    const began = performance.now();
    const advance = () => {
      const step = Math.min(steps, from + Math.floor((performance.now() - began) / stepMs));
      if (step !== this.step) {
        this.#slider.value = String(step);
        this.#onStep();
      }
      const isInSight = this.#root.offsetParent !== null;
      if (step < steps && isInSight) this.#frame = requestAnimationFrame(advance);
      else this.#pause();
    };
    this.#button.textContent = "Pause";
    advance();
  }
}
