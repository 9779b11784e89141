// The real server and a real browser, for the length of one test file.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after } from "node:test";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export async function startPuzzled(...flags) {
  const binary = process.env.PUZZLED_BINARY ?? "build/release/puzzled";
  const child = spawn(binary, ["--port=0", "--log=off", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  after(() => child.kill());
  const [line] = await once(child.stdout, "data");
  return String(line).match(/http:\S+/)[0];
}

export async function startHttp(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Passes a request on to the path that `route` gives for its own, or else cuts it off. */
export function startProxy(server, route) {
  return startHttp((incoming, response) => {
    const { method, headers, url } = incoming;
    const path = route(url);
    if (!path) return response.destroy();
    const pass = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    const outgoing = request(server + path, { method, headers }, pass);
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  });
}

const command = (...names) =>
  execSync(names.map((name) => `command -v ${name}`).join(" || "))
    .toString()
    .trim();
const chromiumPath = () => process.env.CHROMIUM ?? command("chromium", "chromium-browser");

export function launchBrowser() {
  return chromium.launch({ executablePath: chromiumPath(), args: ["--disable-quic"] });
}

/** For "chrome" or "firefox". Playwright drives only its own build of Firefox. */
export function launchWithPuppeteer(browser) {
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const options =
    browser === "firefox"
      ? { executablePath: process.env.FIREFOX ?? command("firefox-esr", "firefox") }
      : { executablePath: chromiumPath(), args: ["--disable-quic", ...asRoot] };
  return puppeteer.launch({ browser, timeout: 90000, protocolTimeout: 45000, ...options });
}

/**
 * Returns a function that opens a page for one test. The test fails on any console error other than
 * the browser's note of a refused request, and on any request that leaves the machine.
 */
export async function startBrowser() {
  const browser = await launchBrowser();
  after(() => browser.close());
  return async (test, url, { refusals = false, ...options } = {}) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") faults.push(request.url());
    });
    page.on("console", (message) => {
      const expected = refusals && /^Failed to load resource|CORS policy/.test(message.text());
      if (message.type() === "error" && !expected) faults.push(message.text());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return page;
  };
}

/** Waits until the element has exactly this text, or text that matches. */
export async function shows(page, selector, text) {
  const hasText = typeof text === "string" ? new RegExp(`^${text}$`) : text;
  await page.locator(selector, { hasText }).waitFor();
}

export async function copied(page, label) {
  await page.getByRole("button", { name: label }).click();
  await page.getByText(/^Copied\./).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
