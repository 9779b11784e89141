// Copying, and saying beside the button how it went.
import { make } from "./dom.js";
import { bringIntoView } from "./sight.js";

const note = Object.assign(make("div", "", "hint copied"), { role: "status" });

/**
 * @param {HTMLElement} button
 * @param {(string | Node)[]} content
 */
export function noteBeside(button, ...content) {
  note.replaceChildren(...content);
  button.parentElement?.after(note);
  bringIntoView(note);
}

/** What was copied is no longer what the page shows. */
export function dropNote() {
  note.remove();
}

/**
 * A page on plain HTTP has no clipboard, unless it is on localhost.
 * @param {HTMLElement} button
 * @param {string | undefined} text
 * @param {string} [remark] On what the text holds.
 */
export async function copy(button, text, remark = "") {
  dropNote();
  if (!text) return noteBeside(button, "There is nothing to copy yet.");
  try {
    await navigator.clipboard.writeText(text);
    noteBeside(button, `Copied. ${remark}`.trim());
  } catch {
    const area = Object.assign(make("textarea"), {
      readOnly: true,
      value: text,
      ariaLabel: "Text to copy",
    });
    noteBeside(button, `${remark} Copy it from here:`.trim(), area);
    area.select();
  }
}

/**
 * @param {HTMLElement} button
 * @param {string | undefined} text
 * @param {string | undefined} stale What the answer belongs to, if not to what is on screen.
 */
export function copyAnswer(button, text, stale) {
  if (stale) noteBeside(button, `Not copied: the answer is ${stale}.`);
  else copy(button, text);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
