// Small helpers for the page. Text only ever enters it as text, never as markup.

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
 * A group of radio buttons.
 * @param {string} name
 * @param {() => void} onChange
 */
export function radios(name, onChange) {
  const inputs = [...document.querySelectorAll("input")].filter((input) => input.name === name);
  for (const input of inputs) input.addEventListener("change", onChange);
  return {
    get: () => inputs.find((input) => input.checked)?.value,
    /** @param {string | null} value The first is chosen if none has this value. */
    set(value) {
      (inputs.find((input) => input.value === value) ?? inputs[0]).checked = true;
    },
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
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
