// A screen's one menu: a dialog that holds whatever isn't needed at every moment.

import { onPress } from "./controls.js";

/**
 * A button in the menu closes it and then acts. Switches and fields leave it open.
 * @param {HTMLElement} opener
 * @param {HTMLDialogElement} menu
 */
export function listenToMenu(opener, menu) {
  onPress(opener, () => menu.showModal());
  const closeIfDone = (/** @type {MouseEvent} */ { target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = menu.getBoundingClientRect();
    const isNew = menu.querySelector("[data-settling]"); // This may be half of a double tap.
    const isOutside = target === menu && !isNew && (x < left || x > right || y < top || y > bottom);
    const button = target instanceof Element && target.closest("a, button:not([role=switch])");
    if (isOutside || (button && !button.matches("[aria-disabled=true]"))) menu.close();
  };
  menu.addEventListener("click", closeIfDone, { capture: true });
}
