// What both puzzles share: tabs, views, Undo, keys, links and dropped files. It draws the open tab
// whenever the state changes.
import * as bob from "./cheerbob/tab.js";
import { retryCalls, settleCalls } from "./common/api.js";
import { copy, dropNote, noteBeside } from "./common/clipboard.js";
import { find, onButtons, radios, remembering, write } from "./common/dom.js";
import { followHistory, lost, navigate } from "./common/history.js";
import { openLink, writeLink } from "./common/link.js";
import { bringIntoView, keepClearOf, passFocusOn } from "./common/sight.js";
import { announce, page, revision, subscribe } from "./common/store.js";
import { today } from "./common/work.js";
import * as walkout from "./walkout/tab.js";

const TOO_LONG =
  "This grid is too large for a link. One that is generated and not edited always fits.";

const tabs = [walkout, bob].map((puzzle) => ({
  aboutLink: () => "",
  ...puzzle,
  button: find(`#${puzzle.work.name}-tab`, HTMLElement),
  panel: find(`#${puzzle.work.name}`, HTMLElement),
}));
const toolbar = find("#toolbar", HTMLElement);
const outageBox = find("#outage", HTMLElement);
const lostBox = find("#lost", HTMLElement);
const tabNamed = (/** @type {string | null} */ name) =>
  tabs.find(({ work }) => work.name === name) ?? tabs[0];
const openTab = () => tabNamed(page.now.puzzle);

const checkView = radios(find("#views", HTMLElement), (view) =>
  openTab().work.openView(/** @type {import("./common/work.js").View} */ (view)),
);
// A replay moves on by itself, so its step is none of these.
const dropNoteOnChange = remembering((/** @type {unknown[]} */ ...now) => now && dropNote());

const uncoverOnChange = remembering(
  (/** @type {unknown[]} */ ...now) => now[0] && keepClearOf(outageBox),
);

function showLosses() {
  const titles = tabs
    .filter(({ work }) => lost.now.parts.some((name) => name.startsWith(work.name)))
    .map(({ button }) => button.textContent);
  if (lostBox.hidden && titles.length > 0) bringIntoView(lostBox);
  lostBox.hidden = titles.length === 0;
  write(find("span", HTMLElement, lostBox), titles.join(" and "));
}

function render() {
  const focused = document.activeElement;
  const { work, panel, render: renderTab } = openTab();
  const { view, asideId } = work.look.now;
  for (const tab of tabs) {
    tab.button.setAttribute("aria-selected", String(tab.panel === panel));
    tab.panel.hidden = tab.panel !== panel;
  }
  checkView(view);
  panel.dataset.view = asideId ? "aside" : view;
  for (const element of panel.querySelectorAll("[data-views]"))
    element.toggleAttribute("hidden", !element.matches(`[data-views~=${panel.dataset.view}]`));
  for (const way of /** @type {const} */ (["undo", "redo"]))
    find(`[value=${way}]`, HTMLButtonElement, toolbar).disabled = !work.partToTravel(way);
  dropNoteOnChange(revision, work.look.now, work.own.now.shown, work.own.now.refusal);
  renderTab();
  showLosses();

  const { isWaiting, outage } = settleCalls();
  find("#pending", HTMLElement).hidden = !isWaiting;
  outageBox.hidden = !outage;
  write(find("span", HTMLElement, outageBox), outage ?? "");
  uncoverOnChange(outage, work.own.now.refusal, work.own.now.unreadFile);
  passFocusOn(focused, [...panel.querySelectorAll("button:is([value=test], [value=explain])")]);
}

/** The fullest link that a browser would open, and whether it has only the case that is shown. */
function bestLink() {
  const whole = writeLink(openTab());
  return { fragment: whole || writeLink(openTab(), { isBrief: true }), isBrief: !whole };
}

tabs.forEach((tab, index) => {
  tab.button.addEventListener("click", () => navigate(page, { puzzle: tab.work.name }));
  tab.button.addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const other = tabs[(index + 1) % tabs.length].button;
    other.click();
    other.focus();
  });
});

onButtons(toolbar, {
  undo: () => openTab().work.travel("undo"),
  redo: () => openTab().work.travel("redo"),
  link(button) {
    const { fragment, isBrief } = bestLink();
    const { work, aboutLink } = openTab();
    const { view, mode } = work.look.now;
    const stale = work.partsInView.includes(work.own) && work.staleness("puzzle");
    const remark =
      view === "play" ? "The link has the level, without your moves." : aboutLink(isBrief);
    if (stale) noteBeside(button, `Not copied: the link would be ${stale}.`);
    else if (view === "solve" && mode === "order")
      noteBeside(button, "Not copied: the list is not finished.");
    else if (fragment) copy(button, new URL(fragment, location.href).href, remark);
    else noteBeside(button, TOO_LONG);
  },
});

onButtons(lostBox, { dismiss: () => lost.set({ parts: [] }) });

// After an outage, any button asks again for what the view needs.
document.addEventListener(
  "click",
  ({ target }) => {
    if (target instanceof Element && target.closest("button"))
      retryCalls(outageBox.contains(target));
  },
  { capture: true },
);

// The view has the first say over a key, unless the person is typing, or choosing from a list.
document.addEventListener(
  "keydown",
  (event) => {
    const { target, key, shiftKey } = event;
    if (event.altKey || (target instanceof Element && target.matches("textarea, [type=number]")))
      return;
    if (event.ctrlKey || event.metaKey) {
      if (!/^[zy]$/i.test(key)) return;
      openTab().work.travel(/y/i.test(key) || shiftKey ? "redo" : "undo");
    } else if (shiftKey || target instanceof HTMLSelectElement || !openTab().onKey(key)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Only a file counts: text is often dragged by mistake.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const { files } = event.dataTransfer;
    if (files.length > 1) {
      const words = `None of the ${files.length} files was read. Drop one at a time.`;
      return noteBeside(find("#views", HTMLElement), words);
    }
    const { view, asideId } = openTab().work.look.now;
    if (view === "play" || asideId) openTab().work.openView("solve");
    openTab().readFile(files[0]);
  });
}

// The date is polled, because a timer for midnight would stand still while the computer sleeps.
const announceNewDay = remembering((/** @type {string} */ date) => date && announce());
setInterval(() => announceNewDay(today()), 1000);

subscribe(render);
followHistory({
  place: () => ({ puzzle: page.now.puzzle, ...openTab().work.place }),
  lookAt({ puzzle, ...look }) {
    page.set({ puzzle });
    openTab().work.look.set(look);
  },
  fragment: () => bestLink().fragment,
  open: (link) => openLink(tabNamed(link.get("puzzle")), link),
  linkedPart() {
    const { work } = openTab();
    return work.partsInView.includes(work.own) ? work.own.name : undefined;
  },
});
