// The page of one match. It shows the server's state, and sends back what the player chooses.

import { Refusal, request } from "./api.js";
import { Board } from "./board.js";
import { byId, complain, onPress, show, typed, write } from "./dom.js";
import { Feed } from "./feed.js";
import { drawInvitation, offerLink, offerSeat } from "./invitation.js";
import { keepSeat, tokenFor } from "./memory.js";
import { drawPanel, verdictSign } from "./panel.js";
import { Study } from "./study.js";
import * as words from "./words.js";

/** @import {Action, State} from "./types.js" */

const PATIENCE_MILLISECONDS = 1500;
const CONFLICT = 409;
const PREPARING =
  "The computer is getting ready. The first time, it has to compile, which can take half a minute.";

const id = location.pathname.split("/")[2];

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body]
 */
function ask(method, path, body) {
  return request(method, `matches/${id}${path && `/${path}`}`, { token: tokenFor(id), body });
}

class MatchPage {
  /** @type {Set<string>} What is on its way, so that a double click sends it once. */
  #sending = new Set();
  #lineTrouble = "";
  #preparing = false;
  #state;
  #seat;
  #study;
  #board;
  #feed;

  /**
   * @param {State} state
   * @param {number | null} seat
   */
  constructor(state, seat) {
    this.#state = state;
    this.#seat = seat;
    this.#study = new Study(state, ask, (spoken) => this.#draw(spoken));
    this.#study.seated = seat !== null;
    this.#board = new Board(byId("board"), state.rules, {
      play: (cell) => this.#play(cell),
      preview: (cell) => this.#offerConfirmation(cell),
    });
    this.#feed = new Feed(id, {
      token: () => tokenFor(id),
      heard: (heard, fresh) => {
        this.#lineTrouble = "";
        if (fresh || heard.revision >= this.#state.revision) this.#accept(heard);
      },
      lost: (reason) => {
        this.#lineTrouble = `${reason || "The connection was lost."} Reconnecting…`;
        this.#draw();
        if (reason) this.#refresh().catch(() => {}); // Refused a socket, the page can still ask.
      },
    });
    write("game-title", words.gameTitle(state.rules));
    write("rules", state.rules.description.join(" "));
    typed("download", HTMLAnchorElement).href = `/api/matches/${id}/record`;
    this.#listenToPlay();
    this.#listenToStudy();
    this.#listenToInvitation();
    this.#watchForCompiling();
    this.#draw();
  }

  /** @param {State} state */
  #accept(state) {
    const before = this.#state;
    this.#state = state;
    this.#study.follow(state);
    this.#draw(words.news(before, state, this.#seat));
  }

  /** @param {string} [spoken] What a screen reader should say about the change. */
  #draw(spoken) {
    const [state, study, seat] = [this.#state, this.#study, this.#seat];
    const focused = document.activeElement;
    this.#board.draw({
      moment: study.moment,
      playable: study.moment === state && seat !== null && state.players[seat].may_move,
      values: study.values,
      suggested: study.hint?.cell ?? study.mistake?.better ?? null,
      verdict: verdictSign(study.mistake),
    });
    drawPanel(state, study, seat);
    drawInvitation(state, seat);
    const trouble = state.trouble && words.sentence(state.trouble);
    const preparing = this.#preparing && this.#awaitsComputer;
    write("notice", this.#lineTrouble || trouble || (preparing ? PREPARING : ""));
    if (focused?.closest("[hidden]")) this.#board.focus(); // Its button has gone.
    if (spoken) byId("spoken").textContent = spoken;
  }

  /**
   * @param {string} path
   * @param {object} wish
   */
  async #send(path, wish) {
    const { revision } = this.#state;
    const key = `${path} ${revision}`;
    if (this.#sending.has(key)) return;
    this.#sending.add(key);
    try {
      /** @type {State} */
      const answer = await ask("POST", path, { ...wish, revision });
      // Within one revision only the socket knows the order of events.
      const lead = answer.revision - this.#state.revision;
      if (lead > 0 || (lead === 0 && !this.#feed.connected)) this.#accept(answer);
    } catch (error) {
      complain(error);
      if (error instanceof Refusal && error.status === CONFLICT) this.#feed.connect();
    } finally {
      this.#sending.delete(key);
    }
  }

  /** @param {string} cell */
  #play(cell) {
    return this.#send("moves", { cell });
  }

  /** @param {Action} action */
  #act(action) {
    return this.#send("actions", { action });
  }

  async #refresh() {
    const state = await ask("GET", "");
    this.#seat = state.seat;
    this.#study.seated = state.seat !== null;
    this.#accept(state.revision >= this.#state.revision ? state : this.#state);
  }

  /** @param {string | null} cell */
  #offerConfirmation(cell) {
    show("confirm", cell);
    write("confirm", `Play ${cell}`);
    byId("confirm").onclick = () => cell && this.#play(cell);
  }

  #listenToPlay() {
    /** @type {Action[]} */
    const plain = ["undo", "draw", "accept", "decline", "rematch", "finish"];
    for (const action of plain) onPress(byId(action), () => this.#act(action));
    onPress(byId("take-back"), () => this.#act("undo"));
    const dialog = typed("resigning", HTMLDialogElement);
    onPress(byId("resign"), () => dialog.showModal());
    onPress(byId("play-on"), () => dialog.close());
    onPress(byId("give-up"), () => {
      dialog.close();
      return this.#act("resign");
    });
  }

  #listenToStudy() {
    const study = this.#study;
    onPress(byId("hint"), () => study.askForHint());
    onPress(byId("review"), () => study.nextMistake());
    onPress(byId("values"), () => study.toggleValues());
    onPress(byId("resume"), () => study.visit(this.#state.game, this.#state.ply));
    const steps = { first: -Infinity, back: -1, forward: 1, last: Infinity };
    for (const [button, plies] of Object.entries(steps)) {
      onPress(byId(button), () => void study.step(plies).catch(complain));
    }
    /** @type {Record<string, number>} */
    const keys = { ArrowLeft: -1, ArrowRight: 1 };
    addEventListener("keydown", (event) => {
      const taken = event.defaultPrevented || event.altKey || event.metaKey;
      if (taken || !this.#state.allows_study || !keys[event.key]) return;
      study.step(keys[event.key]).catch(complain);
    });
  }

  #listenToInvitation() {
    if (!this.#state.awaits_friend) return;
    const takeSeat = async () => {
      await this.#refresh();
      this.#feed.connect();
    };
    if (this.#seat !== null) {
      ask("GET", "invitation").then(offerLink, complain);
      return;
    }
    offerSeat(async (name) => {
      keepSeat(id, tokenFor(id) ?? "", false); // Find out first if the seat could be kept.
      keepSeat(id, (await ask("POST", "join", { name })).token);
      await takeSeat();
    });
    // Another tab of this browser may be the one that joins.
    addEventListener("storage", () => this.#seat === null && takeSeat().catch(complain));
  }

  get #awaitsComputer() {
    return this.#state.thinking || this.#study.waiting > 0;
  }

  /** When the computer is slow to answer, find out whether compiling is why. */
  #watchForCompiling() {
    let waited = false;
    setInterval(async () => {
      const slow = waited && this.#awaitsComputer;
      waited = this.#awaitsComputer;
      const answer = slow ? await request("GET", "computer").catch(() => null) : null;
      if (this.#preparing === !!answer?.preparing) return;
      this.#preparing = !this.#preparing;
      this.#draw();
    }, PATIENCE_MILLISECONDS);
  }
}

try {
  const state = await ask("GET", "");
  const token = tokenFor(id);
  show("match", true);
  new MatchPage(state, state.seat);
  if (token) keepSeat(id, token);
} catch (error) {
  show("match", false);
  show("missing", true);
  write("missing-reason", error instanceof Error ? error.message : "");
}
