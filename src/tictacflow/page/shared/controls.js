// How buttons take presses, and where the keyboard's focus goes.
//
// A control that has just appeared or moved takes no press: the press was meant for whatever was
// there before, as the second half of a double tap is. This holds for every screen by itself.

import { pause } from "./dom.js";
import { showError } from "./toast.js";

const SETTLING_MILLISECONDS = 350;
const NOTICEABLE_PIXELS = 8;
// A board counts as one control. What only changes the view may always be pressed.
const CONTROLS =
  ":is(button, a):not([role=grid] *, [data-harmless] *), [role=grid]:not([data-harmless] *)";

/** @type {WeakMap<Element, {x: number, y: number}>} Where each control in reach was last seen. */
let places = new WeakMap();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

export function watchControls() {
  const changes = { childList: true, subtree: true, attributeFilter: ["hidden", "open", "class"] };
  new MutationObserver(findMovedControls).observe(document.body, changes);
  new ResizeObserver(findMovedControls).observe(document.body);
  addEventListener("click", refuseIfSettling, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/** The style sheet keeps pointers off a settling control, which leaves the keyboard to this. */
function refuseIfSettling(/** @type {Event} */ event) {
  // Enter in a field presses its form's button, wherever that has moved to.
  if (document.activeElement?.matches("input")) return;
  if (event.target instanceof Element && event.target.closest("[data-settling]")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** The first screen of a visit took no other's place, so it can be pressed at once. */
export function releaseControls() {
  findMovedControls();
  for (const control of document.querySelectorAll("[data-settling]")) {
    control.removeAttribute("data-settling");
  }
}

function findMovedControls() {
  const before = places;
  places = new WeakMap();
  const inReach = document.querySelector("dialog[open]") ?? document;
  for (const control of inReach.querySelectorAll(CONTROLS)) {
    const { x, y, width } = (control.closest(".board") ?? control).getBoundingClientRect();
    if (!width || control.closest(".opening")) continue;
    const scrolls = !control.closest("dialog, #notices");
    const place = scrolls ? { x: x + scrollX, y: y + scrollY } : { x, y };
    const old = before.get(control);
    places.set(control, place);
    if (!old || Math.hypot(old.x - place.x, old.y - place.y) > NOTICEABLE_PIXELS) settle(control);
  }
}

/**
 * Have a control take no press for a moment.
 * @param {Element} control
 */
export function settle(control) {
  control.setAttribute("data-settling", "");
  clearTimeout(timers.get(control));
  const release = () => control.removeAttribute("data-settling");
  timers.set(control, setTimeout(release, SETTLING_MILLISECONDS));
}

/**
 * Scroll an element into view, if it isn't. That moves every control under the player's finger.
 * @param {Element} element
 */
export function reveal(element) {
  const before = scrollY;
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (Math.abs(scrollY - before) <= NOTICEABLE_PIXELS) return;
  for (const control of document.querySelectorAll(CONTROLS)) settle(control);
}

/**
 * Give an element the focus, in view, without letting a second Enter press it.
 * @param {HTMLElement} element
 */
export function moveFocus(element) {
  element.focus({ preventScroll: true });
  const control = element.closest(CONTROLS);
  if (!control) return;
  settle(control);
  if (element.matches(":focus-visible")) reveal(element); // A finger has no use for the focus.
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
      showError(error);
    } finally {
      button.classList.remove("busy");
    }
  });
}

/**
 * Go to another screen. The promise lasts until the address has changed, so a button that
 * returns it stays busy, and a double click acts once.
 * @param {string} address What follows the `#`.
 */
export function goTo(address) {
  location.hash = address;
  return pause(SETTLING_MILLISECONDS);
}
