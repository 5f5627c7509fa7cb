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
export function byIdAs(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new TypeError(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return byIdAs(id, HTMLElement);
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

/** @param {string} name A symbol in index.html. */
export function icon(name) {
  const attributes = { class: "icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#icon-${name}` }));
}

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
export function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}

/** @param {number} milliseconds Since 1970. */
export function dateAndTime(milliseconds) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return new Date(milliseconds).toLocaleString(undefined, style);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
