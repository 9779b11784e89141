import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import * as playground from "./playground.js";

const { LAPTOP, PHONE, SAMPLE, SAMPLE_LINK, choose, click, drop, enter, inView, picture, press } =
  playground;
const url = await startPuzzled();
const open = await startBrowser();
const openSample = (t, options) => playground.openSample(open, t, url, options);

test("it opens on a solved example, under a strict policy", async (t) => {
  const page = await open(t, url);
  await shows(page, "#answer", /^1[01]+$/);
  await shows(page, "#walkout .legend", /read.*queue.*parse.*solve.*total/);
  const policy = (await fetch(url)).headers.get("Content-Security-Policy");
  assert.match(policy, /default-src 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*/);
});

test("a click, a drag and the keyboard each draw, and it solves again", async (t) => {
  const page = await openSample(t);
  const canvas = page.locator("canvas");
  await canvas.click();
  await shows(page, "#answer", "1");
  await press(page, "ArrowDown", "ArrowRight", "Space");
  await shows(page, "#answer", "0");
  await shows(page, "#cursor-place", "Row 3, column 3: 0");

  const { x, y, width, height } = await canvas.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2 - 96);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2 + 96);
  await page.mouse.up();
  await shows(page, "#answer", "1110");
});

test("a tap draws on a phone, where nothing overflows", async (t) => {
  const page = await openSample(t, { viewport: { width: 360, height: 740 }, hasTouch: true });
  await page.locator("canvas").tap();
  await shows(page, "#answer", "1");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the slider and the play button tie each step to its digit", async (t) => {
  const page = await openSample(t);
  assert.deepEqual(await page.locator("#tape .free").allTextContents(), ["0", "0"]);
  assert.deepEqual(await page.locator("#tape :not(.free)").allTextContents(), ["1", "0", "1"]);
  await page.getByRole("slider").fill("1");
  await choose(page, "Pan");
  await shows(page, "#walk-status", /Step 1, to row 1, column 2, writes a leading 0/);
  await click(page, "Run");
  await shows(page, "#walk-status", /Step 4, .* digit 3: a 1/);
});

test("walking it yourself shows the first mistake", async (t) => {
  const page = await openSample(t);
  await page.getByLabel("Walk it yourself").check();
  await press(page, "ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown");
  await shows(page, "#walk-status", /Step 2 was the first mistake/);
  assert.equal(await page.locator("#tape .mistake").count(), 1);
  await press(page, "Backspace", "Backspace", "ArrowDown");
  await page.getByRole("button", { name: "Step down" }).click();
  await press(page, "ArrowRight");
  await shows(page, "#walk-status", /You are out/);
});

test("a 1000×1000 grid zooms, pans and takes an edit", async (t) => {
  const page = await open(t, `${url}/#shape=ones&rows=1000&cols=1000`);
  await shows(page, "#answer-size", /1,999 digits, from 1000×1000/);
  await choose(page, "Draw");
  await page.locator("canvas").focus();
  const views = new Set([await picture(page)]);
  for (const keys of [Array(11).fill("+"), ["Shift+ArrowRight"]]) {
    await press(page, ...keys);
    views.add(await picture(page));
  }
  assert.equal(views.size, 3);
  await press(page, "Space");
  await shows(page, "#answer-size", /1,998 digits/);
});

test("picking a shape, pasting, dropping and opening a file", async (t) => {
  const page = await open(t, url);
  await page.getByLabel("Shape").selectOption("zeros");
  await click(page, "Generate");
  await shows(page, "#answer-size", "1 digit, from 16×20 cells");
  await page.evaluate(() => navigator.clipboard.writeText("1,1\r\n1,1"));
  await page.getByLabel("Or paste").press("Control+V");
  await shows(page, "#answer", "111");
  await drop(page, () => {
    const data = new DataTransfer();
    data.items.add(new File(["P1\n2 1\n1 0\n"], "grid.pbm"));
    return data;
  });
  await shows(page, "#answer", "10");
  const oneRow = { name: "row.txt", mimeType: "text/plain", buffer: Buffer.from("1101") };
  await page.setInputFiles("#file", oneRow);
  await shows(page, "#answer", "1101");
  await page.setInputFiles("#file", {
    name: "a.gz",
    mimeType: "application/gzip",
    buffer: gzipSync(SAMPLE),
  });
  await shows(page, "#answer", "101");
});

