// Brings what an action has produced into the window, but never from under a moving hand.

let isPressed = false;
for (const type of ["pointerdown", "pointerup", "pointercancel"])
  addEventListener(type, () => (isPressed = type === "pointerdown"), { capture: true });

/** @param {Element[]} elements If not all of them fit, the first ones do. */
export function bringIntoView(...elements) {
  // By the next frame the rest of the page has taken its new shape.
  requestAnimationFrame(() => {
    if (isPressed) return;
    for (const element of elements.toReversed()) element.scrollIntoView({ block: "nearest" });
  });
}

/**
 * Moves the button that was just pressed out from under a banner at the foot of the window.
 * @param {Element} banner
 */
export function keepButtonClearOf(banner) {
  const button = document.querySelector("button:focus");
  if (!button || banner.contains(button)) return;
  const { top, bottom } = button.getBoundingClientRect();
  if (top < innerHeight && bottom > banner.getBoundingClientRect().top) bringIntoView(button);
}

/**
 * For a new puzzle or level, which on a phone may be far above the button that made it.
 * @param {string} puzzle
 * @param {boolean} [takesKeys] Whether the next key is for the stage, and not for the box just used.
 */
export function bringStageIntoView(puzzle, takesKeys = false) {
  const typedIn = document.querySelector("textarea:focus, [type=number]:focus");
  if (takesKeys && typedIn instanceof HTMLElement) typedIn.blur();
  bringIntoView(...document.querySelectorAll(`#${puzzle} :is(.stage, .answer)`));
}
