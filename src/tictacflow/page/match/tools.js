// The buttons that leave the match as it is: advice, the look, links, the record, a fairer match.

import { backend, newKey, request } from "../backend/api.js";
import { labelOf } from "../board/drawing.js";
import { goTo, onPress } from "../shared/controls.js";
import { byId, byIdAs } from "../shared/dom.js";
import { listenToMenu } from "../shared/menu.js";
import { toggleSound } from "../shared/sounds.js";
import { keepSeat, lastChoices } from "../shared/storage.js";
import { send } from "./by-message.js";
import { download, shareLink } from "./links.js";

/**
 * @typedef {object} Screen
 * @property {() => import("../shared/types.js").View} view
 * @property {import("./match.js").Ask} ask
 * @property {AbortSignal} signal
 * @property {import("./study.js").Study} study
 * @property {import("../board/look.js").Look} look
 * @property {() => void} draw
 * @property {() => Promise<void>} refresh Asks for the match again.
 */

/** @param {Screen} screen */
export function listenToTools(screen) {
  listenToMenu(byId("open-menu"), byIdAs("menu", HTMLDialogElement));
  listenToAdvice(screen);
  listenToLooks(screen);
  listenToExports(screen);
  onPress(byId("use-swap2"), () => startWithSwap2(screen));
}

/** @param {Screen} screen */
async function startWithSwap2({ view, signal }) {
  const { rules, players } = view();
  const level = players.find((player) => player.level)?.level;
  const chosen = { game: rules.name, name: lastChoices().name, opponent: "computer", level };
  const body = { ...chosen, swap2: true, key: newKey() };
  const { id, token } = await request("POST", "matches", { body, signal });
  keepSeat(id, token, false);
  await goTo(`match/${id}`);
}

/** @param {Screen} screen */
function listenToAdvice({ study }) {
  const name = (/** @type {string} */ cell) => labelOf(cell, study.snapshot.labels);
  onPress(byId("hint"), () => (study.lesson ? study.lesson.hint(name) : study.askForHint()));
  onPress(byId("play-out"), () => study.lesson?.playOut(name));
  onPress(byId("retry"), () => study.lesson?.retry());
  onPress(byId("values"), () => study.toggleValues());
  for (const id of ["review", "review-now"]) onPress(byId(id), () => study.reviewNext());
}

/** @param {Screen} screen */
function listenToLooks({ ask, study, look, draw, refresh }) {
  onPress(byId("sound"), () => {
    toggleSound();
    draw();
  });
  for (const option of /** @type {const} */ (["stones", "numbers"])) {
    onPress(byId(option), () => {
      look.toggle(option);
      if (option === "stones") study.lookChanged();
      draw();
    });
  }
  onPress(byId("from-bottom"), async () => {
    await ask("POST", "labels", { rows_from_bottom: !study.snapshot.labels.rows_from_bottom });
    await refresh();
  });
}

/** @param {Screen} screen */
function listenToExports({ view, ask, signal, study }) {
  /** @param {number} ply On the site, a view has no link until Python has loaded. */
  async function linkAt(ply) {
    const { snapshot } = study;
    const known = ply === snapshot.ply && snapshot.link;
    return known || (await ask("GET", `games/${snapshot.game}/${ply}`)).link;
  }

  const share = async () => shareLink(await linkAt(study.snapshot.ply), signal);
  onPress(byId("share"), share);
  for (const id of ["send-move", "send-again"]) {
    onPress(byId(id), () => (backend.hasServer ? share() : send(view(), ask, signal)));
  }
  onPress(byId("analyse"), async () => {
    const { moves, ply } = study.snapshot;
    const whole = await linkAt(moves.length);
    await goTo(ply < moves.length ? `analyse/${whole}/${ply}` : `analyse/${whole}`);
  });
  onPress(byId("download"), async () => download(await ask("GET", "record")));
}
