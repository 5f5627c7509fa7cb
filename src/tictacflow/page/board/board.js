// The board: draws what it is told, and reports which cell was chosen by mouse, touch or keyboard.

import { moveFocus } from "../shared/controls.js";
import { html, svg, times } from "../shared/dom.js";
import { cellName, columnName, drawGrid, drawLine, MARKS, placeOf } from "./drawing.js";
import { Look } from "./look.js";
import { Square } from "./square.js";

/** @import {Labels, Position, Rules, Value} from "../shared/types.js" */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {string[]} playable The cells that may be chosen.
 * @property {string[]} [moves] Those that led here. The last is framed, and all may be numbered.
 * @property {string | null} [last] The move to frame, where the moves aren't given.
 * @property {Record<string, Value>} [values]
 * @property {string[]} [marked] The cells of a threat.
 * @property {{cell: string, label: string} | null} [pointer]
 * @property {string | null} [suggested] A hint, or the move that would have been better.
 * @property {{cell: string, sign: string} | null} [mistake] A move just made, or about to be.
 * @property {Record<string, number>} [numbers] For cells to be numbered, whatever the look.
 * @property {string[]} [continuations] The moves that a study goes on with.
 * @property {Record<string, string>} [texts] A study's labels for some cells.
 * @property {Labels} [labels]
 */

/**
 * @typedef {object} Listeners
 * @property {(cell: string) => void} play
 * @property {(cell: string | null) => void} [preview] A finger's first tap on a small cell.
 */

const FINGER_PIXELS = 44;
const ROOMY_PIXELS = 72;
const TINY_PIXELS = 30;
const BIG_BOARD_ROWS = 9;

export class Board {
  /** @type {Map<string, Square>} */
  #squares = new Map();
  /** @type {Set<string>} */
  #playable = new Set();
  /** @type {string | null} */
  #previewed = null;
  #lastPressWasTouch = false;
  #drawnLine = "";
  #letters = html("div", { class: "letters", "aria-hidden": "true" });
  #numbers = html("div", { class: "numbers", "aria-hidden": "true" });
  #slab = html("div", { class: "slab" });
  #rules;
  #frame;
  #overlay;
  #tabStop;
  #listeners;

