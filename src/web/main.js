// What both puzzles share: tabs, views, Undo, links and dropped files. It draws the open tab
// whenever the state changes.
import { followAddress, navigate } from "./common/address.js";
import { settleCalls } from "./common/api.js";
import * as bob from "./cheerbob/tab.js";
import { copy, dropNote, noteBeside } from "./common/clipboard.js";
import { find, onButtons, radios, remembering } from "./common/dom.js";
import { currentLink } from "./common/link.js";
import { announce, openPart, page, subscribe } from "./common/store.js";
import * as walkout from "./walkout/tab.js";

const TOO_LONG =
  "This grid is too large for a link. One that is generated and not edited always fits.";

const tabs = Object.entries({ walkout, cheerbob: bob }).map(([name, puzzle]) => ({
  name,
  puzzle,
  button: find(`#${name}-tab`, HTMLElement),
  panel: find(`#${name}`, HTMLElement),
}));
const toolbar = find("#toolbar", HTMLElement);
const openTab = () => tabs.find(({ name }) => name === page.now.puzzle) ?? tabs[0];

const checkView = radios(find("#views", HTMLElement), (view) =>
  navigate(() => openPart().set({ view: /** @type {import("./common/store.js").View} */ (view) })),
);
const dropNoteOnChange = remembering((/** @type {object} */ state) => state && dropNote());

function render() {
  const { now, history } = openPart();
  for (const tab of tabs) {
    const isOpen = tab === openTab();
    tab.button.setAttribute("aria-selected", String(isOpen));
    tab.button.tabIndex = isOpen ? 0 : -1;
    tab.panel.hidden = !isOpen;
  }
  checkView(now.view);
  for (const element of openTab().panel.querySelectorAll("[data-views]"))
    element.toggleAttribute("hidden", !element.matches(`[data-views~=${now.view}]`));
  for (const [way, changes] of Object.entries(history))
    find(`[value=${way}]`, HTMLButtonElement, toolbar).disabled = changes.length === 0;
  dropNoteOnChange(now);
  openTab().puzzle.render();
  find("#pending", HTMLElement).hidden = !settleCalls();
}

tabs.forEach((tab, index) => {
  const open = (/** @type {string} */ puzzle) => navigate(() => page.set({ puzzle }));
  tab.button.addEventListener("click", () => open(tab.name));
  tab.button.addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const other = tabs[(index + 1) % tabs.length];
    open(other.name);
    other.button.focus();
  });
});

onButtons(toolbar, {
  undo: () => openPart().travel("undo"),
  redo: () => openPart().travel("redo"),
  link(button) {
    const link = currentLink();
    if (link) copy(button, link);
    else noteBeside(button, TOO_LONG);
  },
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, [type=number]");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  openPart().travel(key === "y" || event.shiftKey ? "redo" : "undo");
});

// Only a file counts: text is often dragged by mistake.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    if (openPart().now.view === "play") navigate(() => openPart().set({ view: "solve" }));
    openTab().puzzle.readFile(event.dataTransfer.files[0]);
  });
}

subscribe(render);
followAddress();
announce();
