// Small helpers for the page. Text only ever enters it as text, never as markup.

let radioCount = 0;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [text]
 * @param {string} [className]
 */
export function make(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Fills the element of that class within `section` from the template of that id.
 * @param {Element} section
 * @param {string} name
 */
export function fromTemplate(section, name) {
  const slot = find(`.${name}`, HTMLElement, section);
  slot.append(find(`template#${name}`, HTMLTemplateElement).content.cloneNode(true));
  return slot;
}

/**
 * A group of radio buttons. Returns a function that checks the one with a value. The arrow keys
 * belong to the game or the lesson, so each button has a name of its own, and Tab reaches it.
 * @param {ParentNode} group
 * @param {(value: string) => void} onChange
 */
export function radios(group, onChange) {
  const inputs = [...group.querySelectorAll("input")];
  for (const input of inputs) {
    input.name = `choice-${radioCount++}`;
    input.addEventListener("click", () => onChange(input.value));
  }
  return (/** @type {string} */ value) => {
    for (const input of inputs) input.checked = input.value === value;
  };
}

/**
 * @param {ParentNode} within
 * @param {Record<string, (button: HTMLButtonElement) => void>} actions By the value of their button.
 */
export function onButtons(within, actions) {
  for (const [value, action] of Object.entries(actions)) {
    const button = find(`button[value=${value}]`, HTMLButtonElement, within);
    button.addEventListener("click", () => action(button));
  }
}

/**
 * Leaves text that is already right alone, and with it a selection or a screen reader.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  const property = element instanceof HTMLTextAreaElement ? "value" : "textContent";
  if (Reflect.get(element, property) !== text) Reflect.set(element, property, text);
}

/**
 * Returns `compute`, except that it is not run again for the arguments that it last had.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...values: Arguments) => Result} compute
 * @returns {(...values: Arguments) => Result}
 */
export function remembering(compute) {
  /** @type {{values: Arguments, result: Result} | undefined} */
  let last;
  return (...values) => {
    if (!last || last.values.some((value, i) => value !== values[i]))
      last = { values, result: compute(...values) };
    return last.result;
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Returns a function that runs `action` before the next frame, once however often it is called.
 * @param {() => void} action
 */
export function oncePerFrame(action) {
  let waiting = 0;
  return () => {
    cancelAnimationFrame(waiting);
    waiting = requestAnimationFrame(action);
  };
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function clamp(value, min, max) {
  return Math.max(min, Math.min(max, value));
}
