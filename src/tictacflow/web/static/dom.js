// Small helpers for the page. Everything is built from nodes, so a name can never become markup.

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function typed(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new TypeError(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * Set an element's text, unless it has that text already: a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {string} id
 * @param {unknown} shown
 */
export function show(id, shown) {
  byId(id).hidden = !shown;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {Element} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", `${!enabled}`);
}

/**
 * Run `work` when a button is pressed, unless it is disabled or still at work on the last press.
 * @param {Element} button
 * @param {() => unknown} work
 */
export function onPress(button, work) {
  button.addEventListener("click", async () => {
    if (button.matches("[aria-disabled=true], .busy")) return;
    button.classList.add("busy");
    try {
      await work();
    } catch (error) {
      complain(error);
    } finally {
      button.classList.remove("busy");
    }
  });
}

const TOAST_MILLISECONDS = 7000;
let toastTimer = 0;

/**
 * Tell the player what went wrong.
 * @param {unknown} error
 */
export function complain(error) {
  write("toast", error instanceof Error ? error.message : `${error}`);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => write("toast", ""), TOAST_MILLISECONDS);
}
