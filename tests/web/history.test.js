// Back, reload and links never lose work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load, save } from "../../src/web/common/storage.js";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import * as playground from "./playground.js";

const { SAMPLE_LINK, TWO_CASES, boardIs, choose, click, enter, openTab, press, square } =
  playground;
const url = await startPuzzled();
const open = await startBrowser();
const openSample = (t, options) => playground.openSample(open, t, url, options);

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

test("Back and then a click on a view finds the work, and its Undo", async (t) => {
  const page = await open(t, url);
  await choose(page, "How it works");
  await choose(page, "Solve");
  await enter(page, playground.SAMPLE);
  await shows(page, "#answer", "101");
  await page.goBack();
  await choose(page, "Solve");
  await shows(page, "#answer", "101");
  await click(page, "Undo");
  await shows(page, "#answer-size", /11×14/);
});

test("Play opens on the level that was last played, wherever Back has been", async (t) => {
  const page = await open(t, url);
  await choose(page, "Play");
  await click(page, "Another level");
  await shows(page, "#walk-status", /so far/);
  await press(page, "ArrowRight");
  const game = await copied(page, "Copy my game");
  await page.goBack();
  await page.goBack();
  await choose(page, "Play");
  assert.equal(await copied(page, "Copy my game"), game);
});

test("a link is a separate piece of work, and Back returns one's own", async (t) => {
  const page = await open(t, url);
  await enter(page, TWO_CASES);
  await shows(page, "#cases option", "Case 2, 3×3: 101");
  await page.goto(`${url}/#shape=zeros&rows=2&cols=2`);
  await shows(page, "#answer", "0");
  await page.goBack();
  await page.reload();
  await shows(page, "#cases option", "Case 2, 3×3: 101");
  assert.equal(await page.getByLabel("Or paste").inputValue(), TWO_CASES);
  await page.goForward();
  await shows(page, "#answer", "0");
  assert.equal(await page.getByRole("button", { name: "Undo" }).isEnabled(), false);
});

test("a grid too large for a link outlasts another link, Back and a reload", async (t) => {
  const page = await open(t, `${url}/#shape=ones&rows=2500&cols=2500`);
  await shows(page, "#answer-size", /4,999 digits/);
  await choose(page, "Draw");
  await page.locator("canvas").press("Space");
  await click(page, "Copy link");
  await shows(page, ".copied", /too large for a link/);
  await page.goto(`${url}/${SAMPLE_LINK}`);
  await shows(page, "#answer", "101");
  await page.goBack();
  await page.reload();
  await shows(page, "#answer-size", /4,998 digits/);
});

test("a reload right after a change keeps it", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`);
  await shows(page, "#answer", "101");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await page.locator("canvas").dispatchEvent("keydown", { key: " " });
  await page.reload();
  await shows(page, "#answer", "10101");
});

test("the page works on while the browser refuses calls of its history", async (t) => {
  const page = await openSample(t);
  await page.evaluate(() => {
    history.pushState = history.replaceState = () => {
      throw new DOMException("More than 100 times per 30 seconds", "SecurityError");
    };
  });
  await openTab(page, "Cheer Up Bob");
  await shows(page, "#best-moves", "1,1 → 2,2 → 2,3");
  await page.evaluate(() => delete history.replaceState);
  await page.waitForURL(/puzzle=cheerbob/);
});

test("a link has every case, and says so", async (t) => {
  const page = await open(t, url);
  await enter(page, TWO_CASES);
  await page.getByLabel("Case to draw").selectOption("Case 2, 3×3: 101");
  const friend = await open(t, await copied(page, "Copy link"));
  await shows(page, ".copied", /all 2 cases/);
  await shows(friend, "#cases option", "Case 1, 2×2: 111");
  await shows(friend, "#answer", "101");
});

test("a level's link has no moves, and a game's has them", async (t) => {
  const page = await open(t, `${url}/#view=play&seed=1`);
  await shows(page, "#walk-status", /so far/);
  await press(page, "ArrowRight", "ArrowDown");
  assert.doesNotMatch(await copied(page, "Copy link"), /path/);
  assert.match(await copied(page, "Copy my game"), /&path=RD$/);
});

