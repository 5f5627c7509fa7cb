// What the site's build tells the page.

/** @type {{choices: import("../shared/types.js").Choices, games: string[]}} */
export const { choices, games } = Reflect.get(globalThis, "BUILD") ?? {}; // A server has no build.

const name = document.querySelector("meta[name=folder]")?.getAttribute("content");
/** The address of this version's files. */
export const FOLDER = new URL(`${name}`, location.href).href;