test("errors appear at their place, and markup stays text", async (t) => {
  const page = await open(t, url, { refusals: true });
  const selected = () =>
    page.getByLabel("Or paste").evaluate((area) => [area.selectionStart, area.selectionEnd]);
  await enter(page, "001\n1x1");
  await shows(page, "#text-form mark", "x");
  assert.deepEqual(await selected(), [5, 6]);
  await enter(page, '{"x": {"grid": [7]}, "grid": [[0, 1],\n[1, "<b id=evil>"]]}');
  await shows(page, "#text-form mark", '"<b id=evil>"');
  await shows(page, "#text-form .problem", /^Line 2: [^/]*$/);
  await enter(page, "Title <img id=evil src=x>\n11\n11");
  await shows(page, "#text-form .notes", /<img id=evil src=x>/);
  assert.equal(await page.locator("#evil").count(), 0);
  await page.getByLabel("Rows", { exact: true }).fill("100001");
  await page.getByRole("button", { name: "Generate" }).click();
  await shows(page, "#shape-problem", /--max-side/);
});

test("a slow reply never overwrites a newer one", async (t) => {
  const page = await openSample(t);
  // The first reply is held back until after the second, and is deaf to being cancelled.
  await page.evaluate(() => {
    const realFetch = window.fetch;
    window.fetch = async (route, options) => {
      window.fetch = realFetch;
      const response = await realFetch(route, { ...options, signal: null });
      const reply = await response.json();
      await new Promise((resolve) => (window.release = resolve));
      return { ok: true, json: async () => reply };
    };
  });
  await page.locator("canvas").click();
  await page.waitForFunction(() => window.release);
  await press(page, "ArrowDown", "ArrowRight", "Space");
  await shows(page, "#answer", "0");
  await page.evaluate(() => window.release());
  await picture(page); // only microtasks were left, and those end before a frame
  assert.equal(await page.textContent("#answer"), "0");
});

test("what is copied works: curl, fetch and the link", async (t) => {
  const page = await openSample(t);
  const shell = (input) =>
    JSON.parse(execSync("sh", { input, stdio: "pipe", env: { ...process.env, no_proxy: "*" } }));
  assert.equal(shell(await copied(page, "Copy as curl")).path, "RDDR");
  const AsyncFunction = (async () => {}).constructor;
  assert.equal(
    (await new AsyncFunction(`return ${await copied(page, "Copy as fetch")}`)()).answer,
    "101",
  );

  await page.getByLabel("Walk it yourself").check();
  await press(page, "ArrowDown");
  await shows(page, "#walk-status", /Step 1/);
  const restored = await open(t, await copied(page, "Copy link"));
  await shows(restored, "#walk-status", /Step 1 was the first mistake/);
  await shows(restored, "#answer", "101");

  const large = await open(t, `${url}/#shape=random&rows=500&cols=500&seed=4&step=7`);
  await shows(large, "#walk-status", /Step 7,/);
  assert.equal(
    shell(await copied(large, "Copy as curl")).answer,
    await large.textContent("#answer"),
  );
});

test("a damaged link says so", async (t) => {
  await shows(await open(t, `${url}/#grid=9.9.AA`), "#stage-problem", /damaged/);
});

