// Fetches each screen when it is first needed. The site's build bundles them all instead.

import { Refusal } from "./backend/api.js";
import { html } from "./shared/dom.js";

/** @typedef {{markup: string, open: (argument: string, signal: AbortSignal) => Promise<void>}} Screen */

/** @type {Map<string, Promise<Screen>>} */
const screens = new Map();

/** @param {string} name */
export function loadScreen(name) {
  const screen = screens.get(name) ?? fetchScreen(name);
  screens.set(name, screen);
  return screen;
}

/** @param {string} name */
async function fetchScreen(name) {
  const path = new URL(`${name}/${name}`, import.meta.url);
  const styles = html("link", { rel: "stylesheet", href: `${path}.css` });
  const [markup, { open }] = await Promise.all([
    fetch(`${path}.html`).then((response) => (response.ok ? response.text() : Promise.reject())),
    import(`${path}.js`),
    new Promise((resolve, reject) => {
      Object.assign(document.head.appendChild(styles), { onload: resolve, onerror: reject });
    }),
  ]).catch(() => {
    screens.delete(name);
    throw new Refusal(0, "Part of the page didn’t arrive. Check the connection.");
  });
  return { markup, open };
}
