// "Test my program" for Bob. The contest gives a program one list, so a test is one list.
import { Slot } from "../common/api.js";
import { Board, sequence } from "./board.js";
import { find, onButtons, write } from "../common/dom.js";
import { lesson } from "./how.js";
import { puzzleOf, work } from "./state.js";
import { Tester } from "../common/tester.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{moves: Square[], bob: Square[], line: Square[] | null}} Game */

/** @type {Tester<import("../common/tester.js").Diagnosis & {game?: Game}>} */
export const tester = new Tester(
  work,
  ["easy", "medium", "hard"].map((difficulty, i) => ({
    label: `A random list that takes ${i + 2} moves`,
    route: `cheerbob/generate?difficulty=${difficulty}&edition=1`,
  })),
);
/** @type {Slot<import("./game.js").Solution & {preferences: Square[]}>} */
const solver = new Slot(tester.problems);
const theirs = find("#their-game", HTMLElement);
const theirBoard = new Board(find(".board", HTMLElement, theirs));
const wrongList = find("#wrong-list", HTMLElement);

/** @type {Square[]} */
let order = [];
onButtons(wrongList, {
  explain: () => lesson.explain(puzzleOf(order)),
});

/** @returns {import("./tab.js").Screen} */
export function show() {
  const { input: body, diagnosis } = tester.show();
  const best = body ? solver.want({ route: "cheerbob?with_preferences=true", body }) : undefined;
  const game = best && diagnosis?.game;
  order = best?.preferences ?? [];
  tester.say(best && diagnosis, "Right.");
  wrongList.hidden = !game;
  if (!best || !diagnosis) return { position: { order }, status: best && "The test's list." };
  if (game) {
    theirBoard.show({
      order,
      bob: game.bob,
      you: game.moves,
      line: game.line,
      locked: true,
      countsYours: true,
    });
    write(
      find("figcaption", HTMLElement, theirs),
      `Your program's game${game.moves.length ? `: ${sequence(game.moves)}` : ""}`,
    );
  }
  return {
    position: { order, bob: best.bob, you: best.answer, line: best.line, countsYours: true },
    status: `The right game: ${sequence(best.answer)}.`,
    showsTheirGame: Boolean(game),
  };
}
