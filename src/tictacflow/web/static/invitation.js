// Bringing a friend in: the host's link and QR code, and the guest's way to the free seat.

import { byId, onPress, show, typed, write } from "./dom.js";
import { keepChoices, lastChoices } from "./memory.js";
import { gameTitle } from "./words.js";

/** @import {State} from "./types.js" */

/**
 * @param {State} state
 * @param {number | null} seat
 */
export function drawInvitation(state, seat) {
  show("invitation", state.awaits_friend && seat !== null);
  show("welcome", state.awaits_friend && seat === null);
  write("welcome-title", `${state.players[0].name} invites you to play ${gameTitle(state.rules)}`);
  document.body.classList.toggle("inviting", state.awaits_friend);
}

/** @param {{link: string, qr: string | null}} invitation */
export function offerLink({ link, qr }) {
  const field = typed("link", HTMLInputElement);
  field.value = link;
  field.addEventListener("focus", () => field.select());
  if (qr) typed("qr", HTMLImageElement).src = qr;
  show("qr-box", qr);
  show("unshared", !qr);
  onPress(byId("copy"), async () => {
    write("copied", (await copy(field)) ? "Copied." : "The link is selected: now copy it.");
  });
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`, but the old way still works.
    field.select();
    return document.execCommand("copy");
  }
}

/** @param {(name: string) => Promise<void>} join */
export function offerSeat(join) {
  const field = typed("guest", HTMLInputElement);
  field.value = lastChoices().name ?? "";
  byId("welcome").addEventListener("submit", (event) => event.preventDefault());
  onPress(byId("join"), async () => {
    await join(field.value);
    keepChoices({ name: field.value });
  });
}
