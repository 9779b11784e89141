// The page never shows one thing as if it were another, on a phone or on a laptop.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { Viewport } from "../../src/web/walkout/viewport.js";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import * as playground from "./playground.js";

const { API, PHONE, SAMPLE, SAMPLE_LINK, boardIs, choose, click, enter, handIn, openTab, square } =
  playground;
const url = await startPuzzled();
const openPage = await startBrowser();
const folder = mkdtempSync(`${tmpdir()}/puzzled-`);
after(() => rmSync(folder, { recursive: true }));

const BOB = "#puzzle=cheerbob&order=11-21-31-12-22-32-13-23-33";
const fileOf = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const focus = (page) => page.evaluate(() => document.activeElement.value);
const rightOutput = async (page) => {
  const body = await page.locator("[name=input]:visible").inputValue();
  return (await fetch(`${url}/walkout?format=text`, { method: "POST", body })).text();
};
function rewrite(path, text) {
  writeFileSync(path, text);
  utimesSync(path, 1000, 1000);
}

/** Each has the address to open, and what to do there. */
const JOBS = {
  "each entry keeps its own lesson, and the focus follows": [
    "#puzzle=cheerbob&view=test&number=1",
    async (page) => {
      const board = () => page.locator("#board").innerText();
      await handIn(page, "9 9");
      await click(page, "See how it works");
      await shows(page, "#game-status", /at least twice/);
      assert.equal(await focus(page), "test");
      await click(page, "Next step");
      const first = await board();
      await click(page, "Back to the test");
      assert.equal(await focus(page), "explain");
      await click(page, "Another test");
      await handIn(page, "9 9");
      await click(page, "See how it works");
      for (let back = 0; back < 3; back++) await page.goBack();
      await shows(page, "#game-status", /^Try row/);
      assert.equal(await board(), first);
    },
  ],
  "an empty box does not make the answer to another file current": [
    "",
    async (page) => {
      await page.setInputFiles("#file", fileOf("grid.txt", SAMPLE));
      await shows(page, "#walkout .notes", "From grid.txt.");
      await page.setInputFiles("#file", fileOf("bad.txt", "0x1\n111"));
      await shows(page, "#text-form .problem", /^bad.txt/);
      await click(page, "Read this");
      await shows(page, "#walkout .notes", "bad.txt has not been read.");
      await click(page, "Copy answer");
      await shows(page, ".copied", /^Not copied/);
    },
  ],
  "another test's output is named as that, and each kind keeps its place": [
    "#puzzle=walkout&view=test&kind=0&seed=7",
    async (page) => {
      await shows(page, "#walkout .about", "Random test 7.");
      const output = await rightOutput(page);
      await handIn(page, output);
      await shows(page, "#walkout .verdict", /^✓/);
      await click(page, "Another test");
      await handIn(page, output);
      await shows(page, "#walkout .verdict", /the output that you gave for random test 7/);
      assert.ok(await page.locator("#wrong-case").isHidden());
      const about = await page.textContent("#walkout .about");
      await page.selectOption("#walkout .tester select", { index: 0 });
      await shows(page, "#walkout .about", /^Test 1 of/);
      await page.selectOption("#walkout .tester select", { index: 1 });
      await shows(page, "#walkout .about", about);
    },
  ],
  "a file that was mended during an outage is asked for again": [
    "",
    async (page) => {
      writeFileSync(`${folder}/grid.txt`, "0x1");
      await shows(page, "#answer-size", /11×14/);
      await page.route(API, (route) => route.abort());
      await page.setInputFiles("#file", `${folder}/grid.txt`);
      await shows(page, "#outage", /did not answer/);
      await page.unroute(API);
      rewrite(`${folder}/grid.txt`, SAMPLE);
      await click(page, "Try again");
      await shows(page, "#text-form .problem", /^grid.txt: .*Choose it again/);
    },
  ],
  "so is one on the API's page": [
    "docs",
    async (page) => {
      const route = page.locator("#solveWalkout");
      writeFileSync(`${folder}/form.txt`, "0x1");
      await route.getByLabel("Example").selectOption("multipart/form-data");
      await route.getByLabel("Or a file").setInputFiles(`${folder}/form.txt`);
      await route.getByRole("button", { name: "Run" }).click();
      await shows(page, ".outcome", /^422/);
      rewrite(`${folder}/form.txt`, SAMPLE);
      await route.getByRole("button", { name: "Run" }).click();
      await shows(page, ".outcome", /Choose it again/);
    },
  ],
  "the daily level follows midnight until it is played": [
    "",
    async (page) => {
      const reloadOn = async (date) => {
        await page.clock.setFixedTime(`${date}T12:00Z`);
        await page.reload();
      };
      await reloadOn("2030-01-01");
      await choose(page, "Play");
      await reloadOn("2030-01-02");
      await shows(page, "#walkout .level small", "today's, 2030-01-02");
      await shows(page, "#walk-status", /so far/);
      await click(page, "Step right");
      await reloadOn("2030-01-03");
      await shows(page, "#walkout .level small", "2030-01-02");
      await click(page, "Today's level");
      await shows(page, "#walkout .level small", "today's, 2030-01-03");
    },
  ],
  "the path that is copied is the smallest number's, also during a walk": [
    `${SAMPLE_LINK}&path=RR`,
    async (page) => {
      await shows(page, "#answer", "101");
      assert.equal(await copied(page, "Copy path"), "RDDR");
    },
  ],
  "text with a typo can be discarded": [
    SAMPLE_LINK,
    async (page) => {
      await enter(page, "0x1\n111");
      await shows(page, "#text-form .problem", /x/);
      await page.locator("canvas").press("Space");
      await shows(page, "#answer-size", /not of your text/);
      await click(page, "Discard my text");
      assert.equal(await copied(page, "Copy answer"), "10101");
    },
  ],
  "a refusal names the square, and its mark leaves the focus ring": [
    `${BOB}&moves=33-21`,
    async (page) => {
      await shows(page, "#game-status", "✕ That square, row 2, column 1, is taken.");
      await square(page, 2, 2).press("ArrowLeft");
      const style = (selector, name) =>
        page.$eval(selector, (element, key) => getComputedStyle(element)[key], name);
      assert.equal(await style(".faulty:focus", "outlineStyle"), "solid");
      assert.ok(parseFloat(await style("#board .note", "fontSize")) >= 11);
    },
  ],
  "the same list keeps its game, which waits while the server is down": [
    `${BOB}&moves=33`,
    async (page) => {
      await boardIs(page, "X..X....O");
      await Promise.all([page.waitForResponse(/with_preferences/), click(page, "Use this list")]);
      await page.locator("[value=undo]:enabled").waitFor();
      await page.route(API, (route) => route.abort());
      await square(page, 1, 2).click();
      await shows(page, "#game-status", /game waits until/);
      await Promise.all([page.waitForEvent("requestfailed"), square(page, 2, 2).click()]);
      await boardIs(page, "XO.X....O");
    },
  ],
  "a hint that fails does not blame Bob, and Try again leaves the focus on the page": [
    "#puzzle=cheerbob",
    async (page) => {
      await choose(page, "Play");
      await shows(page, "#game-status", /Your move/);
      await page.route(API, (route) => route.abort(), { times: 1 });
      await click(page, "Hint");
      await shows(page, "#game-status", "The game waits until the server answers.");
      await page.getByRole("button", { name: "Try again" }).press("Enter");
      await shows(page, "#game-status", /Your move/);
      assert.equal(await focus(page), "link");
    },
  ],
  "an open tab stops calling a level today's at midnight": [
    "",
    async (page) => {
      await page.clock.setFixedTime("2030-01-01T23:59Z");
      await page.reload();
      await choose(page, "Play");
      await shows(page, "#walk-status", /so far/);
      await shows(page, "#walkout .level small", "today's, 2030-01-01");
      await page.clock.setFixedTime("2030-01-02T00:01Z");
      await shows(page, "#walkout .level small", "2030-01-01");
    },
  ],
  "a refused file can be discarded, and then the text that it hid": [
    "#puzzle=walkout&shape=ones&rows=1&cols=1&seed=1",
    async (page) => {
      await page.getByLabel("Grid of 1 row and 1 column", { exact: true }).waitFor();
      await page.getByLabel("Or paste").fill("0x");
      await page.setInputFiles("#file", fileOf("a.txt", "0y"));
      await shows(page, "#text-form .problem", /^a.txt/);
      await click(page, "Discard my file");
      await shows(page, "#text-form .notes", "This text has not been read.");
      await page.getByRole("button", { name: "Discard my text" }).press("Enter");
      await shows(page, "#walkout:not(.stale) #answer", "1");
      assert.equal(await focus(page), "path");
    },
  ],
  "two dropped files are refused": [
    "",
    async (page) => {
      await playground.drop(page, () => {
        const transfer = new DataTransfer();
        for (const name of "ab") transfer.items.add(new File(["1"], name));
        return transfer;
      });
      await shows(page, ".copied", /None of the 2 files was read/);
    },
  ],
  "work that is too large for the storage is lost alone, and with a word": [
    BOB,
    async (page) => {
      await page.evaluate(() => {
        const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (key, text) {
          if (text.length > 5000) throw new DOMException("", "QuotaExceededError");
          setItem.call(this, key, text);
        };
      });
      await openTab(page, "Walk Out");
      await enter(page, `${"01".repeat(5000)}\n`);
      await shows(page, "#answer-size", /1×10000/);
      await openTab(page, "Cheer Up Bob");
      await page.getByLabel("his favourite first").fill("half typed");
      page.on("dialog", (dialog) => dialog.accept());
      await page.reload();
      await shows(page, "#lost span", "Walk Out");
      assert.equal(await page.getByLabel("his favourite first").inputValue(), "half typed");
    },
  ],
  "a very long link stays out of the history, and can still be copied": [
    "",
    async (page) => {
      await page.setInputFiles("#file", fileOf("a", `${"01".repeat(500)}\n`.repeat(1000)));
      await shows(page, "#answer-size", /1000×1000/);
      await choose(page, "How it works");
      assert.equal(await page.evaluate(() => location.hash), "");
      assert.ok((await copied(page, "Copy link")).length > 150000);
    },
  ],
  "the outage's banner covers no word on a file": [
    "",
    async (page) => {
      await shows(page, "#answer-size", /11×14/);
      await page.route(API, (route) => route.abort());
      await page.$eval("#text-form", (form) =>
        scrollBy(0, form.getBoundingClientRect().bottom + 30 - innerHeight),
      );
      await page.setInputFiles("#file", fileOf("a.txt", SAMPLE));
      await shows(page, "#outage", /did not answer/);
      await page.waitForFunction(() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        return box("#walkout .notes").bottom <= box("#outage").top;
      });
    },
  ],
};

const SIZES = { phone: PHONE, laptop: { viewport: { width: 1280, height: 800 } } };
for (const [name, [address, job]] of Object.entries(JOBS)) {
  for (const [size, options] of Object.entries(SIZES)) {
    test(`${name}: ${size}`, async (t) => {
      const page = await openPage(t, `${url}/${address}`, { ...options, refusals: true });
      await job(page);
    });
  }
}

test("a grid that fits has one place on the canvas, wherever it has been", () => {
  for (let height = 300; height < 700; height++) {
    for (let rows = 1; rows < 30; rows++) {
      const [a, b] = [-1000, 1000].map((shift) => {
        const view = Object.assign(new Viewport(), { rows, cols: 3, width: 700, height });
        view.fit();
        view.pan(shift, shift);
        return [view.x, view.y];
      });
      assert.deepEqual(a, b, `${rows} rows in ${height} pixels`);
    }
  }
});
