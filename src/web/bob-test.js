// "Test my program" for Bob. The contest gives a program one list, so a test is one list.
import { Slot } from "./api.js";
import { sequence } from "./board.js";
import { find } from "./dom.js";
import { cheerbob } from "./store.js";
import { Tester } from "./tester.js";

export const tester = new Tester(find("#cheerbob", HTMLElement), cheerbob, [
  { label: "A list that takes 2 moves", route: "cheerbob/generate?difficulty=easy" },
  { label: "A list that takes 3 moves", route: "cheerbob/generate?difficulty=medium" },
  { label: "A list that takes 4 moves", route: "cheerbob/generate?difficulty=hard" },
]);
/** @type {Slot<import("./bob-game.js").Solution & {preferences: import("./board.js").Square[]}>} */
const solver = new Slot(tester.problems);
/** @type {Slot<{claim: import("./api.js").Claim}>} */
const checker = new Slot(tester.problems);

/**
 * @param {import("./store.js").Bob} state
 * @returns {import("./cheerbob.js").Screen}
 */
export function show({ checked }) {
  const body = tester.show();
  const best = body ? solver.want({ route: "cheerbob?with_preferences=true", body }) : undefined;
  const order = best?.preferences ?? [];
  const call = { route: "cheerbob/check", body: { preferences: order, claim: checked } };
  const claim = best && checked !== null ? checker.want(call)?.claim : undefined;
  tester.say(
    !claim
      ? ""
      : claim.right
        ? "✓ Right. Try another test, and a longer one."
        : `✕ ${claim.detail}`,
  );
  if (!best || !claim) return { position: { order }, status: best && "The test's list." };
  return {
    position: { order, bob: best.bob, you: best.answer, line: best.line },
    status: `The right game: ${sequence(best.answer)}.`,
  };
}
