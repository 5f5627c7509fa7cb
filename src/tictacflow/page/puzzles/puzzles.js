// Puzzles: `#puzzles/GAME` makes one, and `#puzzles/MOVES/LINK` is the address of one that was made.

import { Refusal, request } from "../backend/api.js";
import { Board } from "../board/board.js";
import { celebrate } from "../board/celebration.js";
import { AGES_SENTENCE, agesOf } from "../board/drawing.js";
import { lastGame, listGames } from "../board/games.js";
import { enable, moveFocus, onPress, reveal } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { byId, byIdAs, pause, show, write } from "../shared/dom.js";
import { drawLink } from "../shared/link.js";
import { keep, recall } from "../shared/storage.js";
import { showError } from "../shared/toast.js";

/** @import {Choices, Hint, Labels, Position, Rules} from "../shared/types.js" */

/**
 * @typedef {object} Puzzle
 * @property {Rules} rules
 * @property {Labels} labels
 * @property {Position} position
 * @property {string} link
 * @property {number} moves
 * @property {string} key The same for its mirror images.
 * @property {string} title
 * @property {string} goal
 */

/**
 * @typedef {object} Answer
 * @property {boolean} right
 * @property {string} sentence
 * @property {string | null} reply
 * @property {Position} before_reply
 * @property {Position} position
 * @property {Puzzle | null} rest What is left to do after a right move that hasn't yet won.
 */

const REPLY_MILLISECONDS = 450; // An instant reply would hide the player's own move.
const REMEMBERED_PUZZLES = 100;

/**
 * How many of a game's puzzles were solved without help, and which were seen lately.
 * @param {string} game
 * @returns {{solved: number, seen: string[]}}
 */
function progressIn(game) {
  return { solved: 0, seen: [], ...recall(`puzzles.${game}`) };
}

