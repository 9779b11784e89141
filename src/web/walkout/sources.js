// Where a new grid comes from: the generator, pasted text, or a file. The server reads them all.
import { Slot } from "../common/api.js";
import { find, onSubmit, remembering } from "../common/dom.js";
import { ProblemBox } from "../common/problem.js";
import { bringIntoView } from "../common/sight.js";
import { TextSource } from "../common/text-source.js";
import { randomSeed } from "../common/work.js";
import { cellsIn, puzzleOf, work } from "./state.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {{grid: Grid, results?: {grid: Grid}[], warnings?: string[]}} Read */

const FIELDS = ["shape", "rows", "cols"];
const MAX_CELLS = 25e6;
const TOO_LARGE = { words: "The page draws up to 25 million cells. The API takes more." };
const DAMAGED = { words: "The link's grid is damaged, so this is the example." };

const form = find("#shape-form", HTMLFormElement);
const besideForm = find("#shape-problem", HTMLElement);
const onStage = find("#stage-problem", HTMLElement);
const linkProblem = new ProblemBox(onStage);
/** @type {Slot<Read>} */
const generator = new Slot(besideForm);
/** @type {Slot<Read>} */
const linked = new Slot(onStage);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} recipe */
function isTooLarge(recipe) {
  const query = new URLSearchParams(recipe);
  return Number(query.get("rows")) * Number(query.get("cols")) > MAX_CELLS;
}

export const text = new TextSource(find("#text-form", HTMLFormElement), work, {
  route: "walkout?with_grid=true",
  member: "grids",
  puzzleOf(/** @type {Read} */ reply) {
    const grids = (reply.results ?? [reply]).map(({ grid }) => grid);
    if (grids.length === 0) return "There is no grid in this.";
    return grids.some((grid) => cellsIn([grid]) > MAX_CELLS) ? TOO_LARGE.words : puzzleOf(grids);
  },
});

function recipeInForm() {
  const fields = FIELDS.map((name) => [name, field(name).value]);
  return String(new URLSearchParams([...fields, ["seed", randomSeed()]]));
}

const checkSize = () =>
  field("rows").setCustomValidity(isTooLarge(recipeInForm()) ? TOO_LARGE.words : "");
form.addEventListener("input", checkSize);

onSubmit(form, () => {
  const recipe = recipeInForm();
  generator.send({
    route: `walkout/generate?${recipe}`,
    isMoot: work.claimPuzzle(),
    onReply: ({ grid }) => work.adopt(puzzleOf([grid], recipe)),
    onRefusal: () => void bringIntoView(besideForm),
  });
});

const fillForm = remembering((/** @type {string | null} */ recipe) => {
  if (!recipe) return;
  for (const name of FIELDS) field(name).value = new URLSearchParams(recipe).get(name) ?? "";
  checkSize();
});

export function show() {
  const { grids, recipe, isDamaged } = work.own.now;
  const isShown = work.partsInView.includes(work.own);
  const isUnmade = isShown && recipe !== null && grids.length === 0;
  const isRefused = isUnmade && isTooLarge(recipe);
  linkProblem.show(isRefused ? TOO_LARGE : isShown && isDamaged ? DAMAGED : null);
  fillForm(grids.length > 0 ? recipe : null);
  text.show();
  if (!isUnmade || isRefused) return;
  const reply = linked.want({ route: `walkout/generate?${recipe}` });
  if (reply) work.own.set({ grids: [reply.grid] });
}
