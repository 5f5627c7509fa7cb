// The screen of one match. It shows the service's view, and sends back what the player chooses.

import { backend, newKey, Refusal, request } from "../backend/api.js";
import { asSentence, CONFLICT } from "../backend/refusal.js";
import { Board } from "../board/board.js";
import { labelOf } from "../board/drawing.js";
import { onPress, reveal, settle } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { byId, byIdAs, pause, show, write } from "../shared/dom.js";
import { keepAutoLevel, keepSeat, tokenFor } from "../shared/storage.js";
import { showError } from "../shared/toast.js";
import { drawButtons, OPENING_ACTIONS } from "./buttons.js";
import { matchIn, receive } from "./by-message.js";
import { markToPointAt, reactToChange } from "./effects.js";
import { drawHistory, listenToHistory } from "./history.js";
import { Invitation } from "./invitation.js";
import { hasMovedSinceLink, openLink } from "./links.js";
import { drawPanel } from "./panel.js";
import { Study } from "./study.js";
import { listenToTools } from "./tools.js";

/** @import {SeatedView, View} from "../shared/types.js" */

/** @typedef {(method: "GET" | "POST", path: string, body?: object, signal?: AbortSignal) => Promise<any>} Ask */

const SLOW_MILLISECONDS = 2500;
// Each of these has a button of its own name, and needs no question first.
const ACTIONS = ["undo", "redo", "draw", "accept", "decline", "withdraw", "finish", "reopen"];

/**
 * @param {string} argument A match's id or, after `#game/`, a link.
 * @param {AbortSignal} signal
 */
export async function open(argument, signal) {
  let id = argument.match(/^[\w-]{0,64}/)?.[0]; // A messenger may have added to it.
  let followUp;
  if (location.hash.startsWith("#game")) {
    if (matchIn(argument)) followUp = await receive(argument, signal);
    id = matchIn(argument) ?? (await openLink(argument, signal));
    history.replaceState(null, "", `#match/${id}`);
  }
  if (!id) throw new Refusal(404, "There is no such match.");
  /** @type {Ask} */
  const ask = (method, path, body, until = signal) => {
    const options = { token: tokenFor(id), body, signal: until };
    return request(method, `matches/${id}${path && `/${path}`}`, options);
  };
  const view = await ask("GET", "").catch((error) => {
    if (backend.hasServer || error.status !== 404) throw error;
    const advice = "To show a game to someone else, press Link in its menu.";
    throw new Refusal(404, `This match isn’t kept in this browser. ${advice}`);
  });
  new MatchScreen(id, view, ask, signal);
  if (followUp) pause(0).then(followUp).catch(showError);
}

class MatchScreen {
  /** @type {Set<string>} What is on its way, so that a double click sends it once. */
  #sending = new Set();
  /** Aborts when the game changes, which withdraws any question about it. */
  #question = new AbortController();
  /** Aborts when the match is to be followed afresh, as it is from a new seat. */
  #following = new AbortController();
  #connectionNotice = "";
  #slowNotice = "";
  #id;
  /** @type {View} */
  #view;
  #seat;
  #ask;
  #signal;
  #study;
  #board;
  #invitation;

