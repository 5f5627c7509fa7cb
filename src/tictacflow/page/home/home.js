// The first page: choose a game and an opponent, or go on with a match. The rest is under More.

import { backend, newKey, request } from "../backend/api.js";
import { listLatest } from "../matches/cards.js";
import { goTo, onPress } from "../shared/controls.js";
import { byId, byIdAs, show } from "../shared/dom.js";
import { listenToMenu } from "../shared/menu.js";
import { autoLevelIn, keep, keepChoices, keepSeat, lastChoices } from "../shared/storage.js";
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
  const starter = new Starter(new Setup(choices, signal), choices, signal);
  show("play-friend", backend.hasServer);
  show("play-message", !backend.hasServer);
  show("server-note", !backend.hasServer);
  for (const opponent of OPPONENTS)
    onPress(byId(`play-${opponent}`), () => starter.start(opponent));
  byId("home").addEventListener("keydown", startOnEnter);
  listenToMenu(byId("open-more"), byIdAs("more", HTMLDialogElement));
  listenToRecords(choices.record_bytes, signal);
  listLatest(byId("latest"), signal).catch(showError);
}

/** @param {KeyboardEvent} event */
function startOnEnter(event) {
  const { key, target, isComposing } = event;
  if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault(); // Or the key would go on to press whatever gets the focus.
  const opponent = target.id === "other-name" ? "local" : lastChoices().opponent;
  byId(`play-${OPPONENTS.includes(opponent) ? opponent : "computer"}`).click();
  byIdAs("more", HTMLDialogElement).close();
}

/** Starts a match. That may mean a long download, in which the player may still choose again. */
class Starter {
  /** @type {{opponent: string, work: AbortController} | null} */
  #waiting = null;
  #setup;
  #choices;
  #signal;

  /**
   * @param {Setup} setup
   * @param {Choices} choices
   * @param {AbortSignal} signal
   */
  constructor(setup, choices, signal) {
    this.#setup = setup;
    this.#choices = choices;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#waiting?.work.abort());
    byId("home").addEventListener("input", () => {
      if (this.#waiting) this.start(this.#waiting.opponent).catch(showError);
    });
  }

  /** @param {string} opponent */
  async start(opponent) {
    this.#signal.throwIfAborted();
    this.#waiting?.work.abort();
    const waiting = { opponent, work: new AbortController() };
    this.#waiting = waiting;
    try {
      const body = await this.#requestFor(opponent);
      const { id, token } = await request("POST", "matches", { body, signal: waiting.work.signal });
      keepChoices({ opponent });
      keepSeat(id, token, opponent === "friend"); // The others are listed from their first move.
      if (opponent === "message") keep(`received.${id}`, "0 0"); // See match/links.js.
      await goTo(`match/${id}`);
    } finally {
      if (this.#waiting === waiting) this.#waiting = null;
    }
  }

  /** @param {string} opponent */
  async #requestFor(opponent) {
    const { fields, swap2 } = this.#setup;
    const rules = await this.#setup.rules();
    // A game by message is one side by side, which each friend has a copy of.
    const sideBySide = opponent === "local" || opponent === "message";
    const isAuto = fields.level === this.#choices.auto.name;
    return {
      key: newKey(),
      game: rules.name,
      name: fields.name,
      level: (isAuto && autoLevelIn(rules.name)) || fields.level,
      opponent: sideBySide ? "local" : opponent,
      other_name: sideBySide ? fields.other_name : undefined,
      mark: rules.choose_mark ? fields.mark : undefined,
      swap2,
    };
  }
}
