// The first page: go on with a match, choose a game and an opponent, or open a record.

import { backend, newKey, request } from "../backend/api.js";
import { listLatest } from "../matches/cards.js";
import { goTo, onPress } from "../shared/controls.js";
import { byId, show } from "../shared/dom.js";
import { keep, keepChoices, keepSeat, lastChoices, seats } from "../shared/storage.js";
import { showError } from "../shared/toast.js";
import { listenToRecords } from "./records.js";
import { Setup } from "./setup.js";

/** @import {Choices} from "../shared/types.js" */

const OPPONENTS = ["computer", "local", "friend", "message"];

/**
 * @param {string} _argument
 * @param {AbortSignal} signal
 */
export async function open(_argument, signal) {
  backend.betweenGames();
  /** @type {Choices} */
  const choices = await request("GET", "choices", { signal });
  const setup = new Setup(choices, signal);
  show("with-server", backend.hasServer);
  show("without-server", !backend.hasServer);
  show("server-note", !backend.hasServer);
  for (const opponent of OPPONENTS) {
    onPress(byId(`play-${opponent}`), () => start(setup, opponent, signal));
  }
  byId("setup").addEventListener("keydown", startOnEnter);
  listenToRecords(choices.record_bytes, signal);

  const showLists = () => {
    show("unfinished", byId("latest").children.length);
    show("all-matches", seats().length && byId("unfinished").hidden);
  };
  listLatest(byId("latest"), signal).then(showLists, showError);
  showLists();
}

/** @param {KeyboardEvent} event */
function startOnEnter({ key, target, isComposing }) {
  if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
  const opponent = target.id === "other-name" ? "local" : lastChoices().opponent;
  byId(`play-${OPPONENTS.includes(opponent) ? opponent : "computer"}`).click();
}

/**
 * @param {Setup} setup
 * @param {string} opponent
 * @param {AbortSignal} signal
 */
async function start(setup, opponent, signal) {
  const { fields } = setup;
  const rules = await setup.rules();
  // A game by message is one side by side, which each friend has a copy of.
  const sideBySide = opponent === "local" || opponent === "message";
  const body = {
    key: newKey(),
    game: rules.name,
    name: fields.name,
    level: fields.level,
    opponent: sideBySide ? "local" : opponent,
    other_name: sideBySide ? fields.other_name : undefined,
    mark: rules.choose_mark ? fields.mark : undefined,
    swap2: setup.swap2,
  };
  const { id, token } = await request("POST", "matches", { body, signal });
  keepChoices({ swap2: "", ...fields, opponent });
  keepSeat(id, token, opponent === "friend"); // The others are listed from their first move.
  if (opponent === "message") keep(`received.${id}`, "0 0"); // See match/links.js.
  await goTo(`match/${id}`);
}