test("what is stored comes back the same, and a row that Undo repeats is stored once", () => {
  const storage = { removeItem() {}, setItem: (key, text) => (storage[key] = text) };
  Object.assign(globalThis, { sessionStorage: storage, location: { pathname: "/" } });
  const grid = ["0", "0".repeat(49), "1".repeat(50), "01".repeat(5000)];
  const odd = ["", "a\nb".repeat(9), "\ud800", 0, 1.5, false, null, {}, []];
  const whole = { undos: Array(200).fill(grid), odd };
  assert.ok(save("a", whole));
  assert.deepEqual(load("a"), whole);
  assert.ok(Object.values(storage).at(-1).length < 10000);
});

const RELEASED_LINKS = {
  "puzzle=walkout&grid=3.3.Po": /^Step 4, to row 3, column 3/,
  "puzzle=walkout&grid=3.3.Po&step=2": /^Step 2, to row 2, column 2/,
  "puzzle=walkout&grid=3.3.Po&path=RR": /Step 2 was the first mistake/,
  "puzzle=walkout&shape=ones&rows=2&cols=7&seed=5": /^Step 7, to row 2, column 7/,
  "puzzle=cheerbob&order=11-21-31-12-22-32-13-23-33&step=2": /^You take row 1, column 2/,
  "puzzle=cheerbob&order=11-21-31-12-22-32-13-23-33&moves=33&hints=off":
    /^Bob took row 2, column 1/,
  // Version 2
  "puzzle=walkout&view=how&grid=3.3.Po&frame=5": /^Digit 2 is 0/,
  "puzzle=walkout&view=how&grid=3.3.Po&frame=2": /2 in all/,
  "puzzle=cheerbob&view=how&order=11-21-31-12-22-32-13-23-33&frame=1": /^Try row 1, column 2/,
  "puzzle=walkout&view=test&kind=0&seed=7": /^The test's/,
  // Version 3
  "puzzle=walkout&view=test&number=2": /^The test's case 3/,
  "puzzle=walkout&grid=2.2.8&grid=3.3.Po&case=2": /^Step 4, to row 3, column 3/,
  "puzzle=walkout&view=how&grid=3.3.Po&frame=4.5": /^For digit 2/,
};
for (const [fragment, status] of Object.entries(RELEASED_LINKS)) {
  test(`a released link opens as it did: ${fragment}`, async (t) => {
    const page = await open(t, `${url}/#${fragment}`);
    await shows(page, ".status:visible", status);
    assert.equal(await copied(page, "Copy link"), `${url}/#${fragment}`);
  });
}

const RELEASED_GAMES = {
  "puzzle=walkout&view=play&difficulty=hard&seed=1&path=RRRRRRDD": /so far: 1001111$/,
  "puzzle=cheerbob&view=play&difficulty=medium&seed=2&moves=22": /^Bob took row 3, column 2/,
};
for (const [fragment, status] of Object.entries(RELEASED_GAMES)) {
  test(`a released link opens its level and its moves: ${fragment}`, async (t) => {
    const page = await open(t, `${url}/#${fragment}`);
    await shows(page, ".status:visible", status);
    assert.equal(await copied(page, "Copy my game"), `${url}/#${fragment}`);
  });
}

test("an old link keeps its edition, and the levels after it are of the latest", async (t) => {
  const page = await open(t, `${url}/#puzzle=walkout&view=play&difficulty=hard&seed=1`);
  await shows(page, ".level h2 small:visible", "1, edition 1");
  const asked = page.waitForRequest(/generate/);
  await page.click("button[value=today]:visible");
  assert.match((await asked).url(), /&edition=2$/);
  assert.match(await copied(page, "Copy link"), /&difficulty=hard&seed=[\d-]{10}&edition=2$/);
  await page.goBack();
  await shows(page, ".level h2 small:visible", "1, edition 1");
});
