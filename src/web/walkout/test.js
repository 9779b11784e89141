// "Test my program" for Walk Out: draws the case that the diagnosis blames.
import { Slot } from "../common/api.js";
import { copy } from "../common/clipboard.js";
import { showDifference } from "./difference.js";
import { find, onButtons } from "../common/dom.js";
import { asText, trace } from "./grid.js";
import { lesson } from "./how.js";
import { puzzleOf, work } from "./state.js";
import { Tester } from "../common/tester.js";

/** @typedef {{grid: import("./grid.js").Grid, path: string}} Case */
/** @typedef {import("../common/tester.js").Diagnosis & {expected?: string, got?: string}} Diagnosis */

/** @type {Tester<Diagnosis>} */
export const tester = new Tester(work, [
  {
    label: "100 random grids, up to 10×10",
    route: "walkout/generate?shape=mixed&cases=100&rows=10&cols=10",
  },
  {
    label: "10 random grids, up to 100×100",
    route: "walkout/generate?shape=mixed&cases=10&rows=100&cols=100",
  },
]);
const wrongCase = find("#wrong-case", HTMLElement);
/** @type {Slot<{results: Case[]}>} */
const solver = new Slot(tester.problems);

/** @type {import("./grid.js").Grid} */
let drawn = [];
onButtons(wrongCase, {
  case: (button) => copy(button, asText([drawn], true)),
  explain: () => lesson.explain(puzzleOf([drawn])),
});

/** @returns {import("./tab.js").Screen} */
export function show() {
  const { input: body, diagnosis } = tester.show();
  const route = "walkout?with_grid=true&with_path=true";
  const cases = body ? solver.want({ route, body })?.results : undefined;
  const number = diagnosis?.case;
  tester.say(cases && diagnosis, `All ${cases?.length} are right.`);
  wrongCase.hidden = !cases || !number;
  if (!cases) return {};
  if (!number) {
    // A grid that is all zeros would look like a blank picture.
    const index = Math.max(
      0,
      cases.findIndex(({ grid }) => grid.some((row) => row.includes("1"))),
    );
    const status = `The test's ${index ? `case ${index + 1}` : "first case"}. If your program gets any wrong, the smallest appears here.`;
    return { scene: { grid: cases[index].grid, step: 0 }, status, foldsThinGrid: true };
  }
  const { grid, path } = cases[number - 1];
  drawn = grid;
  showDifference(
    find(".difference", HTMLElement, wrongCase),
    diagnosis.expected ?? "",
    diagnosis.got,
  );
  return {
    scene: { grid, walk: trace(grid, path), step: path.length },
    status: `Case ${number}, ${grid.length}×${grid[0].length}, with a walk that writes the answer.`,
    foldsThinGrid: true,
  };
}
