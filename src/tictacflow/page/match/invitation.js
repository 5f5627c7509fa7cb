// Bringing a friend in: the host's link and QR code, and the guest's way to the free seat.

import { newKey } from "../backend/api.js";
import { onPress } from "../shared/controls.js";
import { byId, byIdAs, show, write } from "../shared/dom.js";
import { drawLink } from "../shared/link.js";
import { keepChoices, keepSeat, lastChoices, tokenFor } from "../shared/storage.js";
import { showError } from "../shared/toast.js";

/** @import {View} from "../shared/types.js" */
/** @import {Ask} from "./match.js" */

const RETRY_MILLISECONDS = 2000;

export class Invitation {
  #requested = false;
  #ask;
  #signal;
  #onSeatTaken;

  /**
   * @param {string} id
   * @param {Ask} ask
   * @param {AbortSignal} signal
   * @param {() => Promise<void>} takeSeat Looks again at which seat is this browser's.
   */
  constructor(id, ask, signal, takeSeat) {
    this.#ask = ask;
    this.#signal = signal;
    const field = byIdAs("guest", HTMLInputElement);
    field.value = lastChoices().name ?? "";
    byId("welcome").addEventListener("submit", (event) => event.preventDefault());
    onPress(byId("join"), async () => {
      // The key becomes the seat's token. It is kept first, in case the answer is lost.
      const key = tokenFor(id) || newKey();
      keepSeat(id, key, false);
      keepChoices({ name: field.value });
      await ask("POST", "join", { name: field.value, key });
      await takeSeat();
    });
    // The seat may be taken by a request whose answer was lost, or by another tab.
    this.#onSeatTaken = () => tokenFor(id) && takeSeat().catch(showError);
  }

  /**
   * @param {View} view
   * @param {number | null} seat
   */
  draw({ awaits_friend, players, rules }, seat) {
    if (!awaits_friend && !byId("welcome").hidden && seat === null) this.#onSeatTaken();
    show("invitation", awaits_friend && seat !== null);
    show("welcome", awaits_friend && seat === null);
    write("welcome-title", `\u2068${players[0].title}\u2069 invites you to play ${rules.title}`);
    byId("match").classList.toggle("inviting", awaits_friend);
    if (awaits_friend && seat !== null && !this.#requested) this.#offerLink();
  }

  async #offerLink() {
    this.#requested = true;
    try {
      const { link, qr } = await this.#ask("GET", "invitation");
      byId("invitation-link").replaceChildren(drawLink(link, "Invitation link"));
      if (qr) byIdAs("qr", HTMLImageElement).src = qr;
      show("qr-box", qr);
      show("unshared", !qr);
    } catch (error) {
      showError(error);
      if (!this.#signal.aborted) setTimeout(() => this.#offerLink(), RETRY_MILLISECONDS);
    }
  }
}
