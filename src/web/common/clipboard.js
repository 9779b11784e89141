// Copying, and saying beside the button how it went.
import { make } from "./dom.js";

const note = Object.assign(make("div", "", "hint copied"), { role: "status" });

/**
 * @param {HTMLElement} button
 * @param {(string | Node)[]} content
 */
export function noteBeside(button, ...content) {
  note.replaceChildren(...content);
  button.parentElement?.after(note);
  note.scrollIntoView({ block: "nearest" });
}

/** What was copied is no longer what the page shows. */
export function dropNote() {
  note.remove();
}

/**
 * A page on plain HTTP has no clipboard, unless it is on localhost.
 * @param {HTMLElement} button
 * @param {string | undefined} text
 */
export async function copy(button, text) {
  dropNote();
  if (text === undefined) return noteBeside(button, "There is nothing to copy yet.");
  try {
    await navigator.clipboard.writeText(text);
    noteBeside(button, "Copied.");
  } catch {
    const area = Object.assign(make("textarea"), {
      readOnly: true,
      value: text,
      ariaLabel: "Text to copy",
    });
    noteBeside(button, "Copy it from here:", area);
    area.select();
  }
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
