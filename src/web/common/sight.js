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
 * Moves the button that was just pressed, and any word on a file or a text, out from under a banner
 * at the foot of the window.
 * @param {Element} banner
 */
export function keepClearOf(banner) {
  const { top: edge, height } = banner.getBoundingClientRect();
  const candidates = document.querySelectorAll(
    "section :is(button:focus, .problem, .notes:not(:empty))",
  );
  const covered = [...candidates].filter((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top < innerHeight + height && bottom > edge; // new words may have pushed it further down
  });
  if (covered.length > 0) bringIntoView(...covered);
}

/** @param {Element} element */
const isShown = (element) => element.getClientRects().length > 0;

/**
 * If the element that had the focus is now hidden, the first of `heirs` that is shown gets it, or
 * else the nearest button before it, so that Tab goes on from the same place.
 * @param {Element | null} focused
 * @param {Element[]} heirs
 */
export function passFocusOn(focused, heirs) {
  if (!focused || isShown(focused)) return;
  const isBefore = (/** @type {Element} */ element) =>
    element.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING;
  const before = [...document.querySelectorAll("button:enabled")].filter(isBefore).reverse();
  const heir = [...heirs, ...before].find(isShown);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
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
