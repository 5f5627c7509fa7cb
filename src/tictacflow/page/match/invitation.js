// Bringing a friend in: the host's link and QR code, and the guest's way to the free seat.
// By message, the guest joins their own copy of the match in the same way.

import { newKey, Refusal } from "../backend/api.js";
import { CONFLICT, waitNamedIn } from "../backend/refusal.js";
import { onPress } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { byId, byIdAs, html, show, write } from "../shared/dom.js";
import { drawLink } from "../shared/link.js";
import { forgetSeat, keepChoices, keepSeat, lastChoices, tokenFor } from "../shared/storage.js";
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
      await ask("POST", "join", { name: field.value, key }).catch((error) => {
        if (!(error instanceof Refusal && error.status === CONFLICT)) throw error;
        forgetSeat(id); // Someone else was quicker.
        showError(error);
      });
      await takeSeat();
    });
    onPress(byId("watchers-link"), async () => {
      const { link } = await ask("GET", "invitation");
      const about = html("p", {}, "Whoever opens this link can watch, but can’t play.");
      const content = html("div", {}, about, drawLink(link, "Link for watchers"));
      await askPlayer("Invite watchers", ["Done"], { signal, content });
    });
    // The seat may be taken by a request whose answer was lost, or by another tab.
    this.#onSeatTaken = () => tokenFor(id) && takeSeat().catch(showError);
  }

  /**
   * @param {View} view
   * @param {number | null} seat
   */
  draw({ awaits_friend, players, rules, message }, seat) {
    if (!awaits_friend && !byId("welcome").hidden && seat === null) this.#onSeatTaken();
    show("invitation", awaits_friend && seat !== null);
    show("welcome", awaits_friend && seat === null);
    const [host, guest] = message?.seat === 0 ? [players[1], players[0]] : players;
    write("welcome-title", `\u2068${host.title}\u2069 invites you to play ${rules.title}`);
    byIdAs("guest", HTMLInputElement).placeholder = guest.name;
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
      show("same-network", link.startsWith("http:"));
      show("unshared", !qr);
    } catch (error) {
      showError(error);
      const wait = Math.max(waitNamedIn(`${error}`), RETRY_MILLISECONDS);
      if (!this.#signal.aborted) setTimeout(() => this.#offerLink(), wait);
    }
  }
}
