import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import { boardIs, choose, click, delay, enterList, press, square } from "./playground.js";

const url = await startPuzzled();
const open = await startBrowser();
const BOB = `${url}/#puzzle=cheerbob`;

test("the keyboard opens the tab, and the best game replays move by move", async (t) => {
  const page = await open(t, url);
  await press(page, "Tab", "ArrowRight");
  await shows(page, "#best-moves", "1,1 → 2,2 → 2,3");
  await boardIs(page, "OX..OOXXX");
  assert.equal(await page.getByRole("button", { name: "in the winning line" }).count(), 3);
  assert.equal(await copied(page, "Copy answer"), "1 1\n2 2\n2 3\n");
  await page.getByRole("slider").fill("5");
  await boardIs(page, "OX..O.X.X");
  assert.equal(await page.locator(".winning").count(), 0);
  await click(page, "Run");
  await shows(page, "#game-status", /and wins/);
});

test("his order is set by clicking, by typing or by shuffling", async (t) => {
  const page = await open(t, BOB);
  await Promise.all([page.waitForResponse(/with_preferences/), click(page, "Use this list")]);
  await page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  await choose(page, "Set his order");
  await square(page, 3, 3).click({ clickCount: 2 });
  for (let i = 0; i < 9; i++) await square(page, Math.floor(i / 3) + 1, (i % 3) + 1).click();
  await shows(page, "#best-moves", "2,1 → 2,2");

  await enterList(page, "(1,1), (2,1), (3,1), (1,2), (2,2), (3,2), (1,3), (2,3), (3,3)");
  await shows(page, "#best-moves", "1,2 → 1,3");

  const [reply] = await Promise.all([page.waitForResponse(/generate/), click(page, "Shuffle")]);
  const [row, col] = (await reply.json()).preferences[0];
  await page
    .getByRole("button", { name: `Row ${row}, column ${col}, X, move 1, number 1 on` })
    .waitFor();
});

test("playing him, with hints that agree with the best move, and a link to the game", async (t) => {
  const page = await open(t, `${BOB}&moves=11`);
  await shows(page, "#best-moves", "2,2 or 2,3 or 3,1");
  await square(page, 2, 2).click();
  await shows(page, "#board .best .note", "★ wins in 1");
  const restored = await open(t, await copied(page, "Copy link"));
  await boardIs(restored, "OX..O.X.X");
  await square(restored, 2, 3).click();
  await shows(restored, "#game-status", /Bob wins, in the fewest moves/);

  await page.getByLabel("Hints").uncheck();
  await page.locator("#board .best").waitFor({ state: "detached" });
  await shows(page, "#best-moves", "\\?");
  await click(page, "Restart");
  await shows(page, "#game-status", /Bob took row 1, column 2/);
});

test("errors appear on the square or the line that they name", async (t) => {
  const page = await open(t, `${BOB}&moves=11-11`, { refusals: true });
  await shows(page, "#game-status", "✕ That square, row 1, column 1, is taken.");
  await square(page, 1, 2).click();
  await shows(page, "#game-status", /taken\.$/);
  assert.match(await page.getAttribute("#board .faulty", "aria-label"), /^Row 1, column 2/);
  await enterList(page, "1 1\n3\n1 2\n1 3\n2 1\n2 2\n2 3\n3 1\n3 2");
  await shows(page, "#order-form .problem", /^Line 2, column 1: Found "3"/);
  await enterList(page, "[[1, 1],\n[1, 1]]");
  await shows(page, "#order-form .problem", /^Line \d: [^/]*$/);
  await enterList(page, "1 1, 1 1, 1 3");
  await shows(page, "#order-form .problem", /^Line 1, column(?!.*curl)/);
});

test("two take-backs count as two, however slow the server", async (t) => {
  const page = await open(t, `${BOB}&moves=11-22`);
  await boardIs(page, "OX..O.X.X");
  const release = await delay(page, /check/);
  await click(page, "Take back");
  await click(page, "Take back");
  await boardIs(page, ".X.......");
  release();
  await shows(page, "#game-status", /Bob took row 1, column 2/);
});
