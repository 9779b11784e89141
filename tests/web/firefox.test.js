// The main flows in Firefox.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchWithPuppeteer, startPuzzled } from "./harness.js";

const url = await startPuzzled();
const browser = await launchWithPuppeteer("firefox");
after(() => browser.close());

async function open(t, fragment = "") {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(`${url}/${fragment}`);
  return page;
}

function shows(page, selector, pattern) {
  const matches = (wanted, source) =>
    new RegExp(source).test(document.querySelector(wanted)?.textContent);
  return page.waitForFunction(matches, { polling: 50 }, selector, pattern.source);
}

test("paste, draw, undo, reload and go back", async (t) => {
  const page = await open(t);
  await page.type("#text-form textarea", "001\n111\n101");
  await page.click("#text-form .row button");
  await shows(page, "#answer", /^101$/);
  await page.click("canvas");
  await shows(page, "#answer", /^1$/);
  await page.click("[value=undo]");
  await shows(page, "#answer", /^101$/);
  await page.click("#cheerbob-tab");
  await page.reload();
  await shows(page, "#best-moves", /^1,1 → 2,2 → 2,3$/);
  await page.evaluate(() => history.back());
  await shows(page, "#answer", /^101$/);
});

test("a lesson, a test and a level", async (t) => {
  const page = await open(t, "#grid=3.3.Po&view=how&frame=4");
  await shows(page, "#walk-status", /Digit 1 is 1/);
  await page.click("#walkout [value=next]");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#walk-status", /Digit 2 is 0/);
  await page.click("#views [value=test]");
  await page.type("#walkout [name=output]", "2");
  await page.click("#walkout .tester .primary");
  await shows(page, "#walkout .verdict", /"2" is not a binary number/);
  await page.click("#views [value=play]");
  await page.click("#walkout [value=hint]");
  await shows(page, "#walk-status", /^Go /);
});

test("a game against Bob", async (t) => {
  const page = await open(t, "#puzzle=cheerbob&moves=11-22");
  await shows(page, "#game-status", /Your move/);
  await page.click("#board button:nth-of-type(6)");
  await shows(page, "#game-status", /in the fewest moves/);
});
