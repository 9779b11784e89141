// "How it works", "Test my program" and "Play".
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import { SAMPLE_LINK, boardIs, choose, click, handIn, picture, press } from "./playground.js";

const url = await startPuzzled();
const open = await startBrowser();

const post = (route, body) => fetch(`${url}/${route}`, { method: "POST", body });

async function stepThrough(page, selector, captions) {
  await choose(page, "How it works");
  for (const caption of captions) {
    await shows(page, selector, caption);
    await click(page, "Next step");
  }
}

function recordReplies(page) {
  const replies = [];
  page.on("response", (reply) => reply.url().includes("?") && replies.push(reply.text()));
  return async () => (await Promise.all(replies)).join();
}

test("the flood spreads, and each digit has its reason", async (t) => {
  const page = await open(t, `${url}/${SAMPLE_LINK}`);
  await stepThrough(page, "#walk-status", [
    /The start is a 0/,
    /1 in all/,
    /2 in all/,
    /So the answer has 3 digits/,
    /For digit 1, .* reaches 2 cells/,
    /Digit 1 is 1: no 0 is in reach/,
    /For digit 2/,
    /Digit 2 is 0: .* keep the cell with a 0, and drop the cell with a 1/,
    /For digit 3/,
    /Digit 3 is 1/,
    /writes 101/,
  ]);
  await shows(page, "#walkout .lesson output", "101");
});

test("arrows step through the lesson, most of which is about the digits", async (t) => {
  const page = await open(t, url);
  await choose(page, "How it works");
  const captions = [];
  for (let words = ""; !words.startsWith("Follow"); await press(page, "ArrowRight")) {
    await page.locator("#walk-status", { hasText: /./, hasNotText: words || "?!" }).waitFor();
    captions.push((words = await page.textContent("#walk-status")));
  }
  const count = (pattern) => captions.filter((words) => pattern.test(words)).length;
  assert.equal(count(/flood spreads/), 3);
  assert.ok(count(/^(For d|D)igit/) > captions.length / 2);
});

test("Bob's search tries and abandons games, and ends on the answer", async (t) => {
  const page = await open(t, `${url}/#puzzle=cheerbob`);
  await stepThrough(page, "#game-status", [
    /games of 2 moves/,
    /^Try row 1, column 1; Bob takes row 3, column 3/,
    /^Try row 1, column 3.*abandoned/,
    /^Take back 1 move and try row 2, column 1/,
  ]);
  await page.getByRole("slider").press("End");
  await boardIs(page, "OX..OOXXX");
  await shows(page, ".tried :last-child", /1,1 → 2,2 → 2,3: Bob wins/);
});

const lines = (list) => `${list.join("\n")}\n`;
const answersTo = async (puzzle, input) =>
  (await (await post(`${puzzle}?format=text`, input)).text()).trim().split("\n");

