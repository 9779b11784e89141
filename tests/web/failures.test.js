// The playground shows what is so: errors in view, stale answers marked, and retries that repeat.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shows, startBrowser, startPuzzled } from "./harness.js";
import * as playground from "./playground.js";

const { API, LAPTOP, PHONE, SAMPLE, SAMPLE_LINK, TWO_CASES } = playground;
const { boardIs, choose, click, enter, inView, square } = playground;
const url = await startPuzzled();
const open = await startBrowser();
const BOB = "#puzzle=cheerbob";

for (const [name, size] of Object.entries({ PHONE, LAPTOP })) {
  test(`a typo is in view with its line, and the old answer is marked: ${name}`, async (t) => {
    const page = await open(t, url, { ...size, refusals: true });
    await enter(page, `${"0011\n".repeat(40)}01x1\n${"0011\n".repeat(40)}`);
    await inView(page, "#text-form .problem");
    await inView(page, "#text-form textarea");
    const topLine = await page
      .getByLabel("Or paste")
      .evaluate((area) => area.scrollTop / parseFloat(getComputedStyle(area).lineHeight));
    assert.ok(topLine > 38 && topLine < 40.5, `line ${topLine} is at the top`);
    await shows(page, ".stale #answer-size", /not of your text/);
  });
}

test("a late reply shows as pending, and then as a timeout", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`, { refusals: true });
  await shows(page, "#answer", "101");
  await page.clock.install();
  await playground.delay(page, API);
  await page.locator("canvas").click();
  await page.getByText("Waiting for the server").waitFor();
  await shows(page, ".stale #answer-size", "of an earlier grid");
  await shows(page, "#tape", "00101");
  await page.clock.fastForward(21000);
  await shows(page, "#outage", /did not answer in 20 seconds/);
  assert.equal(await page.getByText("Waiting for the server").isVisible(), false);
});

test("a proxy's 429 is an outage, and no fault of the grid", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`, { refusals: true });
  await shows(page, "#answer", "101");
  const json = { status: 429, code: "overloaded", detail: "Too many requests." };
  await page.route(API, (route) => route.fulfill({ status: 429, json }), { times: 1 });
  await page.locator("canvas").click();
  await shows(page, "#outage", /Too many requests/);
  await click(page, "Try again");
  await shows(page, "#answer", "1");
});

