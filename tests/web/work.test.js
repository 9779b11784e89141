// What changes the work in the playground, what does not, and what Undo takes back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import * as playground from "./playground.js";

const { PHONE, SAMPLE_LINK, choose, click, drop, openTab, press } = playground;
const url = await startPuzzled();
const open = await startBrowser();
const openSample = (t, options) => playground.openSample(open, t, url, options);
const hasEdits = (page) => page.getByRole("button", { name: "Undo" }).isEnabled();

test("Undo and Redo take a whole stroke, a new grid and a new list", async (t) => {
  const page = await openSample(t);
  await page.locator("canvas").hover();
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 96, y + height / 2 + 96, { steps: 4 });
  await page.mouse.up();
  await shows(page, "#answer", "0");
  await click(page, "Generate");
  await shows(page, "#answer-size", /16×20/);
  await press(page, "Control+Z");
  await shows(page, "#answer", "0");
  await click(page, "Undo");
  await shows(page, "#answer", "101");
  await press(page, "Control+Shift+Z");
  await shows(page, "#answer", "0");

  await openTab(page, "Cheer Up Bob");
  await playground.enterList(page, "1 1, 2 1, 3 1, 1 2, 2 2, 3 2, 1 3, 2 3, 3 3");
  await shows(page, "#best-moves", "1,2 → 1,3");
  await click(page, "Undo");
  await shows(page, "#best-moves", "1,1 → 2,2 → 2,3");
});

test("a paste on the canvas, dragged text and the Shape list change nothing", async (t) => {
  const page = await open(t, url);
  await shows(page, "#answer", /1/);
  await page.evaluate(() => navigator.clipboard.writeText("11"));
  await page.locator("canvas").press("Control+V");
  await drop(page, () => {
    const data = new DataTransfer();
    data.setData("text/plain", "101");
    return data;
  });
  await page.getByLabel("Shape").press("ArrowDown");
  await playground.picture(page); // a frame has passed, so whatever those set off has begun
  await page.locator("#pending").waitFor({ state: "hidden" });
  assert.equal(await page.locator("#pending").getAttribute("hidden"), "");
  assert.equal(await hasEdits(page), false);
});

test("a swipe scrolls the page, and draws nothing", async (t) => {
  const page = await open(t, url, PHONE);
  await shows(page, "#answer", /1/);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...ys) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: ys.map((y) => ({ x: 180, y })) });
  await touch("touchStart", 520);
  for (const y of [500, 450, 400, 350]) await touch("touchMove", y);
  await touch("touchEnd");
  await page.waitForFunction(() => scrollY > 50);
  assert.equal(await hasEdits(page), false);
});

test("a large grid opens in Pan, and in Draw a double click only zooms", async (t) => {
  const page = await open(t, `${url}/#shape=ones&rows=1000&cols=1000`);
  await page.getByRole("radio", { name: "Pan", checked: true }).waitFor();
  await choose(page, "Draw");
  await shows(page, "#keys", /too small/);
  await page.locator("canvas").hover();
  await page.mouse.down();
  await page.mouse.move(300, 300);
  await page.mouse.up();
  await page.locator("canvas").dblclick();
  await shows(page, "#keys", /flip cells/);
  assert.equal(await hasEdits(page), false);
});

test("in a game Undo takes back a step, and each level keeps its walk", async (t) => {
  const page = await openSample(t);
  const walked = (digits) =>
    page.locator(`.level .tape > :nth-child(${digits}):last-child`).waitFor();
  await choose(page, "Play");
  await walked(1);
  await press(page, "ArrowRight", "ArrowDown", "ArrowDown", "Control+Z");
  await walked(3);
  await choose(page, "Hard");
  await walked(1);
  await press(page, "Control+Z", "ArrowDown");
  await walked(2);
  await choose(page, "Easy");
  await click(page, "Today's level");
  await walked(3);
  await click(page, "Redo");
  await walked(4);
  await choose(page, "Solve");
  await shows(page, "#answer", "101");
});

