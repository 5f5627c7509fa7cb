// Shows the screen that the address names: `#match/ID` is the screen "match", given "ID".
//
// A screen is a folder that holds NAME.html, NAME.css and NAME.js. The script exports
// `open(argument, signal)`, which is called once the markup is on the page. The markup stays
// invisible until `open` has finished, and `signal` aborts when the player leaves.

import { backend, Refusal } from "./backend/api.js";
import { loadScreen } from "./screens.js";
import { moveFocus, onPress, releaseControls, watchControls } from "./shared/controls.js";
import { byId, show, write } from "./shared/dom.js";
import { clearToast } from "./shared/toast.js";

/** @type {Record<string, string>} The screen for each first word of an address. */
const SCREENS = {
  "": "home",
  invite: "home",
  match: "match",
  matches: "matches",
  game: "match",
  analyse: "analysis",
  puzzles: "puzzles",
  sheet: "sheet",
  workshop: "workshop",
  watch: "watch",
};
const WITH_OWN_BAR = ["home", "match"];

/** @type {AbortController | null} */
let shown = null;

async function showScreen() {
  const isFirst = !shown;
  shown?.abort();
  shown = new AbortController();
  const { signal } = shown;
  const [word, ...rest] = location.hash.slice(1).split("/");
  const main = byId("screen");
  try {
    if (!Object.hasOwn(SCREENS, word)) throw new Refusal(404, "This link is damaged.");
    const name = SCREENS[word];
    const { markup, open } = await loadScreen(name);
    signal.throwIfAborted();
    clearToast();
    show("failure", false);
    show("screen", true);
    show("bar", !WITH_OWN_BAR.includes(name));
    document.title = "Tic-Tac-Flow";
    main.className = "opening";
    main.innerHTML = markup;
    main.inert = false; // On the site it held the first screen, with no script behind it yet.
    scrollTo(0, 0);
    await open(rest.join("/"), signal);
    signal.throwIfAborted();
    main.className = "";
    if (isFirst) releaseControls();
    else moveFocus(main);
    loadScreen("match").catch(() => {}); // It is the likeliest to be next.
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

/** @param {unknown} error */
function showFailure(error) {
  shown?.abort();
  byId("screen").replaceChildren();
  show("screen", false);
  show("bar", true);
  show("failure", true);
  show("failure-retry", !(error instanceof Refusal) || error.temporary);
  show("failure-home", location.hash.length > 1);
  write("failure-reason", error instanceof Error ? error.message : "");
}

byId("screen").tabIndex = -1;
watchControls();
backend.start();
onPress(byId("failure-retry"), () => location.reload()); // A browser never retries a failed import.
addEventListener("hashchange", showScreen);
showScreen();
