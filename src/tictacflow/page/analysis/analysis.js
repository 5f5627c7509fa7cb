// The analysis board: step through a game, try other moves, and see what the computer thinks.

import { newKey, Refusal, request } from "../backend/api.js";
import { Board } from "../board/board.js";
import { labelOf, MARKS } from "../board/drawing.js";
import { lastGame } from "../board/games.js";
import { onStepKey } from "../board/keys.js";
import { enable, goTo, onPress, reveal } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { byId, pause, show, write } from "../shared/dom.js";
import { drawLink } from "../shared/link.js";
import { keepSeat, lastChoices } from "../shared/storage.js";
import { showError } from "../shared/toast.js";
import { editPosition } from "./editor.js";
import { drawGraph, plyAt } from "./graph.js";
import { Keeper } from "./keeper.js";
import { drawLines, drawMoves } from "./lists.js";
import { continuationsOf, drawNotes, linesOf, listenToNotes } from "./notes.js";
import { findStudy } from "./storage.js";
import { Study } from "./study.js";

/** @import {Choices} from "../shared/types.js" */
/** @import {Game, Kept, Lines, Review, Shown} from "./types.js" */

// Each answer is shown, and then the same question is asked for twice as long.
const FIRST_MILLISECONDS = 200;
const LONGEST_MILLISECONDS = 8000;
const STEPS = { "to-start": -Infinity, "to-previous": -1, "to-next": 1, "to-end": Infinity };

/**
 * @param {string} address `LINK`, `LINK/PLY`, `study/ID`, or nothing for an empty board.
 * @param {AbortSignal} signal
 */
export async function open(address, signal) {
  document.title = "Analysis · Tic-Tac-Flow";
  const [link, part] = address.split("/");
  const kept = link === "study" ? await findStudy(part ?? "") : undefined;
  signal.throwIfAborted();
  if (link === "study" && !kept) throw new Refusal(404, "This browser doesn’t have that study.");
  const body = link ? { link } : { start: lastGame() };
  const game = kept?.game ?? (await request("POST", "analysis/game", { body, signal }));
  await new Analysis(game, kept, signal).begin(kept ? kept.ply : Number(part || Infinity) || 0);
}

class Analysis {
  /** @type {Shown | undefined} The board on show, which trails the study while it is fetched. */
  #shown;
  /** @type {string[]} The moves that led to it. */
  #moves = [];
  /** @type {Lines | null} */
  #lines = null;
  /** @type {{of: string[], answer: Promise<void>, found?: Review} | null} */
  #review = null;
  /** @type {boolean | undefined} */
  #fromBottom;
  #wantsLines = true;
  /** Whether the address no longer names the game that was opened. */
  #isAdrift = false;
  #boardRequests = new AbortController();
  #gameRequests = new AbortController();
  #game;
  #study;
  #keeper;
  #board;
  #signal;

  /**
   * @param {Game} game
   * @param {Kept | undefined} kept
   * @param {AbortSignal} signal
   */
  constructor(game, kept, signal) {
    this.#game = game;
    this.#signal = signal;
    [this.#study, this.#keeper] = this.#newStudy(kept);
    this.#board = this.#newBoard();
    signal.addEventListener("abort", () => this.#abortRequests());
    this.#listenToSteps();
    this.#listenToButtons();
  }

  /** @param {number} [ply] */
  async begin(ply = this.#study.ply) {
    this.#study.goTo(ply);
    await this.#showBoard();
    if (this.#study.game.length) this.#askForReview().catch(showError);
  }

  /**
   * @param {Kept} [kept]
   * @returns {[Study, Keeper]}
   */
  #newStudy(kept) {
    const study = new Study(this.#game, () => {
      this.#isAdrift = true;
      keeper.store(this.#shown);
    });
    const keeper = new Keeper(this.#game, study, kept, this.#signal);
    return [study, keeper];
  }

  #newBoard() {
    return new Board(byId("analysis-board"), this.#game.rules, { play: this.#play });
  }

  /** @param {string} cell */
  #play = (cell) => this.#navigate(() => this.#isCurrent && this.#study.play(cell));

  get #isCurrent() {
    return `${this.#moves}` === `${this.#study.moves}`;
  }

  /** The review, unless the game has grown since. */
  get #finishedReview() {
    return this.#review?.of === this.#study.game ? this.#review.found : undefined;
  }

  /** The mistake that the game goes on with from the board on show. */
  get #mistake() {
    const ply = this.#moves.length + 1;
    const inGame = ply <= this.#study.shared;
    return inGame ? this.#finishedReview?.mistakes.find((found) => found.ply === ply) : undefined;
  }

