// Keeps the state through Back, Forward and reloads. The address describes the open tab, for
// sharing; all of the work waits in the browser tab's own storage while the page is away.
import { decodeGrid, encodeGrid } from "../walkout/grid.js";
import { currentLink, openLink } from "./link.js";
import { cheerbob, openPart, page, subscribe, walkout } from "./store.js";

const KEY = `puzzled 1 ${location.pathname}`;
const QUIET_MS = 300;

/** Names the work that came from one link. Going back within it changes only the tab and view. */
let visit = Math.random();
let timer = 0;

function place() {
  return { visit, puzzle: page.now.puzzle, view: openPart().now.view };
}

/** @param {"pushState" | "replaceState"} how */
function writeAddress(how = "replaceState") {
  clearTimeout(timer);
  history[how](place(), "", currentLink() ?? location.href.split("#")[0]);
}

/** @param {() => void} move Changes the tab or the view, so that Back returns from there. */
export function navigate(move) {
  writeAddress();
  move();
  const { puzzle, view } = place();
  if (puzzle !== history.state.puzzle || view !== history.state.view) writeAddress("pushState");
}

/** @param {boolean} hasWork */
function arrive(hasWork) {
  if (history.state?.visit === visit) {
    page.set({ puzzle: history.state.puzzle });
    openPart().set({ view: history.state.view });
  } else {
    visit = history.state?.visit ?? Math.random();
    if (location.hash) openLink(location.hash.slice(1), hasWork ? "edit" : "set");
  }
  history.replaceState(place(), "");
}

/** Returns whether the browser had room, and allowed it. */
function putAway() {
  const work = {
    visit,
    page: page.now,
    walkout: { ...walkout.now, grids: walkout.now.grids.map(encodeGrid) },
    cheerbob: cheerbob.now,
  };
  try {
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/** Returns whether there was any work. */
function takeOut() {
  try {
    const work = JSON.parse(sessionStorage[KEY]);
    walkout.set({ ...work.walkout, grids: work.walkout.grids.map(decodeGrid) });
    cheerbob.set(work.cheerbob);
    page.set(work.page);
    visit = work.visit;
    return true;
  } catch {
    return false;
  }
}

export function followAddress() {
  arrive(takeOut());
  subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(() => writeAddress(), QUIET_MS);
  });
  addEventListener("popstate", () => arrive(true));
  document.addEventListener("visibilitychange", () => document.hidden && putAway());
  addEventListener("beforeunload", (event) => {
    if (!putAway() && walkout.history.undo.length > 0) event.preventDefault();
  });
}
