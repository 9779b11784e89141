// What a person does in the playground, for its tests.
import { shows } from "./harness.js";

export const SAMPLE = "001\n111\n101";
export const SAMPLE_LINK = "#puzzle=walkout&grid=3.3.Po";
export const TWO_CASES = `2\n2 2\n11\n11\n3 3\n${SAMPLE}`;
/** The routes that the page calls, and none of its own files. */
export const API = /:\d+\/(walkout|cheerbob)/;
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 657 } };

export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const square = (page, row, col) =>
  page.getByRole("button", { name: `Row ${row}, column ${col}` });

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function enter(page, text) {
  await page.getByLabel("Or paste").fill(text);
  await click(page, "Read this");
}

export async function enterList(page, text) {
  await page.getByLabel("his favourite first").fill(text);
  await click(page, "Use this list");
}

/** Opens the page and pastes the contest's sample. */
export async function openSample(open, t, url, options) {
  const page = await open(t, url, options);
  await enter(page, SAMPLE);
  await shows(page, "#answer", "101");
  return page;
}

/** Waits for the board to read like "OX..OOXXX". */
export function boardIs(page, marks) {
  const read = (wanted) =>
    [...document.querySelectorAll("#board .mark")]
      .map((mark) => mark.textContent || ".")
      .join("") === wanted;
  return page.waitForFunction(read, marks);
}

/** Waits until all of the element is in the window. */
export function inView(page, selector) {
  return page.waitForFunction((wanted) => {
    const box = document.querySelector(wanted)?.getBoundingClientRect();
    return box?.height > 0 && box.top >= -1 && box.bottom <= innerHeight + 1;
  }, selector);
}

export const picture = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return document.querySelector("canvas").toDataURL();
  });

/** Holds back the requests that match, until the function that it returns is called. */
export async function delay(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

/** Puts a program's output in its box, and has it checked. */
export async function handIn(page, output) {
  await page.getByRole("textbox", { name: "Your program's output" }).fill(output);
  await click(page, "Check");
}

export async function drop(page, fill) {
  await page.dispatchEvent("canvas", "drop", { dataTransfer: await page.evaluateHandle(fill) });
}
