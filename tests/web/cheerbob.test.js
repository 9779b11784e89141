import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";

const url = await startPuzzled();
const open = await startBrowser();
const BOB = `${url}/#puzzle=cheerbob`;

const square = (page, row, col) => page.getByRole("button", { name: `Row ${row}, column ${col}` });
const marks = async (page) =>
  (await page.locator("#board .mark").allTextContents()).map((mark) => mark || ".").join("");

async function move(page, row, col) {
  await square(page, row, col).click();
  await page.getByRole("button", { name: `Row ${row}, column ${col}, O` }).waitFor();
}

test("the keyboard opens the tab, and the best game replays move by move", async (t) => {
  const page = await open(t, url);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#best-moves", "1,1 → 2,2 → 2,3");
  assert.equal(await marks(page), "OX..OOXXX");
  assert.equal(await page.getByRole("button", { name: "in the winning line" }).count(), 3);
  await page.getByRole("slider").fill("5");
  assert.equal(await marks(page), "OX..O.X.X");
  assert.equal(await page.locator(".winning").count(), 0);
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#game-status", /and wins/);
});

test("his order is set by clicking, by typing or by shuffling", async (t) => {
  const page = await open(t, BOB);
  await page.getByLabel("Set his order").check();
  await square(page, 3, 3).click({ clickCount: 2 });
  for (let i = 0; i < 9; i++) await square(page, Math.floor(i / 3) + 1, (i % 3) + 1).click();
  await shows(page, "#best-moves", "2,1 → 2,2");

  const list = page.getByLabel("his favourite first");
  await list.fill("[[1,1],[2,1]] (3, 1), 1,2 2,2\n3 2, 1 3, 2 3, 3 3");
  await page.getByRole("button", { name: "Use this list" }).click();
  await shows(page, "#best-moves", "1,2 → 1,3");

  const [reply] = await Promise.all([page.waitForResponse(/generate/), page.click("#shuffle")]);
  const [row, col] = (await reply.json()).preferences[0];
  await page
    .getByRole("button", { name: `Row ${row}, column ${col}, X, move 1, number 1 on` })
    .waitFor();
});

test("playing him, with hints, and a link to the game", async (t) => {
  const page = await open(t, BOB);
  await page.getByLabel("Play him").check();
  await move(page, 1, 1);
  await move(page, 2, 2);
  await shows(page, "#board .best .note", "★ wins in 1");
  const restored = await open(t, await copied(page, "Copy link"));
  await move(restored, 2, 3);
  await shows(restored, "#game-status", /Bob wins, in the fewest moves/);

  await page.getByLabel("Hints").uncheck();
  await page.locator("#board .best").waitFor({ state: "detached" });
  await move(page, 3, 2);
  await page.getByRole("button", { name: "Restart" }).click();
  await shows(page, "#game-status", /Bob took row 1, column 2/);
});

test("errors appear on the square or the entry that they name", async (t) => {
  const page = await open(t, `${BOB}&moves=11-11`, { refusals: true });
  await shows(page, "#board-problem", /you have already taken/);
  await square(page, 1, 2).click();
  await shows(page, "#board-problem", /Bob has already taken/);
  assert.match(await page.getAttribute("#board .faulty", "aria-label"), /^Row 1, column 2/);
  await page.getByLabel("his favourite first").fill("1 1, <i>2 2, 3 3");
  await page.getByRole("button", { name: "Use this list" }).click();
  await shows(page, "#order-problem mark", "<i>2 2");
});