  /**
   * @param {string} id
   * @param {SeatedView} view
   * @param {Ask} ask
   * @param {AbortSignal} signal
   */
  constructor(id, view, ask, signal) {
    this.#id = id;
    this.#view = view;
    this.#seat = view.seat;
    this.#ask = ask;
    this.#signal = signal;
    this.#board = new Board(byId("board"), view.rules, {
      play: (cell) => this.#play(cell).catch(showError),
      preview: (cell) => this.#offerConfirmation(cell),
    });
    this.#study = new Study(view, ask, this.#board.look, signal, (spoken) => this.#draw(spoken));
    this.#invitation = new Invitation(id, ask, signal, () => this.#takeSeat());
    write("rules", view.rules.description.join(" "));
    write("game-title", view.rules.title);
    this.#listenToPlay();
    const tools = {
      view: () => this.#view,
      ask,
      signal,
      study: this.#study,
      look: this.#board.look,
    };
    listenToTools({ ...tools, draw: () => this.#draw(), refresh: () => this.#refresh() });
    listenToHistory(this.#study, signal);
    signal.addEventListener("abort", () => this.#question.abort());
    this.#keepListed();
    this.#draw();
    this.#follow();
  }

  #follow() {
    this.#following.abort();
    const following = new AbortController();
    this.#following = following;
    this.#signal.addEventListener("abort", () => following.abort());
    const onView = (/** @type {View} */ view, /** @type {boolean} */ fresh) => {
      this.#connectionNotice = "";
      if (fresh || view.revision >= this.#view.revision) this.#update(view);
    };
    const onLost = (/** @type {string} */ reason) => {
      this.#connectionNotice = reason;
      this.#draw();
      reveal(byId("notice"));
      if (backend.hasServer) this.#refresh().catch(() => {}); // With no socket, it can still ask.
    };
    backend.follow(this.#id, { token: () => tokenFor(this.#id), onView, onLost }, following.signal);
  }

  async #refresh() {
    const view = await this.#ask("GET", "");
    this.#seat = view.seat;
    this.#update(view.revision >= this.#view.revision ? view : this.#view);
  }

  async #takeSeat() {
    await this.#refresh();
    if (this.#seat === null) return;
    this.#keepListed();
    this.#follow();
  }

  /** @param {View} view */
  #update(view) {
    const before = this.#view;
    this.#view = view;
    // Side by side, one seat stood for both. Going on by message settles which is ours.
    if (view.message && this.#seat !== null) this.#seat = view.message.seat;
    if (view.game !== before.game || view.outcome) this.#question.abort();
    if (view.revision !== before.revision) this.#keepListed();
    if (view.auto && view.auto.next !== before.auto?.next)
      keepAutoLevel(view.rules.name, view.auto.next);
    this.#study.follow(view);
    const offer = this.#offerText(view) !== this.#offerText(before) && this.#offerText(view);
    const { spoken, news } = this.#board.look.worded(view);
    const moved = view.revision !== before.revision;
    this.#draw(offer || (moved ? spoken : view.news !== before.news ? news : ""));
    if (moved) reactToChange(before, view, this.#seat, this.#board.look);
    if (offer) byIdAs("menu", HTMLDialogElement).close();
    if (offer) reveal(byId("play"));
    if (offer) settle(byId("accept")); // A press now was meant for the offer that this replaces.
  }

  /** @param {View} view */
  #offerText(view) {
    return (this.#seat === null ? view : view.players[this.#seat]).offer_text;
  }

  /** Keep the match on the first page's list for as long as there is something to carry on. */
  #keepListed() {
    const { finished, empty, awaits_friend } = this.#view;
    const token = this.#seat !== null && tokenFor(this.#id);
    if (token) keepSeat(this.#id, token, !finished && (!empty || awaits_friend));
  }

  /** @param {string} [spoken] What a screen reader should say about the change. */
  #draw(spoken) {
    if (this.#signal.aborted) return;
    const [view, study, seat, { look }] = [this.#view, this.#study, this.#seat, this.#board];
    const focused = document.activeElement;
    const pointed = study.isOpen ? null : markToPointAt(view, seat);
    const tip = pointed && view.rules.vanishing_tip;
    study.seated = seat !== null;
    byId("match").classList.toggle("stones", look.stones);
    this.#board.draw({
      ...study.scene(seat !== null && view.players[seat].may_move),
      labels: view.labels,
      pointer: tip ? { cell: pointed, label: tip.label } : null,
    });
    drawPanel(view, study, seat, look, tip ? tip.sentence : undefined);
    drawButtons(view, study, seat === null ? [] : view.players[seat].actions, look);
    drawHistory(view, study, look);
    this.#invitation.draw(view, seat);
    const isUnsent = view.message?.unsent ?? hasMovedSinceLink(this.#id, view);
    show("send-move", !study.isOpen && isUnsent);
    const trouble = view.trouble ? asSentence(view.trouble) : "";
    write("notice", this.#connectionNotice || this.#slowNotice || trouble);
    if (focused?.closest("[hidden]")) this.#board.focus(); // Its button has gone.
    if (spoken) byId("spoken").textContent = spoken;
  }

  /**
   * @param {string} path
   * @param {{action?: string, seat?: number, cell?: string, offer?: string}} fields
   */
  async #send(path, fields) {
    const { revision } = this.#view;
    const name = `${fields.action ?? path} ${revision}`;
    if (this.#sending.has(name)) return;
    this.#sending.add(name);
    const slow = setTimeout(() => {
      if (this.#view.revision !== revision) return;
      this.#slowNotice = "There is no answer yet. Still trying…";
      this.#draw();
    }, SLOW_MILLISECONDS);
    try {
      /** @type {View} */
      const answer = await this.#ask("POST", path, { ...fields, revision, key: newKey() });
      // Within one revision only the socket knows the order of events.
      const lead = answer.revision - this.#view.revision;
      if (lead > 0 || (lead === 0 && (this.#connectionNotice || this.#slowNotice)))
        this.#update(answer);
    } catch (error) {
      showError(error);
      if (error instanceof Refusal && error.status === CONFLICT) this.#follow();
    } finally {
      clearTimeout(slow);
      this.#sending.delete(name);
      this.#slowNotice = "";
      this.#draw();
    }
  }

  /**
   * @param {string} question
   * @param {string[]} answers
   */
  #askPlayer(question, answers) {
    this.#question = new AbortController();
    return askPlayer(question, answers, { signal: this.#question.signal });
  }

  /** @param {string} cell */
  async #play(cell) {
    const { fouls, foul_question, labels, revision } = this.#view;
    if (this.#study.lesson) return this.#study.lesson.attempt(cell, labels, this.#board.look);
    if (foul_question && fouls.includes(cell)) {
      const answers = ["Choose another", `Play ${labelOf(cell, labels)}`];
      const agreed = await this.#askPlayer(foul_question, answers);
      if (!agreed || revision !== this.#view.revision) return;
    }
    await this.#send("moves", { cell });
  }

  /**
   * @param {string} action
   * @param {number} [seat] Side by side, who takes it.
   */
  #act(action, seat) {
    const offer = ["accept", "decline"].includes(action) ? this.#view.offer?.kind : undefined;
    return this.#send("actions", { action, seat, offer });
  }

  async #pass() {
    settle(byId("pass"));
    const { pass_question, revision } = this.#view;
    const agreed = !pass_question || (await this.#askPlayer(pass_question, ["Play on", "Pass"]));
    if (agreed && revision === this.#view.revision) await this.#act("pass");
  }

  async #resign() {
    const { opponent, players } = this.#view;
    if (opponent === "local") {
      const answers = ["Play on", ...players.map(({ title }) => `\u2068${title}\u2069 resigns`)];
      const answer = await this.#askPlayer("Who resigns this game?", answers);
      if (answer) await this.#act("resign", answer - 1);
    } else if (await this.#askPlayer("Resign this game?", ["Play on", "Yes, resign"])) {
      await this.#act("resign");
    }
  }

  /** @param {string | null} cell */
  #offerConfirmation(cell) {
    show("previewing", cell);
    show("buttons", !cell);
    write("confirm-text", cell ? `Play ${labelOf(cell, this.#view.labels)}` : "");
    byId("cancel").onclick = () => this.#board.cancelPreview();
    byId("confirm").onclick = () => {
      this.#board.cancelPreview();
      if (cell) this.#play(cell).catch(showError);
    };
  }

  #listenToPlay() {
    for (const action of [...ACTIONS, ...OPENING_ACTIONS]) {
      onPress(byId(action), () => {
        settle(byId(action)); // It may stay where it is, and a double tap must act once.
        return this.#act(action);
      });
    }
    onPress(byId("pass"), () => this.#pass());
    onPress(byId("resign"), () => this.#resign());
    onPress(byId("rematch"), async () => {
      await this.#act("rematch");
      backend.betweenGames();
    });
  }
}
