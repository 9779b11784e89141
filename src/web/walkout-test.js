// "Test my program" for Walk Out: finds the smallest case that an output gets wrong.
import { navigate } from "./address.js";
import { Slot } from "./api.js";
import { copy } from "./clipboard.js";
import { counted, find, onButtons } from "./dom.js";
import { trace } from "./grid.js";
import { walkout, withGrids } from "./store.js";
import { Tester } from "./tester.js";

/** @typedef {{grid: import("./grid.js").Grid, answer: string, path: string}} Case */
/** @typedef {import("./walkout.js").Screen} Screen */

const LONGEST_QUOTE = 40;

export const tester = new Tester(find("#walkout", HTMLElement), walkout, [
  {
    label: "100 grids, up to 10×10",
    route: "walkout/generate?shape=mixed&cases=100&rows=10&cols=10",
  },
  {
    label: "10 grids, up to 100×100",
    route: "walkout/generate?shape=mixed&cases=10&rows=100&cols=100",
  },
]);
const actions = find("#wrong-case", HTMLElement);
/** @type {Slot<{results: Case[]}>} */
const solver = new Slot(tester.problems);
/** @type {Slot<{claim: import("./api.js").Claim}>} */
const checker = new Slot(tester.problems);

/** @type {import("./grid.js").Grid} */
let drawn = [];
onButtons(actions, {
  case: (button) => copy(button, `1\n${drawn.length} ${drawn[0].length}\n${drawn.join("\n")}\n`),
  explain: () => navigate(() => walkout.edit({ ...withGrids([drawn]), view: "how" })),
});

/** @param {string} text */
const quoted = (text) => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

/**
 * @param {Case[]} cases
 * @param {string} output
 * @returns {{verdict: string, index?: number, claim?: string}} With the case to draw, if one is wrong.
 */
function judge(cases, output) {
  const lines = output
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const counts = `The output has ${counted(lines.length, "line")}, and the test has ${cases.length} cases.`;
  if (lines.length === 0) return { verdict: "Paste what your program printed first." };
  if (lines.length > cases.length)
    return { verdict: `✕ ${counts} Print one line for each, with no prompts or debugging.` };
  const cells = (/** @type {number} */ i) => cases[i].grid.length * cases[i].grid[0].length;
  const wrong = [...lines.keys()].filter((i) => lines[i] !== cases[i].answer);
  const [index] = wrong.sort((a, b) => cells(a) - cells(b));
  if (wrong.length > 0) {
    const short = lines.length < cases.length ? ` ${counts}` : "";
    const verdict = `✕ ${wrong.length} of ${lines.length} wrong.${short} The smallest is case ${index + 1}.`;
    return { verdict, index, claim: lines[index] };
  }
  if (lines.length < cases.length)
    return {
      verdict: `✕ ${counts} Did the program stop in case ${lines.length + 1}?`,
      index: lines.length,
    };
  return { verdict: `✓ All ${cases.length} are right. Try another test, and the other size.` };
}

/**
 * @param {import("./store.js").Walkout} state
 * @returns {Screen}
 */
export function show({ checked }) {
  const body = tester.show();
  const cases = body
    ? solver.want({ route: "walkout?with_grid=true&with_path=true", body })?.results
    : undefined;
  const { verdict = "", index, claim } = cases && checked !== null ? judge(cases, checked) : {};
  actions.hidden = index === undefined;
  if (!cases || index === undefined) {
    tester.say(verdict);
    const status =
      "The test's first case. If your program gets any wrong, the smallest appears here.";
    return cases ? { scene: { grid: cases[0].grid, step: 0 }, status } : {};
  }
  const { grid, answer, path } = cases[index];
  const diagnosis =
    claim && checker.want({ route: "walkout/check", body: { grid, claim } })?.claim.detail;
  tester.say(`${verdict} ${diagnosis ?? ""}`);
  drawn = grid;
  return {
    scene: { grid, walk: trace(grid, path), step: path.length },
    status: `Case ${index + 1}: this walk writes ${quoted(answer)}, but your program printed ${quoted(claim ?? "nothing")}.`,
  };
}