  /**
   * @param {HTMLElement} frame Its style gives the room, in `--room-across` and `--room-down`.
   * @param {Rules} rules
   * @param {Listeners} listeners
   */
  constructor(frame, rules, listeners) {
    const { width, height } = rules;
    this.look = new Look(rules);
    this.#rules = rules;
    this.#frame = frame;
    this.#listeners = listeners;
    const viewBox = `0 0 ${width * 100} ${height * 100}`;
    this.#overlay = svg("svg", { class: "winning-line", viewBox, "aria-hidden": "true" });
    const rows = times(height, (row) =>
      html("div", { role: "row" }, ...times(width, (column) => this.#addSquare(row, column))),
    );
    const grid = html("div", { role: "grid", "aria-label": "Board" }, ...rows);
    const surface = html("div", { class: "surface" }, drawGrid(rules), grid, this.#overlay);
    frame.classList.add("board");
    frame.classList.toggle("big", height >= BIG_BOARD_ROWS);
    this.#slab.append(this.#letters, this.#numbers, surface);
    frame.replaceChildren(this.#slab);
    writeLabels(this.#letters, times(width, columnName));
    frame.style.setProperty("--columns", `${width}`);
    frame.style.setProperty("--rows", `${height}`);
    this.#tabStop = this.#button(cellName((height - 1) >> 1, (width - 1) >> 1));
    this.#tabStop.tabIndex = 0;
    grid.addEventListener("keydown", (event) => this.#moveByKey(event));
    grid.addEventListener("pointerdown", (event) => {
      this.#lastPressWasTouch = event.pointerType !== "mouse";
    });
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(grid);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { position } = scene;
    const { look } = this;
    const held = new Map(MARKS.flatMap((mark) => position.marks[mark].map((cell) => [cell, mark])));
    const line = position.outcome?.line ?? [];
    this.#playable = new Set(scene.playable);
    for (const [cell, square] of this.#squares) {
      square.draw(scene, look, held.get(cell) ?? null, this.#playable.has(cell));
    }
    writeLabels(
      this.#numbers,
      scene.labels?.rows ?? times(this.#rules.height, (row) => `${row + 1}`),
    );
    this.#frame.dataset.turn = position.turn;
    this.#frame.classList.toggle("stones", look.stones);
    this.#frame.classList.toggle("won", line.length > 0);
    if (this.#drawnLine !== line.join()) {
      this.#drawnLine = line.join();
      this.#overlay.replaceChildren(...(line.length ? [drawLine(line)] : []));
    }
    if (this.#previewed && !this.#playable.has(this.#previewed)) this.#preview(null);
  }

  cancelPreview() {
    this.#preview(null);
  }

  focus() {
    moveFocus(this.#tabStop);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #addSquare(row, column) {
    const square = new Square(cellName(row, column));
    this.#squares.set(square.cell, square);
    square.button.addEventListener("click", (event) => this.#choose(square.cell, event));
    square.button.addEventListener("focus", () => {
      this.#tabStop.tabIndex = -1;
      this.#tabStop = square.button;
      this.#tabStop.tabIndex = 0;
    });
    return html("div", { role: "gridcell" }, square.button);
  }

  /** @param {string} cell */
  #button(cell) {
    return /** @type {Square} */ (this.#squares.get(cell)).button;
  }

  /**
   * @param {string} cell
   * @param {MouseEvent} event
   */
  #choose(cell, event) {
    if (!this.#playable.has(cell)) return this.#preview(null);
    const byFinger = this.#lastPressWasTouch && event.detail > 0; // A key's click has no detail.
    const needsPreview = byFinger && this.#cellPixels < FINGER_PIXELS && this.#previewed !== cell;
    this.#preview(needsPreview ? cell : null);
    if (!needsPreview) this.#listeners.play(cell);
  }

  /** @param {string | null} cell */
  #preview(cell) {
    if (cell === this.#previewed) return;
    if (!cell || !this.#previewed) this.#zoom(cell);
    this.#previewed = cell;
    for (const [name, { button }] of this.#squares) {
      const inLine = cell !== null && (name[0] === cell[0] || name.slice(1) === cell.slice(1));
      button.classList.toggle("previewed", name === cell);
      button.classList.toggle("crosshair", inLine);
    }
    this.#listeners.preview?.(cell);
  }

  /**
   * Enlarge the board until a finger can hit a cell. The cell given stays where it is.
   * @param {string | null} cell
   */
  #zoom(cell) {
    const { style } = this.#slab;
    style.scale = cell ? `${FINGER_PIXELS / this.#cellPixels}` : "";
    if (!cell) return;
    const { row, column } = placeOf(cell);
    const along = (/** @type {number} */ at) => `calc(var(--gutter) + ${at + 0.5} * var(--cell))`;
    style.transformOrigin = `${along(column)} ${along(row)}`;
  }

  /** @param {KeyboardEvent} event */
  #moveByKey(event) {
    const { row, column } = placeOf(this.#tabStop.value);
    /** @type {Record<string, number[]>} */
    const targets = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, this.#rules.width - 1],
      PageUp: [0, column],
      PageDown: [this.#rules.height - 1, column],
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#squares.get(cellName(target[0], target[1]))?.button.focus();
  }

  get #cellPixels() {
    return this.#tabStop.offsetWidth;
  }

  #fit() {
    const pixels = this.#cellPixels;
    if (!pixels) return;
    this.#frame.classList.toggle("compact", pixels < ROOMY_PIXELS);
    this.#frame.classList.toggle("tiny", pixels < TINY_PIXELS);
  }
}

/**
 * @param {HTMLElement} edge
 * @param {string[]} names
 */
function writeLabels(edge, names) {
  if (edge.textContent === names.join("")) return;
  edge.replaceChildren(...names.map((name) => html("span", {}, name)));
}
