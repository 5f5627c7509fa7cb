// A match by message: the links that go out, and those that come in. The service merges them.

import { Refusal, request } from "../backend/api.js";
import { CONFLICT } from "../backend/refusal.js";
import { askPlayer } from "../shared/dialog.js";
import { html } from "../shared/dom.js";
import { drawLink } from "../shared/link.js";
import { toast } from "../shared/toast.js";
import { addressOf } from "./links.js";

/** @import {View} from "../shared/types.js" */
/** @import {Ask} from "./match.js" */

/**
 * @param {string} link
 * @returns {string | undefined} The id of its match, if that is one by message.
 */
export function matchIn(link) {
  return link.match(/^2(\w{1,64})\//)?.[1];
}

/**
 * Bring a match up to date with a link, or make it.
 * @param {string} link
 * @param {AbortSignal} signal
 * @returns {Promise<() => unknown>} What is left to say or ask, once the match is on show.
 */
export async function receive(link, signal) {
  const merge = (overrule = false) =>
    request("POST", `matches/${matchIn(link)}/receive`, { body: { link, overrule }, signal });
  try {
    const { remark } = await merge();
    return () => remark && toast(remark);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === CONFLICT)) throw error;
    const advice = "Agree with your friend on which to keep.";
    const content = html("p", {}, `${error.message} ${advice}`);
    const answers = ["Keep mine", "Follow the link"];
    return async () =>
      (await askPlayer("Which is right?", answers, { signal, content })) && merge(true);
  }
}

/**
 * Pass the match on, through the device's share sheet if it has one.
 * @param {View} view
 * @param {Ask} ask
 * @param {AbortSignal} signal
 */
export async function send(view, ask, signal) {
  const message = view.message ?? (await goOnByMessage(view, ask, signal));
  if (!message) return;
  const { link, seat } = message;
  const noteSent = () => ask("POST", "send", { link });
  const url = addressOf(link);
  if (navigator.share) {
    const failure = await navigator.share({ url }).catch((error) => error);
    if (!failure) return noteSent();
    if (failure.name === "AbortError") return; // They closed the sheet.
  }
  await noteSent();
  const about = html("p", {}, "It holds the whole match. Their answer will come as a new link.");
  const content = html("div", {}, about, drawLink(url, "Link to this game"));
  const title = `Send this link to \u2068${view.players[1 - seat].title}\u2069`;
  await askPlayer(title, ["Done"], { signal, content });
}

/**
 * A link to one game doesn't say whose copy it is, so the first answer to it must ask.
 * @param {View} view
 * @param {Ask} ask
 * @param {AbortSignal} signal
 * @returns {Promise<View["message"]>}
 */
async function goOnByMessage({ players }, ask, signal) {
  const answers = ["Cancel", ...players.map(({ title }) => title)];
  const answer = await askPlayer("Which player are you?", answers, { signal });
  if (answer) return (await ask("POST", "send", { second: answer === 2 })).message;
}