test("after a win an arrow does nothing, and Backspace takes a move back", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}&path=RDDR`);
  await shows(page, "#walk-status", /^✓/);
  await press(page, "ArrowUp", "Backspace");
  assert.match(await copied(page, "Copy link"), /path=RDD$/);
  await page.goto(`${url}/#puzzle=cheerbob&moves=11-22-23`);
  await shows(page, "#game-status", /^✓/);
  await press(page, "Backspace");
  await playground.boardIs(page, "OX..O.X.X");
});

test("while walking, a list that has the focus keeps the arrow keys", async (t) => {
  const page = await open(t, `${url}/#grid=2.2.8&grid=3.3.Po&path=`);
  await page.getByLabel("Case to draw").press("ArrowDown");
  await shows(page, "#answer", "101");
  assert.equal(await hasEdits(page), false);
});

test("Bob's hint names and marks the mistake, once the game is over too", async (t) => {
  const page = await open(t, `${url}/#puzzle=cheerbob&view=play&difficulty=hard&seed=1`);
  await shows(page, "#game-status", /Your move/);
  while (/Your move\.$/.test(await page.textContent("#game-status"))) {
    await page.getByRole("button", { name: "free" }).last().click();
    await shows(page, "#game-status", /./);
  }
  await click(page, "Hint");
  await shows(page, "#game-status", /first mistake/);
  const [, named] = (await page.textContent("#game-status")).match(/move to r(.*) was/);
  assert.match(await page.getAttribute("#board .faulty", "aria-label"), RegExp(`^R${named}, O`));
});

test("a paste replaces an output that has been checked", async (t) => {
  const page = await open(t, `${url}/#puzzle=cheerbob&view=test`);
  for (const [output, verdict] of [
    ["1 3\n", /^✕/],
    ["1 1\n2 2\n2 3\n", /^✓/],
  ]) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), output);
    await page.getByRole("textbox", { name: "Your program's output" }).press("Control+V");
    await shows(page, "#cheerbob .verdict", verdict);
  }
});

test('"Copied." outlasts Run, and is not said of nothing', async (t) => {
  const page = await openSample(t);
  await click(page, "Run");
  await copied(page, "Copy answer");
  await shows(page, "#walk-status", /^Step 4/);
  assert.equal(await page.textContent(".copied"), "Copied.");
  await playground.enter(page, "1");
  await shows(page, "#answer", "1");
  await click(page, "Copy path");
  await shows(page, ".copied", /nothing to copy/);
});

test("a new level is fitted to the view", async (t) => {
  const page = await open(t, `${url}/#view=play&difficulty=hard&seed=1&edition=2`);
  await shows(page, "#walk-status", /so far/);
  await click(page, "Zoom in");
  await page.locator("canvas.zoomed").waitFor();
  await click(page, "Another level");
  await page.locator("canvas:not(.zoomed)").waitFor();
});

test("no view is wider than a phone of 320 pixels", async (t) => {
  const page = await open(t, url, { ...PHONE, viewport: { width: 320, height: 600 } });
  for (const tab of ["Walk Out", "Cheer Up Bob"]) {
    await openTab(page, tab);
    for (const view of ["Solve", "How it works", "Test my program", "Play"]) {
      await choose(page, view);
      await shows(page, ".status:visible", /./);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
    }
  }
});

test("looking at another case keeps Redo", async (t) => {
  const page = await open(t, `${url}/#grid=2.2.8&grid=3.3.Po&case=2`);
  await shows(page, "#answer", "101");
  await page.locator("canvas").click();
  await shows(page, "#answer", "1");
  await click(page, "Undo");
  await page.getByLabel("Case to draw").selectOption({ index: 0 });
  await shows(page, "#answer", "111");
  await click(page, "Redo");
  await shows(page, "#answer", "1");
});