// The link to open, what to do while the server is away, and what "Try again" then brings.
const ACTIONS = {
  stroke: [SAMPLE_LINK, (page) => page.locator("canvas").click(), "#answer", "1"],
  step: [`${SAMPLE_LINK}&path=`, (page) => click(page, "Step down"), "#walk-status", /Step 1 was/],
  text: ["", (page) => enter(page, SAMPLE), "#answer", "101"],
  generate: ["", (page) => click(page, "Generate"), "#answer-size", /16×20/],
  trace: ["", (page) => choose(page, "How it works"), "#walk-status", /The start is a 0/],
  test: ["", (page) => choose(page, "Test my program"), "#walk-status", /first case/],
  level: ["", (page) => choose(page, "Play"), "#walk-status", /so far/],
  hint: ["#view=play", (page) => click(page, "Hint"), "#walk-status", /^Go /],
  list: [
    BOB,
    (page) => playground.enterList(page, "1 1, 2 1, 3 1, 1 2, 2 2, 3 2, 1 3, 2 3, 3 3"),
    "#best-moves",
    "1,2 → 1,3",
  ],
  shuffle: [
    `${BOB}&moves=11`,
    (page) => click(page, "Shuffle"),
    "#board:not(:has(.o)) .x",
    /move 1/,
  ],
  move: [`${BOB}&moves=`, (page) => square(page, 1, 1).click(), "#game-status", /row 3, column 3/],
};
for (const [name, [link, act, selector, text]] of Object.entries(ACTIONS)) {
  test(`"Try again" repeats what failed: ${name}`, async (t) => {
    const page = await open(t, `${url}/${link}`, { refusals: true });
    await shows(page, ".status:visible", /./);
    await page.route(API, (route) => route.abort());
    await act(page);
    await inView(page, "#outage");
    await page.unroute(API);
    await click(page, "Try again");
    await shows(page, selector, text);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

test("after an outage, Check and Hint work when pressed again", async (t) => {
  const page = await open(t, `${url}/#view=play`, { refusals: true });
  async function pressTwice(name) {
    await page.route(API, (route) => route.abort(), { times: 1 });
    await click(page, name);
    await shows(page, "#outage", /did not answer/);
    await click(page, name);
  }
  await shows(page, "#walk-status", /so far/);
  await pressTwice("Hint");
  await shows(page, "#walk-status", /^Go /);
  await choose(page, "Test my program");
  await shows(page, "#walk-status", /first case/);
  await page.getByRole("textbox", { name: "Your program's output" }).fill("2");
  await pressTwice("Check");
  await shows(page, "#walkout .verdict", /not a binary number/);
});

test("on a phone, an outage does not cover the button that was pressed", async (t) => {
  const page = await open(t, `${url}/#view=test`, { ...playground.PHONE, refusals: true });
  await shows(page, "#walk-status", /first case/);
  await page.getByRole("textbox", { name: "Your program's output" }).fill("2");
  await page.route(API, (route) => route.abort());
  const check = page.getByRole("button", { name: "Check", exact: true });
  await check.evaluate((button) => button.scrollIntoView({ block: "end" }));
  await check.tap();
  await inView(page, "#outage");
  await playground.picture(page);
  const [button, banner] = [await check.boundingBox(), await page.locator("#outage").boundingBox()];
  assert.ok(button.y + button.height <= banner.y, JSON.stringify({ button, banner }));
});

test("an outage in mid-stroke neither moves nor covers the grid", async (t) => {
  const page = await open(t, url, { ...LAPTOP, refusals: true });
  await shows(page, "#answer", /1/);
  const canvas = page.locator("canvas");
  const before = await canvas.boundingBox();
  await page.route(API, (route) => route.abort());
  await canvas.hover();
  await page.mouse.down();
  await inView(page, "#outage");
  await playground.picture(page);
  assert.deepEqual(await canvas.boundingBox(), before);
  const banner = await page.locator("#outage").boundingBox();
  assert.ok(banner.y + banner.height <= before.y || banner.y >= before.y + before.height);
});

test("answers are stale while the box holds other text, and fresh once it is undone", async (t) => {
  const page = await open(t, url, { refusals: true });
  await enter(page, TWO_CASES);
  await shows(page, "#cases option", "Case 1, 2×2: 111");
  await page.getByLabel("Or paste").fill("01x");
  await shows(page, ".stale #answer-size", /not of your text/);
  await click(page, "Copy all answers");
  await shows(page, ".copied", /^Not copied/);
  await click(page, "Read this");
  await shows(page, "#text-form mark", "x");
  await page.reload();
  await shows(page, ".stale #answer-size", /not of your text/);
  await shows(page, "#text-form mark", "x");
  await click(page, "Undo");
  await shows(page, "#walkout:not(.stale) #answer", "111");
});

test("a double click on Bob's last move shows the win", async (t) => {
  const page = await open(t, `${url}/${BOB}&moves=11-22`);
  await boardIs(page, "OX..O.X.X");
  const release = await playground.delay(page, API);
  await square(page, 2, 3).click({ clickCount: 2 });
  await playground.picture(page);
  assert.doesNotMatch(await page.textContent("#game-status"), /taken/);
  release();
  await shows(page, "#game-status", /^✓ Bob wins/);
});

test("after an outage Bob's board still takes taps", async (t) => {
  const page = await open(t, `${url}/${BOB}&moves=`, { refusals: true });
  await boardIs(page, ".X.......");
  await page.route(/check/, (route) => route.abort(), { times: 1 });
  await square(page, 1, 1).click();
  await shows(page, "#outage", /did not answer/);
  await square(page, 2, 2).click();
  await boardIs(page, "OX..O.X.X");
});

test("a link keeps its address while the server is away", async (t) => {
  const page = await open(t, `${url}/docs`, { refusals: true });
  const link = `${url}/#puzzle=walkout&shape=ones&rows=2&cols=2&seed=1`;
  await page.route(/generate/, (route) => route.abort(), { times: 1 });
  await page.goto(link.replace("puzzle=walkout&", ""));
  await shows(page, "#outage", /did not answer/);
  await page.waitForURL(link);
  await click(page, "Try again");
  await shows(page, "#answer", "111");
});

const fileOf = (name, bytes) => ({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) });

test("a file that is refused leaves a stale answer, until the next edit", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`, { refusals: true });
  await shows(page, "#answer", "101");
  await page.setInputFiles("#file", fileOf("a.png", [0x89, 80, 78, 71, 0]));
  await shows(page, "#text-form .problem", /a\.png: .*PNG/);
  for (const button of ["Copy answer", "Copy as curl", "Copy link"]) {
    await click(page, button);
    await shows(page, ".stale .copied, #toolbar > .copied", /^Not copied.*your file/);
  }
  await page.locator("canvas").click();
  await shows(page, "#walkout:not(.stale) #answer", "1");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a file waits out an outage, and its bytes stay out of the box", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`, { refusals: true });
  await shows(page, "#answer", "101");
  await page.route(API, (route) => route.abort(), { times: 1 });
  await page.setInputFiles("#file", fileOf("a.pbm", "P4\n8 1\n\r"));
  await shows(page, "#outage", /did not answer/);
  await click(page, "Zoom in");
  await click(page, "Try again");
  await shows(page, "#answer", "1101");
  await shows(page, "#text-form .notes", "From a.pbm.");
  assert.equal(await page.getByLabel("Or paste").inputValue(), "");
});

