// Where a new grid comes from: the generator, pasted text, or a file. The server reads them all.
import { Slot } from "../common/api.js";
import { find, onSubmit, remembering } from "../common/dom.js";
import { ProblemBox } from "../common/problem.js";
import { bringIntoView } from "./stage.js";
import { randomSeed, walkout, withGrids } from "../common/store.js";
import { TextSource } from "../common/text-source.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {{grid: Grid, results?: {grid: Grid}[], warnings?: string[]}} Read */

const FIELDS = ["shape", "rows", "cols"];
const MOST_CELLS = 25e6;
const TOO_LARGE = "The page draws up to 25 million cells. The API takes more.";
const DAMAGED = "The link's grid is damaged, so this is the example.";

const form = find("#shape-form", HTMLFormElement);
const onStage = find("#stage-problem", HTMLElement);
const linkProblem = new ProblemBox(onStage);
/** @type {Slot<Read>} */
const generator = new Slot(find("#shape-problem", HTMLElement));
/** @type {Slot<Read>} */
const linked = new Slot(onStage);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} recipe */
function isTooLarge(recipe) {
  const query = new URLSearchParams(recipe);
  return Number(query.get("rows")) * Number(query.get("cols")) > MOST_CELLS;
}

/**
 * @param {Grid[]} grids
 * @param {string} [recipe]
 */
function adopt(grids, recipe) {
  walkout.edit(withGrids(grids, recipe));
  bringIntoView();
  return grids;
}

export const text = new TextSource(
  find("#text-form", HTMLFormElement),
  walkout,
  "walkout?with_grid=true",
  (/** @type {Read} */ reply) => {
    const grids = (reply.results ?? [reply]).map(({ grid }) => grid);
    if (grids.length === 0) return "There is no grid in this.";
    return grids.some((grid) => grid.length * grid[0].length > MOST_CELLS)
      ? TOO_LARGE
      : adopt(grids);
  },
);

onSubmit(form, () => {
  const fields = FIELDS.map((name) => [name, field(name).value]);
  const recipe = String(new URLSearchParams([...fields, ["seed", randomSeed()]]));
  generator.clear();
  if (isTooLarge(recipe)) generator.box.show({ detail: TOO_LARGE });
  else
    generator.send({
      route: `walkout/generate?${recipe}`,
      onReply: ({ grid }) => adopt([grid], recipe),
    });
});

/** Drops a grid that is still on its way, and what was said about the last one. */
const startAfresh = remembering((/** @type {Grid[]} */ grids) => {
  const { recipe, isDamaged } = walkout.now;
  generator.clear();
  linkProblem.hide();
  if (isDamaged) linkProblem.show({ detail: DAMAGED });
  if (recipe && isTooLarge(recipe)) linkProblem.show({ detail: TOO_LARGE });
  if (!recipe || grids.length === 0) return;
  for (const name of FIELDS) field(name).value = new URLSearchParams(recipe).get(name) ?? "";
});

export function show() {
  const { grids, recipe } = walkout.now;
  startAfresh(grids);
  text.show(grids);
  if (grids.length > 0 || !recipe || isTooLarge(recipe)) return;
  const reply = linked.want({ route: `walkout/generate?${recipe}` });
  if (reply) walkout.set({ grids: [reply.grid] });
}
