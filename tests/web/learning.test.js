// "How it works", "Test my program" and "Play".
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { copied, shows, startBrowser, startPuzzled } from "./harness.js";
import { SAMPLE_LINK, boardIs, choose, click } from "./playground.js";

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

async function handIn(page, output) {
  await page.getByRole("textbox", { name: "Your program's output" }).fill(output);
  await click(page, "Check");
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
    /Digit 1 is 1: no 0 is in reach/,
    /Digit 2 is 0: .* keeps 1 zero and drops 1 one/,
    /Digit 3 is 1/,
    /writes 101/,
  ]);
  await shows(page, "#walkout .lesson output", "101");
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

test("an output is judged by its smallest wrong case", async (t) => {
  const page = await open(t, `${url}/#view=test`);
  await shows(page, "#walk-status", /first case/);
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  const input = readFileSync(await file.path(), "utf8");
  assert.equal(await copied(page, "Copy input"), input);
  const { results } = await (await post("walkout", input)).json();
  const answers = results.map(({ answer }) => answer);
  const verdict = (text) => shows(page, "#walkout .verdict", text);

  await handIn(page, `${answers.join(" \r\n")}\n\n`);
  await verdict(/All 100 are right/);
  await handIn(page, `T?\n${answers.join("\n")}`);
  await verdict(/101 lines, and the test has 100 cases/);
  await handIn(page, answers.slice(0, 7).join("\n"));
  await verdict(/stop in case 8/);

  const cells = results.map(({ rows, cols }) => (rows * cols > 20 ? rows * cols : Infinity));
  const smallest = cells.indexOf(Math.min(...cells));
  await handIn(
    page,
    answers.map((answer, i) => (cells[i] < Infinity ? `0${answer}` : answer)).join("\n"),
  );
  await verdict(new RegExp(`The smallest is case ${smallest + 1}\\. .*zero`));
  const alone = await post("walkout?format=text", await copied(page, "Copy this case"));
  assert.equal(await alone.text(), `${answers[smallest]}\n`);
  await click(page, "See it solved step by step");
  await shows(page, "#walk-status", /The start is/);
});

test("a program's moves against Bob are diagnosed", async (t) => {
  const page = await open(t, `${url}/#puzzle=cheerbob&view=test&kind=1`);
  await shows(page, "#game-status", /list/);
  const right = await (await post("cheerbob?format=text", await copied(page, "Copy input"))).text();
  await handIn(page, right.slice(0, 4));
  await shows(page, "#cheerbob .verdict", /^✕ After 1 move/);
  await handIn(page, right);
  await shows(page, "#cheerbob .verdict", /^✓/);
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

test("Bob's level opens with no spoiler, and keeps a hint for one move", async (t) => {
  const page = await open(t, `${url}/#puzzle=cheerbob`);
  await shows(page, "#game-status", /and wins/);
  const replies = recordReplies(page);
  await choose(page, "Play");
  await shows(page, "#game-status", /Your move/);
  await choose(page, "Medium");
  await shows(page, "#game-status", /Your move/);
  assert.doesNotMatch(await replies(), /answer|options/);
  for (let move = 0; move < 3; move++) {
    await click(page, "Hint");
    await page.locator("#board .best").first().click();
    await shows(page, "#game-status", /Your move|wins/);
    assert.equal(await page.locator("#board .best").count(), 0);
  }
  await shows(page, "#game-status", /^✓/);
});