test("each ordinary slip in Walk Out is told as what it is", async (t) => {
  const page = await open(t, url);
  await choose(page, "Test my program");
  await shows(page, "#walk-status", /first case/);
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  const input = readFileSync(await file.path(), "utf8");
  assert.equal(await copied(page, "Copy input"), input);
  const answers = await answersTo("walkout", input);
  const other = await (await fetch(`${url}/walkout/tests?number=2&format=text`)).text();
  const traceback = ["Traceback (most recent call last):", '  File "a.py", line 1', "IndexError"];
  const left = answers.findIndex(
    (answer, i) => i >= 49 && new Set(answers.slice(i - 1, i + 2)).size === 3,
  );
  const in64Bits = (answer) => BigInt.asUintN(64, BigInt(`0b${answer}`)).toString(2);
  for (const [output, verdict] of [
    [answers.map((answer) => `${answer} \r`), new RegExp(`All ${answers.length} are right`)],
    [answers.toSpliced(left, 1), new RegExp(`no line for case ${left + 1},`)],
    [answers.map((answer) => (answer === "0" ? "" : answer)), /case 3\. It is empty.*printed as 0/],
    [await answersTo("walkout", other), /some other input/],
    [answers.map((answer, i) => `Case #${i + 1}: ${answer}`), /right\. Line 1 has "Case #1:"/],
    [[...answers.slice(0, 20), ...traceback], /stops at case 21 .*"Traceback/],
    [answers.map(in64Bits), /keeps the answer in a 64-bit integer/],
  ]) {
    await handIn(page, lines(output));
    await shows(page, "#walkout .verdict", verdict);
  }
  await shows(page, ".difference p", /differ at digit 65/);
  const marks = await page.locator(".difference mark").all();
  const [upper, lower] = await Promise.all(marks.map((mark) => mark.boundingBox()));
  assert.equal(upper.x, lower.x);
  assert.equal(await page.locator("#strip .walked:visible").count(), 70);
  assert.deepEqual(await answersTo("walkout", await copied(page, "Copy this case")), [
    "1".repeat(70),
  ]);
  await click(page, "See it solved step by step");
  await shows(page, "#walk-status", /The start is/);
  assert.ok(await page.locator("canvas").isVisible());
  await choose(page, "Solve");
  await shows(page, "#answer-size", /11×14/);
});

test("a link opens its own test, without the output of another", async (t) => {
  const page = await open(t, `${url}/#puzzle=walkout&view=test&kind=0&seed=7`);
  await shows(page, "#walk-status", /first case/);
  const route = "walkout/generate?shape=mixed&cases=100&rows=10&cols=10&seed=7&format=text";
  assert.equal(await copied(page, "Copy input"), await (await fetch(`${url}/${route}`)).text());
  await handIn(page, "1");
  await page.goto(`${url}/#puzzle=walkout&view=test&number=2`);
  await shows(page, "#walkout .about", /Test 2 of 3/);
  assert.equal(await page.getByRole("textbox", { name: "Your program's output" }).inputValue(), "");
});

test("Bob's lists come in the judge's order, and his slips are told", async (t) => {
  const page = await open(t, `${url}/#puzzle=cheerbob&view=test`);
  const verdict = (text) => shows(page, "#cheerbob .verdict", text);
  await shows(page, "#game-status", /list/);
  await handIn(page, "3\n1 1\n2 2\n2 3\n");
  await verdict(/right\. Line 1, "3", does not belong/);
  await handIn(page, "1 1\n2 2\n3 2\n");
  await verdict(/the column first/);
  await handIn(page, "1 3\n2 1\n");
  await shows(page, "#their-game figcaption", /1,3 → 2,1/);
  await boardIs(page, "OX..OOXXX");
  assert.equal((await page.locator("#their-game .mark").allTextContents()).join(), ",X,O,O,,,X,,X");
  await click(page, "See how it works");
  await shows(page, "#game-status", /games of 2 moves/);
  await page.goBack();

  for (let number = 2, right = []; String(right) === String(right.toSorted()); number++) {
    await click(page, "Another test");
    await shows(page, "#cheerbob .about", new RegExp(`Test ${number} of 60`));
    right = await answersTo("cheerbob", await page.inputValue("#cheerbob [name=input]"));
    await handIn(page, lines(right.toSorted()));
    await verdict(String(right) === String(right.toSorted()) ? /^✓/ : /right moves, but/);
  }
});

test("a level has no spoiler until a hint is asked for, and the hints win it", async (t) => {
  const page = await open(t, `${url}/docs`);
  const replies = recordReplies(page);
  await page.goto(`${url}/#view=play&difficulty=hard&seed=1&path=R`);
  await shows(page, "#walk-status", /so far/);
  assert.doesNotMatch(await replies(), /answer|hint|mistake/);
  await click(page, "Restart");
  for (let left = Infinity; left > 1;) {
    await click(page, "Hint");
    await shows(page, "#walk-status", /^Go /);
    const [, way, steps] = (await page.textContent("#walk-status")).match(/Go (\w+).* (\d+) step/);
    await click(page, `Step ${way}`);
    await shows(page, "#walk-status", /so far|out with/);
    left = Number(steps);
  }
  await shows(page, "#walk-status", /^✓/);
  await click(page, "Today's level");
  await shows(page, "#walkout .level h2", /today's/);
  await click(page, "Show the answer");
  await shows(page, "#walk-status", /The smallest number is 1/);
});

test("a hint's cross stays until the player is behind it, and the answer is drawn", async (t) => {
  const page = await open(t, `${url}/#view=play&difficulty=hard&seed=1&path=RRRRRRDD`);
  await click(page, "Hint");
  await shows(page, "#walk-status", /was a mistake/);
  const step = Number((await page.textContent("#walk-status")).match(/\d+/)[0]);
  await press(page, ...Array(8 - step).fill("Backspace"));
  await page.locator("#pending").waitFor({ state: "hidden" });
  await shows(page, "#walk-status", new RegExp(`Step ${step} was a mistake`));
  await press(page, "Backspace");
  await shows(page, "#walk-status", /so far/);
  await click(page, "Hint");
  await shows(page, "#walk-status", /^Go /);
  const hinted = await picture(page);
  await click(page, "Show the answer");
  await shows(page, "#walk-status", /along the dots/);
  assert.notEqual(await picture(page), hinted);
});

test("Bob's level opens with no spoiler, and keeps a hint for one move", async (t) => {
  const page = await open(t, `${url}/#puzzle=cheerbob`);
  await shows(page, "#game-status", /and wins/);
  const replies = recordReplies(page);
  await choose(page, "Play");
  await shows(page, "#game-status", /Your move/);
  await choose(page, "Medium");
  await shows(page, "#game-status", /Your move/);
  assert.doesNotMatch(await replies(), /answer|options/);
  while (/Your move/.test(await page.textContent("#game-status"))) {
    await click(page, "Hint");
    await page.locator("#board .best").first().click();
    await shows(page, "#game-status", /Your move|wins/);
    assert.equal(await page.locator("#board .best").count(), 0);
  }
  await shows(page, "#game-status", /^✓/);
});

test("Bob's hint says when the shortest game is out of reach", async (t) => {
  const level = "difficulty=hard&seed=2026-12-29&edition=2";
  const page = await open(t, `${url}/#puzzle=cheerbob&view=play&${level}&moves=13`);
  await shows(page, "#game-status", /Your move\.$/);
  await page.locator("#board .x").first().click();
  await shows(page, "#game-status", /taken/);
  await click(page, "Hint");
  await shows(page, "#game-status", /Your move to row 1, column 3 was the first mistake/);
});
