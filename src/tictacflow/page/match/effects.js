// What is heard and seen, beyond the board itself, when a match moves on.

import { celebrate } from "../board/celebration.js";
import { byId } from "../shared/dom.js";
import { playSound } from "../shared/sounds.js";
import { keep, recall } from "../shared/storage.js";

/** @import {Look} from "../board/look.js" */
/** @import {View} from "../shared/types.js" */

const SEEN_VANISHING = "seen-vanishing";

/**
 * @param {View} before
 * @param {View} view
 * @param {number | null} seat
 * @param {Look} look
 */
export function reactToChange(before, view, seat, look) {
  if (view.game !== before.game) return;
  if (view.ply > before.ply) {
    playSound(look.stones ? "stone" : before.turn);
    if (view.vanished) playSound("vanish");
    if (view.vanished && markToPointAt(before, seat)) keep(SEEN_VANISHING, true);
  }
  if (!view.outcome || before.outcome) return;
  const { winner } = view.outcome;
  const hasLost =
    view.opponent !== "local" && seat !== null && winner && view.holders[winner] !== seat;
  if (!winner || hasLost) playSound(winner ? "loss" : "draw");
  else celebrate(byId("board"));
}

/**
 * Until a player has seen a mark of their own vanish, the page points at the one that is about to.
 * @param {View} view
 * @param {number | null} seat
 */
export function markToPointAt(view, seat) {
  if (seat === null || !view.players[seat].may_move || recall(SEEN_VANISHING)) return null;
  return view.vanishing.find((cell) => view.marks[view.turn].includes(cell)) ?? null;
}
