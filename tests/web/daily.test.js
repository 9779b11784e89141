// The game in docs/frontend.md, exactly as it stands there, on another origin.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { shows, startBrowser, startHttp, startPuzzled } from "./harness.js";

const api = await startPuzzled();
const [, code] = readFileSync("docs/frontend.md", "utf8").match(/```html\n(.*?)```/s);
const site = await startHttp((_, response) =>
  response.setHeader("Content-Type", "text/html").end(code.replace("http://localhost:8080", api)),
);
const open = await startBrowser();

async function openOn(t, date, options) {
  const page = await open(t, "about:blank", options);
  const replies = [];
  page.on("response", (reply) => reply.url().startsWith(api) && replies.push(reply.json()));
  await page.clock.setFixedTime(`${date}T12:00:00Z`);
  await page.goto(site);
  await shows(page, "#status", /You have written/);

  /** Does something that calls the API, and returns what the game then says. */
  async function said(action) {
    await page.locator("#status").evaluate((status) => status.replaceChildren());
    await action();
    await shows(page, "#status", /./);
    return page.textContent("#status");
  }
  const press = (value) => said(() => page.click(`button[value=${value}]`));
  const members = async () => new Set((await Promise.all(replies)).flatMap(Object.keys));
  return { page, said, press, members };
}

async function level(seed, difficulty) {
  const query = new URLSearchParams({ seed, difficulty, edition: 2, rows: 7, cols: 7 });
  const { grid } = await (await fetch(`${api}/walkout/generate?${query}`)).json();
  const best = await (await fetch(`${api}/walkout?with_path&grid=${grid.join("/")}`)).json();
  return { digits: grid.join(""), ...best };
}

const digitsOn = async (page) => (await page.textContent("#board")).replace(/[^01]/g, "");

for (const difficulty of ["easy", "medium", "hard"]) {
  test(`hints lead to the answer, and no reply has it: ${difficulty}`, async (t) => {
    const { page, said, press, members } = await openOn(t, "2030-01-01");
    const best = await level("2030-01-01", difficulty);
    await said(() => page.selectOption("#difficulty", difficulty));
    assert.equal(await digitsOn(page), best.digits);
    for (let left = best.path.length; left > 0; left--) {
      const [, step, count] = (await press("hint")).match(/^Go (.)\. Steps left: (\d+)\.$/);
      assert.equal(Number(count), left);
      await press(step);
    }
    await shows(page, "#status", `Solved: ${best.answer} is the smallest number.`);
    assert.match(await page.textContent("#board"), /\[.\]$/);
    assert.equal(await press("hint"), "You are done.");
    assert.ok(!(await members()).has("answer"));
  });
}

test("nothing is given away until the player asks", async (t) => {
  const { page, press, members } = await openOn(t, "2030-01-02", { refusals: true });
  const best = await level("2030-01-02", "medium");
  assert.equal(await digitsOn(page), best.digits);
  assert.notEqual(best.digits, (await level("2030-01-01", "medium")).digits);

  for (const step of "RRRRRRDDDDD") await press(step);
  assert.match(await press("D"), /There is a smaller one/);
  assert.deepEqual(
    await members(),
    new Set(["grid", "written", "position", "at_exit", "optimal", "timing"]),
  );

  const board = await page.textContent("#board");
  assert.doesNotMatch(await press("D"), /You have written/);
  assert.equal(await page.textContent("#board"), board);
  assert.match(await press("undo"), /^You have written [01]+\.$/);
  assert.match(await press("hint"), /^Step \d+ was a mistake/);
  assert.equal(await press("solve"), `The answer is ${best.answer}, by ${best.path}.`);
});