test('"Try again" sends the text as it has been mended', async (t) => {
  const page = await open(t, url, { refusals: true });
  await shows(page, "#answer", /1/);
  await page.route(API, (route) => route.abort(), { times: 1 });
  await enter(page, "0x1");
  await shows(page, "#outage", /did not answer/);
  await page.getByLabel("Or paste").fill(SAMPLE);
  await click(page, "Try again");
  await shows(page, "#walkout:not(.stale) #answer", "101");
});

test("of two requests for a new grid, only the later is tried again", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`, { refusals: true });
  await shows(page, "#answer", "101");
  await page.route(API, (route) => route.abort(), { times: 2 });
  await page.setInputFiles("#file", fileOf("old.txt", "111\n101"));
  await shows(page, "#outage", /did not answer/);
  await Promise.all([page.waitForEvent("requestfailed"), click(page, "Generate")]);
  const sent = [];
  page.on("request", (request) => sent.push(request.url()));
  await click(page, "Try again");
  await shows(page, "#answer-size", /16×20/);
  assert.doesNotMatch(sent.join(), /with_grid/);
});

test("a program that is dropped in place of its output is refused by its name", async (t) => {
  const page = await open(t, `${url}/#view=test`);
  await page.getByLabel("Your program's output").first().fill("101");
  await playground.drop(page, () => {
    const data = new DataTransfer();
    data.items.add(new File(["\x7fELF\0\0"], "a.out"));
    return data;
  });
  await shows(page, ".copied", /^a\.out was not read/);
  assert.equal(await page.getByLabel("Your program's output").first().inputValue(), "101");
});

test("a file's long name, and the API's page, fit a phone of 320 pixels", async (t) => {
  const page = await open(t, url, { ...PHONE, viewport: { width: 320, height: 600 } });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await page.setInputFiles("#file", fileOf(`${"long_".repeat(15)}.txt`, SAMPLE));
  await shows(page, "#text-form .notes", /^From long_/);
  assert.equal(await width(), 320);
  await page.goto(`${url}/docs`);
  await page.locator("main > h2").first().waitFor();
  assert.equal(await width(), 320);
});

test("when the storage has no room for Undo, a reload still keeps the work", async (t) => {
  const page = await open(t, url);
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      if (text.includes('"undo":[{')) throw new DOMException("", "QuotaExceededError");
      setItem.call(this, key, text);
    };
  });
  await enter(page, SAMPLE);
  await shows(page, "#answer", "101");
  await playground.openTab(page, "Cheer Up Bob");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await playground.openTab(page, "Walk Out");
  await shows(page, "#answer", "101");
});
