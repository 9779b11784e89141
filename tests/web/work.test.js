// Nothing that a person has made in the playground is lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import * as playground from "./playground.js";

const { PHONE, SAMPLE_LINK, boardIs, choose, click, drop, openTab, press, square } = playground;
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

test("cells too small to see take no drawing: a click zooms in", async (t) => {
  const page = await open(t, `${url}/#shape=ones&rows=1000&cols=1000`);
  await shows(page, "#keys", /too small/);
  await page.locator("canvas").hover();
  await page.mouse.down();
  await page.mouse.move(300, 300);
  await page.mouse.up();
  await page.locator("canvas").click();
  await shows(page, "#keys", /flip cells/);
  assert.equal(await hasEdits(page), false);
});

test("both tabs outlast a reload, and Back and Forward move between them", async (t) => {
  const page = await openSample(t);
  await page.getByLabel("Or paste").fill("half typed");
  await openTab(page, "Cheer Up Bob");
  await page.getByLabel("his favourite first").fill("1 1, 2");
  await choose(page, "Play him");
  await square(page, 1, 1).click();
  await choose(page, "Set his order");
  await square(page, 2, 2).click();
  await choose(page, "Best game");
  await page.reload();
  await shows(page, "#best-moves", "1,1 → 2,2 → 2,3");
  await page.goBack();
  await shows(page, "#answer", "101");
  assert.equal(await page.getByLabel("Or paste").inputValue(), "half typed");
  await page.reload();
  await shows(page, "#answer", "101");
  await page.goForward();
  await choose(page, "Set his order");
  await shows(page, "#game-status", /number 2 of 9/);
  await choose(page, "Play him");
  await boardIs(page, "OX......X");
  assert.equal(await page.getByLabel("his favourite first").inputValue(), "1 1, 2");
});

test("a link opened over one's work can be undone, or left by Back", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`);
  await shows(page, "#answer", "101");
  await page.goto(`${url}/#shape=ones&rows=2&cols=2`);
  await shows(page, "#answer", "111");
  await page.goBack();
  await shows(page, "#answer", "101");
  await click(page, "Undo");
  await shows(page, "#answer", "111");
});

const RELEASED_LINKS = {
  "puzzle=walkout&grid=3.3.Po": /^Step 4, to row 3, column 3/,
  "puzzle=walkout&grid=3.3.Po&step=2": /^Step 2, to row 2, column 2/,
  "puzzle=walkout&grid=3.3.Po&path=RR": /Step 2 was the first mistake/,
  "puzzle=walkout&shape=ones&rows=2&cols=7&seed=5": /^Step 7, to row 2, column 7/,
  "puzzle=cheerbob&order=11-21-31-12-22-32-13-23-33&step=2": /^You take row 1, column 2/,
  "puzzle=cheerbob&order=11-21-31-12-22-32-13-23-33&moves=33&hints=off":
    /^Bob took row 2, column 1/,
};
for (const [fragment, status] of Object.entries(RELEASED_LINKS)) {
  test(`a link of version 1 opens as it did: ${fragment}`, async (t) => {
    const page = await open(t, `${url}/#${fragment}`);
    await shows(page, ".status:visible", status);
    assert.equal(await copied(page, "Copy link"), `${url}/#${fragment}`);
  });
}
