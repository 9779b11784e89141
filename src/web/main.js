// The tabs, and which of them the address restores.
import * as cheerbob from "./cheerbob.js";
import { find } from "./dom.js";
import { follow } from "./link.js";
import * as walkout from "./walkout.js";

/** @typedef {{name: string, puzzle: typeof walkout, button: HTMLElement, started: boolean}} Tab */

/** @type {Tab[]} */
const tabs = Object.entries({ walkout, cheerbob }).map(([name, puzzle]) => ({
  name,
  puzzle,
  button: find(`#${name}-tab`, HTMLElement),
  started: false,
}));

/**
 * @param {Tab} chosen
 * @param {URLSearchParams} [state]
 */
function open(chosen, state) {
  for (const tab of tabs) {
    tab.button.setAttribute("aria-selected", String(tab === chosen));
    tab.button.tabIndex = tab === chosen ? 0 : -1;
    find(`#${tab.name}`, HTMLElement).hidden = tab !== chosen;
  }
  if (state || !chosen.started) chosen.puzzle.restore(state ?? new URLSearchParams());
  chosen.started = true;
  follow(chosen.puzzle.save);
}

function openAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  open(tabs.find((tab) => tab.name === state.get("puzzle")) ?? tabs[0], state);
}

tabs.forEach((tab, index) => {
  tab.button.addEventListener("click", () => open(tab));
  tab.button.addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const other = tabs[(index + 1) % tabs.length];
    open(other);
    other.button.focus();
  });
});
addEventListener("hashchange", openAddress);
openAddress();
