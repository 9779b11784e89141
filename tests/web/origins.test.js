// The API from other origins, and the playground under a proxy's sub-path.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shows, startBrowser, startHttp, startProxy, startPuzzled } from "./harness.js";

const blank = (_, response) =>
  response.setHeader("Content-Type", "text/html").end("<title>other</title>");
const friend = await startHttp(blank);
const stranger = await startHttp(blank);
const anyone = await startPuzzled();
const listed = await startPuzzled("--cors-origin", friend);
const open = await startBrowser();

// The JSON type and the request id each force a preflight.
async function callFromPage(api) {
  const headers = { "Content-Type": "application/json", "X-Request-Id": "from-a-page" };
  const post = (route, grid) =>
    fetch(api + route, { method: "POST", headers, body: JSON.stringify({ grid, x: 1 }) });
  const timed = new Promise((resolve) => {
    new PerformanceObserver((list) =>
      list.getEntriesByName(`${api}/walkout`).forEach(resolve),
    ).observe({ type: "resource" });
  });
  const good = await post("/walkout", ["01", "11"]);
  const bad = await post("/walkout?format=text", ["01", "1x"]);
  return {
    answer: (await good.json()).answer,
    warnings: good.headers.get("X-Warnings"),
    header: good.headers.get("Server-Timing").split(";")[0],
    phases: (await timed).serverTiming.map(({ name }) => name).join(),
    pointer: (await bad.json()).pointer,
    id: bad.headers.get("X-Request-Id"),
  };
}

for (const [name, api] of Object.entries({ anyone, listed })) {
  test(`another origin reads an answer, an error and the timing: ${name}`, async (t) => {
    const page = await open(t, friend, { refusals: true });
    assert.deepEqual(await page.evaluate(callFromPage, api), {
      answer: "11",
      warnings: 'Ignored the member "x".',
      header: "read",
      phases: "read,queue,parse,solve,total",
      pointer: "/grid/1",
      id: "from-a-page",
    });
  });
}

test("an origin that is not listed reads nothing", async (t) => {
  const page = await open(t, stranger, { refusals: true });
  await assert.rejects(page.evaluate(callFromPage, listed), /Failed to fetch/);
});

test("the playground and the API page work under a sub-path", async (t) => {
  const proxy = await startProxy(anyone, (path) => path.match(/^\/games\/puzzled(\/.*)/)?.[1]);
  const page = await open(t, `${proxy}/games/puzzled/#shape=ones&rows=2&cols=2`);
  await shows(page, "#answer", "111");
  await page.getByRole("tab", { name: "Cheer Up Bob" }).click();
  await shows(page, "#best-moves", /1,1/);

  await page.getByRole("link", { name: "API" }).click();
  const route = page.locator("#solveWalkoutFromQuery");
  await route.getByLabel("format").selectOption("svg");
  await route.getByRole("button", { name: "Run" }).click();
  await route.getByRole("img").evaluate((image) => image.decode());
});
