// Which part of the grid the canvas shows.
import { clamp } from "../common/dom.js";

const MARGIN = 8;
const MAX_CELL_SIZE = 96;
const MIN_TARGET_SIZE = { mouse: 8, finger: 12 };

export class Viewport {
  // In CSS pixels: the canvas, a cell, and where the grid's top left corner lies.
  width = 1;
  height = 1;
  scale = 1;
  x = 0;
  y = 0;
  rows = 1;
  cols = 1;

  get #fittingScale() {
    const room = (/** @type {number} */ size) => Math.max(1, size - 2 * MARGIN);
    return Math.min(room(this.width) / this.cols, room(this.height) / this.rows, MAX_CELL_SIZE);
  }

  get fits() {
    return this.scale === this.#fittingScale;
  }

  /** Whether a cell is large enough to be pointed at on purpose. */
  canAim(withFinger = false) {
    return this.scale >= MIN_TARGET_SIZE[withFinger ? "finger" : "mouse"];
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const { fits } = this;
    Object.assign(this, { width: Math.max(1, width), height: Math.max(1, height) });
    this.zoom(fits ? 0 : 1);
  }

  fit() {
    this.scale = this.#fittingScale;
    this.pan(0, 0);
  }

  /**
   * Keeps the point `x`, `y` where it is.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = clamp(this.scale * factor, this.#fittingScale, MAX_CELL_SIZE);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }

  /**
   * A side that fits is centred, and one that does not stops at its ends. Rounding can leave a side
   * that just fits a hair too long, and its place would then depend on where it had been.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const settle = (/** @type {number} */ offset, /** @type {number} */ spare) =>
      this.fits || spare >= 2 * MARGIN ? spare / 2 : clamp(offset, spare - MARGIN, MARGIN);
    this.x = settle(this.x + dx, this.width - this.cols * this.scale);
    this.y = settle(this.y + dy, this.height - this.rows * this.scale);
  }

  /** @param {import("./grid.js").Cell} cell */
  reveal({ row, col }) {
    const [x, y] = [this.centreX(col), this.centreY(row)];
    const edge = Math.min(2 * this.scale + MARGIN, this.height / 2);
    this.pan(clamp(x, edge, this.width - edge) - x, clamp(y, edge, this.height - edge) - y);
  }

  /**
   * Whether a cell, or a step into it, can be seen.
   * @param {number} row
   * @param {number} col
   */
  shows(row, col) {
    const x = this.centreX(col);
    const y = this.centreY(row);
    return Math.max(-x, -y, x - this.width, y - this.height) < 2 * this.scale;
  }

  /** @param {number} col */
  centreX(col) {
    return this.x + (col + 0.5) * this.scale;
  }

  /** @param {number} row */
  centreY(row) {
    return this.y + (row + 0.5) * this.scale;
  }

  /**
   * The cell under a point, which may be off the grid.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    return {
      row: Math.floor((y - this.y) / this.scale),
      col: Math.floor((x - this.x) / this.scale),
    };
  }
}
