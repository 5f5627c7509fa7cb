// The first page: choose a game and an opponent, or go on with a match. The rest is under More.

import { backend, newKey, request } from "../backend/api.js";
import { listLatest } from "../matches/cards.js";
import { goTo, onPress } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { byId, byIdAs, html, show } from "../shared/dom.js";
import { listenToMenu } from "../shared/menu.js";
import { autoLevelIn, keepChoices, keepSeat, lastChoices } from "../shared/storage.js";
import { showError } from "../shared/toast.js";
import { listenToRecords } from "./records.js";
import { Setup } from "./setup.js";

/** @import {Choices} from "../shared/types.js" */

const OPPONENTS = ["computer", "local", "friend", "message"];
// A site may have been built to hand its live games to a server.
const LIVE_SERVER = document.querySelector("meta[name=server]")?.getAttribute("content");

/**
 * @param {string} argument After `#invite/`, the choices that were made on a site.
 * @param {AbortSignal} signal
 */
export async function open(argument, signal) {
  if (argument && backend.hasServer) return inviteAsChosen(new URLSearchParams(argument), signal);
  backend.betweenGames();
  /** @type {Choices} */
  const choices = await request("GET", "choices", { signal });
  const starter = new Starter(new Setup(choices, signal), choices, signal);
  show("play-friend", backend.hasServer || LIVE_SERVER);
  show("play-message", !backend.hasServer);
  show("server-note", !backend.hasServer && !LIVE_SERVER);
  for (const opponent of OPPONENTS)
    onPress(byId(`play-${opponent}`), async () => {
      if (opponent !== "message" || (await askForName(signal))) await starter.start(opponent);
    });
  byId("home").addEventListener("keydown", startOnEnter);
  listenToMenu(byId("open-more"), byIdAs("more", HTMLDialogElement));
  listenToRecords(choices.record_bytes, signal);
  listLatest(byId("latest"), signal).catch(showError);
}

/**
 * @param {URLSearchParams} chosen
 * @param {AbortSignal} signal
 */
async function inviteAsChosen(chosen, signal) {
  const [game, name, mark] = ["game", "name", "mark"].map((field) => chosen.get(field));
  const body = { key: newKey(), game, name, mark, swap2: chosen.get("swap2") === "true" };
  const { id, token } = await request("POST", "matches", { body, signal });
  keepSeat(id, token);
  location.replace(`#match/${id}`); // So that Back leads to the site, and makes no second match.
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
}

/**
 * A friend who is sent a link should see who it is from.
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} Whether to go on.
 */
async function askForName(signal) {
  const kept = byIdAs("name", HTMLInputElement);
  if (kept.value.trim()) return true;
  const field = html("input", { autocomplete: "nickname", dir: "auto", enterkeyhint: "go" });
  Object.assign(field, { maxLength: kept.maxLength, placeholder: kept.placeholder });
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    field.closest("dialog")?.querySelector(".primary")?.dispatchEvent(new Event("click"));
  };
  const content = html("label", { class: "field" }, "Your name", field);
  if (!(await askPlayer("Play by message", ["Cancel", "Start"], { signal, content }))) return false;
  kept.value = field.value;
  keepChoices({ name: field.value });
  return true;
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
      keepChoices({ opponent });
      if (opponent === "friend" && LIVE_SERVER) {
        const { game, name, mark = "", swap2 } = body;
        const chosen = new URLSearchParams({ game, name, mark, swap2: `${swap2}` });
        return location.assign(`${LIVE_SERVER}/#invite/${chosen}`);
      }
      const { signal } = waiting.work;
      const { id, token } = await request("POST", "matches", { body, signal });
      if (opponent === "message")
        await request("POST", `matches/${id}/send`, { token, body: { second: false }, signal });
      keepSeat(id, token, opponent === "friend"); // The others are listed from their first move.
      await goTo(`match/${id}`);
    } finally {
      if (this.#waiting === waiting) this.#waiting = null;
    }
  }

  /** @param {string} opponent */
  async #requestFor(opponent) {
    const { fields, swap2 } = this.#setup;
    const rules = await this.#setup.rules();
    // A game by message begins as one side by side.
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
