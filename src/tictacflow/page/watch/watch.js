// `arena --watch`: plays out some of a tournament's games, and moves the table on after each.
// `#watch/N` goes on from where N games had been counted.

import { Refusal, request } from "../backend/api.js";
import { Board } from "../board/board.js";
import { celebrate } from "../board/celebration.js";
import { drawMark, MARKS } from "../board/drawing.js";
import { onPress } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { byId, html, pause, show, write } from "../shared/dom.js";

/** @import {Labels, Mark, Position, Rules} from "../shared/types.js" */

/**
 * @typedef {{names: Record<Mark, string>, result: string, link: string}} Game
 * @typedef {{number: number, place: number | null, name: string, figures: string[]}} Row
 */

/**
 * @typedef {object} Stage As `tictacflow/web/tournament.py` writes it.
 * @property {Rules} rules
 * @property {Labels} labels
 * @property {Row[]} table
 * @property {string} progress
 * @property {string | null} winner
 * @property {number} next How many games are counted once `game` has been shown.
 * @property {(Game & {frames: Position[], moves: string[]}) | null} game
 */

const MOVE_MILLISECONDS = 900;
const LONGEST_GAME_MILLISECONDS = 30_000;
const RESULT_MILLISECONDS = 2500;
const POLL_MILLISECONDS = 500;
const ROWS_IN_A_COLUMN = 16;
const MOST_COLUMNS = 3;

/**
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export async function open(argument, signal) {
  document.title = "Tournament · Tic-Tac-Flow";
  const shown = Number.parseInt(argument, 10) || 0;
  const stage = await request("GET", `tournament/${shown}`, { signal }).catch((error) => {
    if (error.status !== 404) throw error;
    throw new Refusal(404, "No tournament is on here. Start one with tictacflow arena --watch.");
  });
  new Show(stage, shown, signal).run(stage).catch((error) => {
    if (!signal.aborted) write("watch-result", error.message);
  });
}

class Show {
  #isPaused = false;
  #isSkipping = false;
  #shown;
  #board;
  #signal;

  /**
   * @param {Stage} stage
   * @param {number} shown
   * @param {AbortSignal} signal
   */
  constructor({ rules }, shown, signal) {
    this.#shown = shown;
    this.#signal = signal;
    this.#board = new Board(byId("watch-board"), rules, { play() {} });
    onPress(byId("watch-pause"), () => this.#pause(!this.#isPaused));
    onPress(byId("watch-skip"), () => {
      this.#isSkipping = true;
      this.#pause(false);
    });
  }

  /** @param {Stage} first */
  async run(first) {
    let stage = first;
    while (!stage.winner) {
      this.#drawTable(stage);
      if (stage.game) await this.#play(stage.game, stage.labels);
      else {
        this.#isSkipping = false; // It has caught up with the bots.
        await this.#wait(POLL_MILLISECONDS);
      }
      this.#shown = stage.next;
      stage = await request("GET", `tournament/${this.#shown}`, { signal: this.#signal });
      history.replaceState(null, "", `#watch/${this.#shown}`);
    }
    this.#isSkipping = true;
    if (stage.game) await this.#play(stage.game, stage.labels);
    this.#drawTable(stage);
    write("watch-title", stage.winner);
    byId("watch-title").className = "winner";
    show("watch-pause", false);
    show("watch-skip", false);
    celebrate(byId("watch-board"));
  }

  /** @param {boolean} isPaused */
  #pause(isPaused) {
    this.#isPaused = isPaused;
    write("watch-pause", isPaused ? "Go on" : "Pause");
  }

  /** @param {number} milliseconds */
  async #wait(milliseconds) {
    if (!this.#isSkipping) await pause(milliseconds);
    const isHeld = () => this.#isPaused || document.hidden || document.querySelector("dialog");
    while (isHeld() && !this.#signal.aborted) await pause(POLL_MILLISECONDS);
    this.#signal.throwIfAborted();
  }

  /**
   * @param {NonNullable<Stage["game"]>} game
   * @param {Labels} labels
   */
  async #play({ names, frames, moves, result, link }, labels) {
    const { look } = this.#board;
    const sides = MARKS.map((mark) => {
      const side = look.stones ? `${look.side(mark)}:` : drawMark(mark);
      return html("span", {}, side, html("bdi", {}, names[mark]));
    });
    byId("watch-title").replaceChildren(...sides);
    byId("watch-analyse").setAttribute("href", `#analyse/${link}`);
    show("watch-analyse", true);
    write("watch-result", "");
    for (const [ply, position] of frames.entries()) {
      if (ply)
        await this.#wait(Math.min(MOVE_MILLISECONDS, LONGEST_GAME_MILLISECONDS / moves.length));
      this.#board.draw({ position, labels, playable: [], moves: moves.slice(0, ply) });
    }
    write("watch-result", result);
    await this.#wait(RESULT_MILLISECONDS);
  }

  /** @param {Stage} stage */
  #drawTable({ table, progress, winner, game }) {
    const list = byId("watch-table");
    const playing = winner ? [] : Object.values(game?.names ?? {});
    if (!game && byId("watch-progress").textContent === progress) return;
    write("watch-progress", progress);
    const columns = Math.min(Math.ceil(table.length / ROWS_IN_A_COLUMN), MOST_COLUMNS);
    list.style.setProperty("--columns-of-bots", `${columns}`);
    list.style.setProperty("--rows-of-bots", `${Math.ceil(table.length / columns)}`);
    const before = new Map([...list.children].map((it) => [it.id, it.getBoundingClientRect()]));
    const rows = table.map((row) => {
      const tone = winner && row.place === 1 ? "first" : playing.includes(row.name) && "playing";
      return this.#drawRow(row, tone || "");
    });
    list.replaceChildren(...rows);
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    for (const row of rows) {
      const [old, now] = [before.get(row.id), row.getBoundingClientRect()];
      const translate = old ? [`${old.x - now.x}px ${old.y - now.y}px`, "0 0"] : [];
      row.animate({ translate }, { duration: MOVE_MILLISECONDS, easing: "ease-in-out" });
    }
  }

  /**
   * @param {Row} row
   * @param {string} tone
   */
  #drawRow({ number, place, name, figures: [record, score] }, tone) {
    const button = html(
      "button",
      { type: "button", class: tone },
      html("span", { class: "place" }, `${place ?? ""}`),
      html("bdi", {}, name),
      ...(place ? [html("small", {}, record), html("b", {}, score)] : []),
    );
    onPress(button, () => this.#listGames(number, name));
    return html("li", { id: `bot-${number}` }, button);
  }

  /**
   * @param {number} number
   * @param {string} name
   */
  async #listGames(number, name) {
    const signal = this.#signal;
    /** @type {Game[]} */
    const games = await request("GET", `tournament/${this.#shown}/${number}`, { signal });
    const links = games.map(({ names, result, link }) => {
      const title = html("b", {}, html("bdi", {}, names.X), " – ", html("bdi", {}, names.O));
      return html(
        "a",
        { href: `#analyse/${link}`, target: "_blank" },
        title,
        html("p", {}, result),
      );
    });
    const content = html("div", { class: "games-of-bot" }, ...links);
    await askPlayer(name, ["Close"], { signal, content });
  }
}
