// The API's own page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shows, startBrowser, startPuzzled } from "./harness.js";

const url = await startPuzzled();
const open = await startBrowser();
const spec = await (await fetch(`${url}/openapi.json`)).json();
const operations = Object.values(spec.paths).flatMap(Object.values);

async function run(route) {
  await route.getByRole("button", { name: "Run" }).click();
  await route.locator(".outcome").waitFor();
  return {
    status: await route.locator(".outcome").textContent(),
    text: await route.locator(".reply").innerText(),
  };
}

test("the playground links to a page with every route and schema", async (t) => {
  const page = await open(t, url);
  await page.getByRole("link", { name: "API" }).click();
  for (const { operationId, summary } of operations) {
    assert.equal(await page.textContent(`#${operationId} h3`), summary);
  }
  assert.equal(await page.locator(".schema").count(), Object.keys(spec.components.schemas).length);
  const broken = await page.$$eval("a[href^='#']", (links) =>
    links.map((link) => link.hash).filter((hash) => !document.querySelector(hash)),
  );
  assert.deepEqual(broken, []);
  assert.doesNotMatch(await page.textContent("main"), /undefined|\[object|`|\*\*/);
});

test("every example runs as it stands", async (t) => {
  const page = await open(t, `${url}/docs`, { refusals: true });
  for (const { operationId, requestBody } of operations) {
    const route = page.locator(`#${operationId}`);
    await route.waitFor();
    const names = requestBody ? await route.locator(".examples option").allTextContents() : [""];
    assert.ok(names.length > 0);
    for (const name of names) {
      if (name) await route.getByLabel("Example").selectOption(name);
      const { status } = await run(route);
      assert.match(status, name.startsWith("typo") ? /^422/ : /^200/, `${operationId} ${name}`);
    }
  }
});

test("an edited request is sent, and its headers are shown", async (t) => {
  const page = await open(t, `${url}/docs`);
  const route = page.locator("#solveWalkout");
  await route.getByLabel("Body").fill('{"grid": ["11", "11"], "odd": 1}');
  await route.getByLabel("with_grid").selectOption("true");
  const { text } = await run(route);
  for (const part of ['"answer": "111"', '"grid": ["11", "11"]', "Server-Timing", "X-Warnings"]) {
    assert.ok(text.includes(part), part);
  }
  assert.match((await run(page.locator("#generateWalkout"))).text, /ETag/);
});

test("a form takes a file in place of its field", async (t) => {
  const page = await open(t, `${url}/docs`);
  const route = page.locator("#solveWalkout");
  await route.getByLabel("Example").selectOption("multipart/form-data");
  const file = { name: "grid.csv", mimeType: "text/csv", buffer: Buffer.from("1,0\n1,1\n") };
  await route.getByLabel("Or a file").setInputFiles(file);
  assert.match((await run(route)).text, /"answer": "101",\s+"rows": 2/);
  await route.getByLabel("format").selectOption("svg");
  await run(route);
  await route.getByRole("img").evaluate((image) => image.decode());
  await route.getByLabel("format").selectOption("");
  await route.getByLabel('The field "grid"').fill("111/");
  assert.match((await run(route)).text, /"answer": "111",\s+"rows": 1/);
});

test("a typed body outlasts a change of example and a reload", async (t) => {
  const page = await open(t, `${url}/docs`);
  const route = page.locator("#solveWalkout");
  await route.getByLabel("Body").fill('{"grid": ["1101"]}');
  await route.getByLabel("Example").selectOption({ index: 1 });
  await page.reload();
  await route.getByLabel("Example").selectOption({ index: 0 });
  assert.match((await run(route)).text, /"answer": "1101"/);
});

test("an SVG reply is shown as a picture", async (t) => {
  const page = await open(t, `${url}/docs`);
  for (const [id, example] of [
    ["solveWalkoutFromQuery"],
    ["solveWalkout"],
    ["solveCheerbob"],
    ["solveCheerbob", "multipart/form-data"],
  ]) {
    const route = page.locator(`#${id}`);
    if (example) await route.getByLabel("Example").selectOption(example);
    await route.getByLabel("format").selectOption("svg");
    assert.match((await run(route)).text, /image\/svg\+xml/);
    await route.getByRole("img").evaluate((image) => image.decode());
  }
});

test("markup in a reply stays text", async (t) => {
  const page = await open(t, `${url}/docs`);
  const route = page.locator("#solveWalkout");
  await route.getByLabel("Body").fill('{"grid": ["1"], "<b>x</b>": 1}');
  assert.match((await run(route)).text, /<b>x<\/b>/);
  assert.match((await run(page.locator("#getPlayground"))).text, /<!doctype html>/);
  assert.equal(await page.locator(".reply b, .reply canvas").count(), 0);
});

test("the page says so when the server does not answer", async (t) => {
  const page = await open(t, `${url}/docs`, { refusals: true });
  await page.locator("#getHealth").waitFor();
  await page.route(/healthz|openapi\.json/, (route) => route.abort());
  assert.match((await run(page.locator("#getHealth"))).status, /did not answer/);
  await page.reload();
  await shows(page, "[role=alert]", /could not be loaded/);
});

test("a link to a route opens there, and a phone needs no sideways scrolling", async (t) => {
  const viewport = { width: 360, height: 700 };
  const page = await open(t, `${url}/docs#checkCheerbob`, { viewport });
  const route = page.locator("#checkCheerbob");
  assert.ok(Math.abs((await route.boundingBox()).y) < 50);
  await run(route);
  await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
});

test("/docs/ leads to /docs", async (t) => {
  const page = await open(t, `${url}/docs/`);
  assert.equal(page.url(), `${url}/docs`);
});