test("a link to an unknown shape says so, and another grid can be made", async (t) => {
  const page = await open(t, `${url}/#shape=cube&path=RRD`, { refusals: true });
  await shows(page, "#stage-problem", /cube/);
  await click(page, "Generate");
  await shows(page, "#answer-size", /16×20/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a pinch zooms and draws nothing, and the zoom outlasts a change of tab", async (t) => {
  const page = await open(t, url, { hasTouch: true });
  await shows(page, "#answer", /1/);
  const before = { link: await copied(page, "Copy link"), view: await picture(page) };
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((x, id) => ({ x, y: 400, id })),
    });
  await touch("touchStart", 300);
  await touch("touchMove", 302);
  await touch("touchStart", 302, 400);
  await touch("touchMove", 200, 500);
  await touch("touchEnd");
  assert.equal(await copied(page, "Copy link"), before.link);
  const zoomed = await picture(page);
  assert.notEqual(zoomed, before.view);
  await page.getByRole("tab", { name: "Cheer Up Bob" }).click();
  await page.getByRole("tab", { name: "Walk Out" }).click();
  // An observer that is made later is told later, so by then the page has seen its new size.
  await page
    .locator("canvas")
    .evaluate((canvas) => new Promise((seen) => new ResizeObserver(seen).observe(canvas)));
  assert.equal(await picture(page), zoomed);
});

test("every case of the contest's sample is listed, drawn and copied", async (t) => {
  const page = await open(t, url);
  await enter(page, playground.TWO_CASES);
  await shows(page, "#cases option", "Case 1, 2×2: 111");
  await page.getByLabel("Case to draw").selectOption("Case 2, 3×3: 101");
  await shows(page, "#answer", "101");
  assert.equal(await copied(page, "Copy answer"), "101");
  assert.equal(await copied(page, "Copy path"), "RDDR");
  assert.equal(await copied(page, "Copy all answers"), "111\n101\n");
});

test("on a phone a tap walks, the pad stays put, and a new grid comes into view", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}&path=`, PHONE);
  await shows(page, "#walk-status", "No mistake so far.");
  const padTop = () => page.locator("#pad").evaluate((pad) => pad.offsetTop);
  const before = await padTop();
  const { width, height } = await page.locator("canvas").boundingBox();
  await page.locator("canvas").tap({ position: { x: width / 2 - 90, y: height / 2 } });
  await shows(page, "#walk-status", /Step 1 was the first mistake/);
  assert.equal(await padTop(), before);
  await click(page, "Generate");
  await shows(page, "#answer-size", /16×20/);
  await inView(page, "canvas");
});

test("on a small laptop the pad and its message are in the window", async (t) => {
  const page = await open(t, `${url}/#path=D`, LAPTOP);
  await shows(page, "#walk-status", /mistake/);
  for (const part of ["canvas", "#pad", "#walk-status"]) await inView(page, part);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("on a phone, what an action produces is in the window", async (t) => {
  const page = await open(t, url, PHONE);
  async function sees(selector, text) {
    await shows(page, selector, text);
    await inView(page, selector);
  }
  await enter(page, SAMPLE);
  await sees("#answer", "101");
  await choose(page, "How it works");
  await sees("#walk-status", /The start is/);
  await choose(page, "Play");
  await click(page, "Hint");
  await sees("#walk-status", /^Go /);
  await choose(page, "Test my program");
  await page.getByRole("textbox", { name: "Your program's output" }).fill("2");
  await click(page, "Check");
  await sees("#walkout .verdict", /not a binary number/);
  await playground.openTab(page, "Cheer Up Bob");
  await choose(page, "Play him");
  await playground.square(page, 1, 1).tap();
  await sees("#game-status", /row 3, column 3/);
});

test("a walk that fills the grid still shows its course", async (t) => {
  const page = await open(t, `${url}/#shape=snake&rows=1000&cols=1000`);
  await shows(page, "#walk-status", /Step/);
  await picture(page);
  const colours = await page.locator("canvas").evaluate((canvas) => {
    const row = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
    return new Set(new Uint32Array(row.data.buffer)).size;
  });
  assert.ok(colours > 30, `${colours} colours`);
});
