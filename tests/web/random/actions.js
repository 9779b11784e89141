// What a person might do next. Each action has a weight, and does nothing where it does not apply.

const LINKS = [
  "grid=3.3.Po",
  "puzzle=walkout&grid=3.3.Po&path=RR",
  "puzzle=walkout&grid=3.3.Po&grid=2.2.8&case=2",
  "puzzle=walkout&shape=maze&rows=5&cols=7&seed=5&step=3",
  "puzzle=walkout&view=how&grid=3.3.Po&frame=4",
  "puzzle=walkout&view=play&difficulty=hard&seed=1&path=RD",
  "puzzle=walkout&view=test&kind=0&seed=7",
  "puzzle=cheerbob&order=11-21-31-12-22-32-13-23-33&moves=33",
  "puzzle=cheerbob&view=play&difficulty=medium&seed=2",
  "puzzle=cheerbob&view=test&number=3",
];
const BUTTONS = `hint give-up today another explain test shuffle back restart next previous D R`;

/** Numbers that depend on the seed alone. */
export function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  return { below, pick: (list) => list[below(list.length)] };
}

function gridText({ below, pick }) {
  const grid = (cols) =>
    Array.from({ length: 2 + below(5) }, () =>
      Array.from({ length: cols }, () => below(2)).join(""),
    );
  const cases = [grid(3), grid(4 + below(3))];
  const contest = cases.map((rows) => `${rows.length} ${rows[0].length}\n${rows.join("\n")}\n`);
  return pick([
    cases[1].join("\n"),
    `2\n${contest.join("")}`,
    `2\n${contest.join("")}`,
    "011\n1x1",
    "",
  ]);
}

function listText({ below, pick }) {
  const squares = ["1 1", "1 2", "1 3", "2 1", "2 2", "2 3", "3 1", "3 2", "3 3"];
  const list = Array.from({ length: 9 }, () => squares.splice(below(squares.length), 1)).join("\n");
  return pick([list, list, "1 1, 1 1"]);
}

/** Clicks one of the visible elements that match, and returns its name. */
export function clickOne(page, selector, choice = 0) {
  return page.evaluate(
    (wanted, place) => {
      const all = [...document.querySelectorAll(wanted)].filter((one) => one.checkVisibility());
      const element = all[place % all.length];
      element?.click();
      return element && (element.ariaLabel || element.value || element.textContent);
    },
    selector,
    choice,
  );
}

const clicking =
  (selector) =>
  ({ page, random }) =>
    clickOne(page, selector, random.below(720));

/** Puts `given` in the box, or else a random text. */
export function filling(inputType, given) {
  return ({ page, random, screen }) => {
    const { puzzle, view } = screen.work;
    const outputs = ["1\n", "1 1\n2 2\n", "1 3\n2 1\n", "Case #1: 0\n"];
    const text =
      view === "test" ? random.pick(outputs) : (puzzle === "walkout" ? gridText : listText)(random);
    const fill = (value, type) => {
      const area = [...document.querySelectorAll("form textarea")].find((one) =>
        one.checkVisibility(),
      );
      if (!area) return undefined;
      area.value = value;
      area.dispatchEvent(new InputEvent("input", { inputType: type }));
      return JSON.stringify(value);
    };
    return page.evaluate(fill, given ?? text, inputType);
  };
}

async function stroke({ page, random, screen }) {
  if (screen.work.puzzle !== "walkout" || screen.work.mode !== "draw") return undefined;
  const [x, y] = await page.$eval("canvas", (canvas) => {
    scrollTo(0, 0);
    const box = canvas.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  });
  const near = () => [x + random.below(160) - 80, y + random.below(160) - 80].map(Math.round);
  await page.mouse.move(...near());
  await page.mouse.down();
  await page.mouse.move(...near());
  await page.mouse.up();
  return "drawn";
}

function pressing(...keys) {
  return async ({ page, random }) => {
    const chord = random.pick(keys).split("+");
    await page.evaluate(() => document.querySelector("textarea:focus")?.blur());
    for (const key of chord) await page.keyboard.down(key);
    for (const key of chord.toReversed()) await page.keyboard.up(key);
    return chord.join("+");
  };
}

export function dropFile({ page, random, screen }, given) {
  if (screen.work.view === "test") return undefined;
  const drop = (text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "chosen.txt"));
    document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    return JSON.stringify(text);
  };
  const text = (screen.work.puzzle === "walkout" ? gridText : listText)(random);
  return page.evaluate(drop, given ?? text);
}

function otherCase({ page }) {
  return page.$eval("#cases select", (list) => {
    if (!list.checkVisibility()) return undefined;
    list.selectedIndex = (list.selectedIndex + 1) % list.length;
    list.dispatchEvent(new Event("change"));
    return `case ${list.selectedIndex + 1}`;
  });
}

function generate({ page, random }) {
  const submit = (form, shape) => {
    if (!form.checkVisibility()) return undefined;
    form.shape.value = shape;
    form.rows.value = form.cols.value = 7;
    form.requestSubmit();
    return shape;
  };
  return page.$eval("#shape-form", submit, random.pick(["maze", "random"]));
}

async function link({ page, random }) {
  const fragment = `${random.pick(LINKS)}&from=${random.below(1e6)}`;
  await page.evaluate((hash) => (location.hash = hash), fragment);
  return fragment;
}

/** Each returns what it did, or nothing. Those that travel in the history are the session's. */
export const ACTIONS = {
  stroke: [8, stroke],
  paste: [5, filling("insertFromPaste")],
  file: [3, dropFile],
  type: [2, filling("insertText")],
  submit: [2, clicking("form:not(#shape-form) button:not([type])")],
  generate: [2, generate],
  otherCase: [6, otherCase],
  tab: [1, clicking("[role=tab][aria-selected=false]")],
  view: [4, clicking("#views input")],
  choice: [4, clicking("section input:is([type=radio], [type=checkbox])")],
  button: [
    6,
    clicking(`section :is(${BUTTONS.replace(/\S+/g, "[value=$&]").replaceAll(" ", ",")})`),
  ],
  square: [8, clicking("#board button[aria-disabled=false]")],
  key: [5, pressing("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp")],
  undo: [4, pressing("Control+z", "Control+z", "Control+y")],
  link: [2, link],
};
