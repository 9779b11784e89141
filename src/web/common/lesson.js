// What the two lessons share: a series of frames, each belonging to one paragraph of a card.

/**
 * Picks the state's frame, and lights up its paragraph.
 * @template {{phase: number}} Frame
 * @param {Element} card
 * @param {import("./store.js").Part<import("./store.js").Common>} part
 * @param {Frame[]} frames
 * @returns {{frame?: Frame, replay: import("./player.js").Replay}}
 */
export function showLesson(card, part, frames) {
  const steps = frames.length - 1;
  const step = Math.min(part.now.frame, steps);
  const frame = frames.at(step);
  card
    .querySelectorAll("li")
    .forEach((item, i) => item.classList.toggle("now", i === frame?.phase));
  return { frame, replay: { steps, step, stepMs: 800, onStep: (to) => part.set({ frame: to }) } };
}
