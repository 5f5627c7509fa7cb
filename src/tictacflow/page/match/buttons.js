// Which of the match's buttons are on show, under the board and in the menu.

import { enable } from "../shared/controls.js";
import { byId, show, write } from "../shared/dom.js";
import { soundIsOn } from "../shared/sounds.js";

/** @import {Look} from "../board/look.js" */
/** @import {View} from "../shared/types.js" */
/** @import {Study} from "./study.js" */

export const OPENING_ACTIONS = ["play_x", "play_o", "place_two"];

/**
 * Nothing that changes the match is offered while another board is on show.
 * @param {View} view
 * @param {Study} study
 * @param {string[]} actions What the service allows this seat.
 * @param {Look} look
 */
export function drawButtons(view, study, actions, look) {
  const { lesson, snapshot, isOpen } = study;
  const may = (/** @type {string} */ action) => !isOpen && actions.includes(action);
  const mustChoose = may("accept") || may("play_x");
  const playing = !isOpen && actions.length > 0 && !view.outcome && !view.finished;
  const { message, awaits_friend } = view;
  const isWaiting = message && !view.players[message.seat].may_move;
  const mayStudy = study.seated && view.allows_study;
  const hintFits = lesson
    ? lesson.state === "trying"
    : isOpen && !study.showsReview && study.advisable;
  const shown = {
    undo: (playing || may("undo")) && !may("accept") && !may("withdraw"),
    redo: may("redo"),
    "use-swap2": playing && view.suggests_swap2,
    pass: playing && !mustChoose && !isWaiting && view.rules.allows_pass,
    hint: mayStudy && (hintFits || (playing && !mustChoose)),
    "play-out": lesson?.canPlayOut,
    retry: lesson?.state === "told",
    review: mayStudy && (isOpen ? study.hasMoreToReview : view.outcome && !message?.unsent),
    another: !isOpen && view.finished,
    draw: playing,
    resign: playing,
    "review-now": mayStudy && !isOpen && !view.outcome,
    analyse: view.allows_study,
    share: view.allows_study,
    "watchers-link": view.opponent === "friend" && !message && !awaits_friend,
    "send-again": message && study.seated,
    download: view.allows_study,
    values: mayStudy,
    stones: look.adjustable,
    numbers: look.adjustable,
    "from-bottom": look.adjustable && study.seated,
  };
  for (const [id, isShown] of Object.entries(shown)) show(id, isShown);
  for (const id of ["accept", "decline", "withdraw", "rematch", "finish", "reopen"])
    show(id, may(id));
  for (const id of ["undo", "draw", "pass", "resign"]) enable(byId(id), may(id));
  for (const id of OPENING_ACTIONS) {
    show(id, may(id));
    write(`${id}-text`, look.worded(view).action_titles[id] ?? "");
  }
  write("accept-text", view.action_titles.accept ?? "");
  enable(byId("hint"), !!lesson || study.advisable);
  enable(byId("review-now"), snapshot.moves.length > 0);
  write("review-text", study.showsReview ? "Next" : "Review");

  const switches = {
    sound: soundIsOn(),
    values: study.showsValues,
    stones: look.stones,
    numbers: look.numbers,
    "from-bottom": view.labels.rows_from_bottom,
  };
  for (const [id, on] of Object.entries(switches)) byId(id).setAttribute("aria-checked", `${on}`);
}
