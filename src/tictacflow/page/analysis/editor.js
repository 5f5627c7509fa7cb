// Setting up a position, by placing marks or by typing it.

import { request } from "../backend/api.js";
import { Board } from "../board/board.js";
import { agesOf, cellName, MARKS } from "../board/drawing.js";
import { listGames } from "../board/games.js";
import { moveFocus } from "../shared/controls.js";
import { byId, byIdAs, show, times, write } from "../shared/dom.js";
import { showError } from "../shared/toast.js";

/** @import {Labels, Mark, Rules} from "../shared/types.js" */
/** @import {Game, Shown} from "./types.js" */

/**
 * Let the player change a position, on a board of the editor's own.
 * @param {Rules} rules
 * @param {Shown} shown
 * @param {AbortSignal} signal
 * @returns {Promise<Game | null>} A game that starts there, or null if they cancel.
 */
export async function editPosition(rules, shown, signal) {
  const form = byIdAs("editor", HTMLFormElement);
  const [games, text] = [
    byIdAs("editor-game", HTMLSelectElement),
    byIdAs("editor-text", HTMLInputElement),
  ];
  listGames(games, await request("GET", "choices", { signal }), rules);
  let draft = new Draft(rules, shown.labels, shown.marks);
  radios("turn").value = shown.turn;
  text.value = "";
  show("analysis-panel", false);
  show("editor", true);
  byId("analysis-board").toggleAttribute("data-harmless", true); // A second press undoes the first.
  draft.board.focus();

  games.onchange = async () => {
    try {
      const body = { start: games.value };
      const game = await request("POST", "analysis/game", { body, signal });
      const { labels } = await request("POST", "analysis/board", { body, signal });
      draft = new Draft(game.rules, labels, { X: [], O: [] });
    } catch (error) {
      showError(error);
    }
  };
  byId("editor-clear").onclick = () => draft.clear();
  const made = await new Promise((resolve) => {
    byId("editor-cancel").onclick = () => resolve(null);
    form.onsubmit = (event) => {
      event.preventDefault();
      const body = text.value.trim() ? { start: text.value } : draft.fields;
      request("POST", "analysis/game", { body, signal }).then(resolve, (error) => {
        if (!signal.aborted) write("editor-fault", error.message);
      });
    };
  });
  byId("analysis-board").toggleAttribute("data-harmless", false);
  show("editor", false);
  show("analysis-panel", true);
  moveFocus(byId("set-up"));
  return made;
}

/** @param {string} name */
function radios(name) {
  return /** @type {RadioNodeList} */ (byIdAs("editor", HTMLFormElement).elements.namedItem(name));
}

/** Marks on a board, which no rule has checked yet. */
class Draft {
  #rules;
  #labels;
  #marks;

  /**
   * @param {Rules} rules
   * @param {Labels} labels
   * @param {Record<Mark, string[]>} marks Oldest first.
   */
  constructor(rules, labels, marks) {
    this.#rules = rules;
    this.#labels = labels;
    this.#marks = structuredClone(marks);
    byId("analysis-board").classList.toggle("aged", rules.keeps > 0);
    this.board = new Board(byId("analysis-board"), rules, { play: (cell) => this.#toggle(cell) });
    for (const name of byId("editor").querySelectorAll("span[data-mark]")) {
      name.textContent = this.board.look.side(name.getAttribute("data-mark") === "X" ? "X" : "O");
    }
    const ages = rules.keeps ? " Place each side’s oldest mark first." : "";
    write("editor-help", `Press a cell to place a mark, and again to take it away.${ages}`);
    // Not for the text, whose change comes as a cell is pressed and would move the page under it.
    byId("editor").onchange = ({ target }) => target === byId("editor-text") || this.#draw();
    this.#draw();
  }

  get fields() {
    const { X: x, O: o } = this.#marks;
    return { game: this.#rules.name, x, o, turn: radios("turn").value };
  }

  clear() {
    this.#marks = { X: [], O: [] };
    this.#draw();
  }

  /** @param {string} cell */
  #toggle(cell) {
    byIdAs("editor-text", HTMLInputElement).value = ""; // Or it would count, and not the board.
    const held = MARKS.find((mark) => this.#marks[mark].includes(cell));
    if (held) this.#marks[held] = this.#marks[held].filter((other) => other !== cell);
    else this.#marks[/** @type {Mark} */ (radios("brush").value)].push(cell);
    this.#draw();
  }

  #draw() {
    const { width, height, keeps } = this.#rules;
    const marks = this.#marks;
    const cells = times(width * height, (at) => cellName(Math.floor(at / width), at % width));
    const turn = /** @type {Mark} */ (radios("brush").value);
    const nothing = { vanishing: [], legal: [], fouls: [], foul_question: null, outcome: null };
    write("editor-fault", "");
    this.board.draw({
      position: { turn, marks, ...nothing },
      playable: cells,
      labels: this.#labels,
      numbers: keeps ? agesOf({ marks }) : {},
    });
  }
}