/**
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
async function newPuzzle(game, signal) {
  const progress = progressIn(game);
  try {
    return await request("POST", "puzzles", { body: { game, ...progress }, signal });
  } catch (error) {
    if (!(error instanceof Refusal) || error.temporary || !progress.seen.length) throw error;
    keep(`puzzles.${game}`, { ...progress, seen: [] }); // A small game has only so many.
    return newPuzzle(game, signal);
  }
}

/**
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export async function open(argument, signal) {
  document.title = "Puzzles · Tic-Tac-Flow";
  const [first, link] = argument.split("/");
  const body = { link, moves: Number(first) };
  if (link !== undefined && !Number.isInteger(body.moves)) {
    throw new Refusal(404, "This link is damaged.");
  }
  const [choices, puzzle] = await Promise.all([
    request("GET", "choices", { signal }),
    link === undefined
      ? newPuzzle(first || (recall("puzzles") ?? lastGame()), signal)
      : request("POST", "puzzles/open", { body, signal }),
  ]);
  new PuzzleScreen(choices, puzzle, signal).showPuzzle(puzzle);
}

class PuzzleScreen {
  /** @type {"open" | "waiting" | "wrong" | "solved"} */
  #state = "open";
  /** @type {string[]} Both sides' moves since the puzzle began. */
  #moves = [];
  #countsAsSolved = false; // True while it is new, with no hint and no wrong move.
  #requests = new AbortController();
  #puzzle;
  #remaining;
  #board;
  #choices;
  #signal;

  /**
   * @param {Choices} choices
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   */
  constructor(choices, puzzle, signal) {
    this.#choices = choices;
    this.#signal = signal;
    this.#puzzle = this.#remaining = puzzle;
    this.#board = this.#newBoard(puzzle.rules);
    signal.addEventListener("abort", () => this.#requests.abort());
    const games = byIdAs("puzzle-game", HTMLSelectElement);
    games.onchange = () => this.#next(games.value).catch(showError);
    onPress(byId("puzzle-next"), () => this.#next(this.#puzzle.rules.name));
    onPress(byId("puzzle-hint"), () => this.#hint());
    onPress(byId("puzzle-retry"), () => this.#awaitMove("", ""));
    onPress(byId("puzzle-link"), () => {
      const content = drawLink(location.href, "Link to this puzzle");
      return askPlayer("A link to this puzzle", ["Close"], { signal, content });
    });
  }

  /** @param {Puzzle} puzzle */
  showPuzzle(puzzle) {
    const { rules, key, link, moves } = puzzle;
    if (rules.name !== this.#puzzle.rules.name) this.#board = this.#newBoard(rules);
    [this.#puzzle, this.#remaining, this.#moves] = [puzzle, puzzle, []];
    const { solved, seen } = progressIn(rules.name);
    this.#countsAsSolved = !seen.includes(key);
    const lately = [...new Set([...seen, key])].slice(-REMEMBERED_PUZZLES);
    keep(`puzzles.${rules.name}`, { solved, seen: lately });
    keep("puzzles", rules.name);
    history.replaceState(null, "", `#puzzles/${moves}/${link}`);
    listGames(byIdAs("puzzle-game", HTMLSelectElement), this.#choices, rules);
    write("puzzle-goal", this.#board.look.worded(puzzle).goal);
    const ages = rules.keeps ? ` ${AGES_SENTENCE}` : "";
    write("puzzle-rules", rules.sentence + ages);
    byId("puzzle-analyse").setAttribute("href", `#analyse/${link}`);
    byId("puzzle-sheet").setAttribute("href", `#sheet/${rules.name}`);
    this.#awaitMove("", "");
    byId("puzzle-spoken").textContent = `A new puzzle. ${this.#board.look.worded(puzzle).goal}`;
  }

  /** @param {Rules} rules */
  #newBoard(rules) {
    byId("puzzle-board").classList.toggle("aged", rules.keeps > 0);
    return new Board(byId("puzzle-board"), rules, { play: (cell) => this.#try(cell) });
  }

  /** Drop whatever is on its way, and return the signal for what takes its place. */
  #replaceRequests() {
    this.#signal.throwIfAborted();
    this.#requests.abort();
    this.#requests = new AbortController();
    return this.#requests.signal;
  }

  /** @param {string} game */
  async #next(game) {
    const signal = this.#replaceRequests();
    this.#state = "waiting";
    this.#drawPanel("Finding a puzzle…", "");
    try {
      this.showPuzzle(await newPuzzle(game, signal));
      reveal(byId("puzzle-board"));
      if (byId("puzzle-next") === document.activeElement) this.#board.focus();
    } catch (error) {
      if (!signal.aborted) this.showPuzzle(this.#puzzle);
      throw error;
    }
  }

  async #hint() {
    const { link, moves } = this.#remaining;
    this.#countsAsSolved = false;
    const signal = this.#replaceRequests();
    /** @type {Hint} */
    const hint = await request("POST", "puzzles/hint", { body: { link, moves }, signal });
    this.#awaitMove(hint.sentence, "", hint.cell);
  }

  /** @param {string} cell */
  async #try(cell) {
    if (this.#state !== "open") return;
    const signal = this.#replaceRequests();
    const { link, moves } = this.#remaining;
    this.#state = "waiting";
    try {
      /** @type {Answer} */
      const answer = await request("POST", "puzzles/answer", {
        body: { link, moves, cell, stones: this.#board.look.stones },
        signal,
      });
      const played = [...this.#moves, cell];
      if (answer.reply) {
        this.#drawBoard(answer.before_reply, played);
        played.push(answer.reply);
        await pause(REPLY_MILLISECONDS);
        signal.throwIfAborted();
      }
      this.#judge(answer, played);
    } catch (error) {
      if (!signal.aborted) this.#awaitMove("", "");
      showError(error);
    }
  }

  /**
   * @param {Answer} answer
   * @param {string[]} played
   */
  #judge({ right, rest, sentence, position }, played) {
    if (rest) {
      [this.#remaining, this.#moves] = [rest, played];
      return this.#awaitMove(sentence, "right");
    }
    if (right && this.#countsAsSolved) {
      const { name } = this.#puzzle.rules;
      const progress = progressIn(name);
      keep(`puzzles.${name}`, { ...progress, solved: progress.solved + 1 });
    }
    this.#countsAsSolved = false;
    this.#state = right ? "solved" : "wrong";
    this.#drawBoard(position, played);
    this.#drawPanel(sentence, right ? "right" : "wrong");
    if (right) celebrate(byId("puzzle-board"));
    moveFocus(byId(right ? "puzzle-next" : "puzzle-retry"));
    reveal(byId("puzzle-answer"));
  }

  /**
   * Wait for the player's move in what is left of the puzzle.
   * @param {string} sentence
   * @param {string} tone
   * @param {string} [suggested]
   */
  #awaitMove(sentence, tone, suggested) {
    this.#state = "open";
    this.#drawBoard(this.#remaining.position, this.#moves, suggested);
    this.#drawPanel(sentence, tone);
  }

  /**
   * @param {Position} position
   * @param {string[]} moves
   * @param {string} [suggested]
   */
  #drawBoard(position, moves, suggested) {
    const playable = this.#state === "open" ? position.legal : [];
    const { rules, labels } = this.#puzzle;
    const numbers = rules.keeps ? agesOf(position) : {};
    this.#board.draw({ position, playable, moves, labels, suggested, numbers });
  }

  /**
   * @param {string} sentence
   * @param {string} tone
   */
  #drawPanel(sentence, tone) {
    const [state, focused] = [this.#state, document.activeElement];
    write("puzzle-title", state === "solved" ? "Solved" : this.#puzzle.title);
    write("puzzle-answer", sentence);
    byId("puzzle-answer").className = tone;
    show("puzzle-retry", state === "wrong");
    show("puzzle-hint", state === "open" || state === "waiting");
    enable(byId("puzzle-hint"), state === "open");
    show("puzzle-analyse", state === "solved");
    write("puzzle-next-text", state === "solved" ? "Next puzzle" : "Skip");
    byId("puzzle-next").classList.toggle("primary", state === "solved");
    const { solved } = progressIn(this.#puzzle.rules.name);
    write("puzzle-progress", `Solved without help: ${solved}. They get harder as you go.`);
    if (focused?.closest("[hidden]")) this.#board.focus();
  }
}