  /**
   * @param {string} route
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  #ask(route, moves, signal, more = {}) {
    const { start, max_moves } = this.#game;
    const { stones } = this.#board.look;
    const body = { start, max_moves, moves, rows_from_bottom: this.#fromBottom, stones, ...more };
    return request("POST", `analysis/${route}`, { body, signal });
  }

  #abortRequests() {
    this.#boardRequests.abort();
    this.#gameRequests.abort();
  }

  /** @param {() => void} change */
  #navigate(change) {
    change();
    this.#showBoard().catch(showError);
  }

  async #showBoard() {
    this.#signal.throwIfAborted();
    this.#boardRequests.abort();
    this.#boardRequests = new AbortController();
    const { signal } = this.#boardRequests;
    const { moves, game, onBranch } = this.#study;
    const [isAtEnd, { played }] = [!onBranch && moves.length === game.length, this.#game];
    /** @type {Shown} */
    const shown = await this.#ask("board", moves, signal, isAtEnd ? { played } : {});
    [this.#shown, this.#moves, this.#lines] = [shown, moves, null];
    if (isAtEnd && !this.#keeper.isKept && this.#isAdrift) {
      history.replaceState(null, "", `#analyse/${shown.link}`); // A reload keeps what was added.
    }
    this.#draw();
    const last = moves.slice(-1).map((move) => `${labelOf(move, shown.labels)}.`);
    const told = [`${shown.headline}.`, ...last, shown.detail, this.#mistake?.sentence];
    told.push(this.#study.node?.comment);
    write("analysis-spoken", told.join(" "));
    if (this.#wantsLines && !shown.outcome) this.#deepen(signal).catch(showError);
  }

  /** @param {AbortSignal} signal */
  async #deepen(signal) {
    let milliseconds = FIRST_MILLISECONDS;
    while (!this.#lines?.settled) {
      this.#lines = await this.#ask("lines", this.#moves, signal, { milliseconds });
      this.#draw();
      milliseconds = Math.min(2 * milliseconds, LONGEST_MILLISECONDS);
      await this.#review?.answer.catch(() => {}); // Without a server, the two share one worker.
      while (document.hidden && !signal.aborted) await pause(500);
    }
  }

  #askForReview() {
    const { game } = this.#study;
    if (this.#review?.of === game) return this.#review.answer;
    this.#gameRequests.abort();
    this.#gameRequests = new AbortController();
    const { played } = this.#game;
    const answer = this.#ask("review", game, this.#gameRequests.signal, { played }).then(
      (found) => {
        this.#review = { of: game, answer, found };
        this.#draw();
      },
      (error) => {
        if (this.#review?.answer === answer) this.#review = null;
        if (error.name !== "AbortError") this.#draw();
        throw error;
      },
    );
    this.#review = { of: game, answer };
    this.#draw();
    return answer;
  }

  #draw() {
    const [shown, study, mistake] = [this.#shown, this.#study, this.#mistake];
    if (!shown) return;
    const { look } = this.#board;
    const focused = document.activeElement;
    this.#board.draw({
      position: shown,
      playable: shown.legal,
      moves: this.#moves,
      labels: shown.labels,
      values: this.#lines?.cells,
      suggested: mistake?.better,
      mistake,
      ...(this.#isCurrent && continuationsOf(study)),
    });
    drawNotes(study, shown.labels, this.#play);
    write("study-warnings", this.#game.warnings.join(" "));
    if (this.#game.warnings.length) show("study", true);
    write("analysis-headline", shown.headline);
    write("analysis-detail", shown.detail);
    show("to-game", study.onBranch);
    for (const [id, plies] of Object.entries(STEPS)) {
      enable(byId(id), plies < 0 ? study.ply > 0 : study.ply < study.line.length);
    }
    show("verdict", mistake);
    write("verdict-text", mistake?.sentence ?? "");
    show("punish", mistake?.punishment.length);
    enable(byId("play-on"), !shown.outcome);
    show("count-up", look.adjustable);
    byId("count-up").setAttribute("aria-checked", `${shown.labels.rows_from_bottom}`);
    this.#drawLines(shown);
    this.#drawGame(shown);
    const isLost = !focused?.isConnected || focused.closest("[hidden], .stale");
    if (isLost) this.#board.focus();
  }

  /** @param {Shown} shown */
  #drawLines(shown) {
    const [lines, wanted] = [this.#lines, this.#wantsLines && !shown.outcome];
    byId("thinking").setAttribute("aria-checked", `${this.#wantsLines}`);
    const state = lines?.settled ? "Proven" : "Thinking…";
    write("thinking-state", wanted ? state : "");
    byId("lines").classList.toggle("stale", wanted && !lines);
    const { isTrying } = this.#study;
    show("add-line", isTrying || wanted);
    enable(byId("add-line"), isTrying || !!lines);
    write("add-line", isTrying ? "Add this line" : "Add the best line");
    if (wanted && !lines) return write("legend", "");
    write("legend", lines?.legend ?? "");
    drawLines(lines?.lines ?? [], (moves) => {
      if (this.#isCurrent) this.#navigate(() => this.#study.follow(moves));
    });
  }

  /** @param {Shown} shown */
  #drawGame(shown) {
    const [study, found, { look }] = [this.#study, this.#finishedReview, this.#board];
    const { rules, names } = this.#game;
    const named = MARKS.filter((mark) => names[mark]);
    const players = named.map((mark) => `${names[mark]} (${look.side(mark)})`).join(" v ");
    write("analysis-title", `${rules.title}: ${players || rules.sentence}`);
    const waiting = this.#review?.of === study.game ? "Looking for mistakes…" : "";
    write("summary", found?.summary ?? waiting);
    show("find-mistake", study.game.length && found?.mistakes.length !== 0);
    show("add-review", found?.mistakes.length || found?.inaccuracies.length);
    write("find-mistake-text", found ? "Next mistake" : "Review");
    const graph = byId("analysis").querySelector("#graph");
    graph?.toggleAttribute("hidden", !found);
    const sides = MARKS.map((mark) => look.side(mark));
    if (graph && found) drawGraph(graph, found, Math.min(study.ply, study.shared), sides);
    drawMoves(study, found?.mistakes ?? [], shown.labels, (ply) =>
      this.#navigate(() => study.goTo(ply)),
    );
  }

  #listenToSteps() {
    /** @param {number} plies */
    const step = (plies) => this.#navigate(() => this.#study.goTo(this.#study.ply + plies));
    for (const [id, plies] of Object.entries(STEPS)) onPress(byId(id), () => step(plies));
    onStepKey((plies) => !byId("analysis-panel").hidden && step(plies), this.#signal);
    onPress(byId("to-game"), () => this.#navigate(() => this.#study.backToGame()));
    const graph = byId("analysis").querySelector("svg#graph");
    if (graph instanceof SVGElement) {
      graph.onclick = (click) =>
        this.#navigate(() => this.#study.backToGame(plyAt(graph, click, this.#study.game.length)));
    }
  }

  #listenToButtons() {
    onPress(byId("thinking"), () => {
      this.#wantsLines = !this.#wantsLines;
      if (this.#wantsLines || !this.#isCurrent) return this.#showBoard();
      this.#boardRequests.abort(); // What was found so far stays on show.
      this.#draw();
    });
    onPress(byId("punish"), () => {
      const mistake = this.#mistake;
      if (mistake) this.#navigate(() => this.#study.follow([mistake.cell, ...mistake.punishment]));
    });
    onPress(byId("count-up"), () => {
      this.#fromBottom = !this.#shown?.labels.rows_from_bottom;
      this.#gameRequests.abort();
      this.#review = null; // Its sentences name cells.
      return this.begin();
    });
    onPress(byId("find-mistake"), () => this.#nextMistake());
    const navigate = this.#navigate.bind(this);
    listenToNotes(() => this.#study, navigate, this.#draw.bind(this));
    onPress(byId("add-line"), () => {
      const [study, best] = [this.#study, this.#lines?.lines[0]?.variation ?? []];
      study.add([{ moves: study.isTrying ? study.line : [...this.#moves, ...best] }]);
      this.#draw();
    });
    onPress(byId("add-review"), () => {
      if (this.#finishedReview) this.#study.add(linesOf(this.#finishedReview, this.#study.game));
      this.#draw();
    });
    onPress(byId("download-study"), () => this.#keeper.download());
    onPress(byId("play-on"), () => this.#playOn());
    onPress(byId("set-up"), () => this.#setUp());
    onPress(byId("analysis-link"), async () => {
      const { annotated } = this.#study;
      const link = annotated ? `${await this.#keeper.link()}/0` : this.#shown?.link;
      const what = annotated ? "this study" : "this position";
      const content = drawLink(new URL(`#analyse/${link}`, location.href).href, `Link to ${what}`);
      await askPlayer(`A link to ${what}`, ["Close"], { signal: this.#signal, content });
    });
  }

  async #nextMistake() {
    const from = this.#moves;
    await this.#askForReview();
    const mistakes = this.#finishedReview?.mistakes ?? [];
    const next = mistakes.find(({ ply }) => ply > from.length + 1) ?? mistakes[0];
    if (!next || from !== this.#moves) return; // The player may have moved on meanwhile.
    this.#study.backToGame(next.ply - 1);
    await this.#showBoard();
    for (const id of ["analysis-board", "verdict"]) reveal(byId(id));
  }

  async #playOn() {
    const [signal, shown] = [this.#signal, this.#shown];
    /** @type {Choices} */
    const { level_choices: levels } = await request("GET", "choices", { signal });
    const question = `Play on as ${shown && this.#board.look.side(shown.turn)}, at which level?`;
    const titles = levels.map(({ title }) => title);
    const chosen = await askPlayer(question, ["Cancel", ...titles], { signal });
    if (!chosen) return;
    const body = {
      link: shown?.link,
      level: levels[chosen - 1].name,
      name: lastChoices().name,
      rows_from_bottom: this.#fromBottom,
      key: newKey(),
    };
    const { id, token } = await request("POST", "links", { body, signal });
    keepSeat(id, token);
    await goTo(`match/${id}`);
  }

  async #setUp() {
    if (!this.#shown) return;
    this.#abortRequests();
    const made = await editPosition(this.#game.rules, this.#shown, this.#signal);
    if (made) {
      if (made.rules.name !== this.#game.rules.name) this.#fromBottom = undefined;
      [this.#game, this.#isAdrift] = [made, true];
      [this.#study, this.#keeper] = this.#newStudy();
    }
    this.#board = this.#newBoard();
    await this.begin();
  }
}
