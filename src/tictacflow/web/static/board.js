// The board: draws what it is told, and reports which cell was chosen by mouse, touch or keyboard.

import { enable, html, svg } from "./dom.js";
import { cellName, columnName, drawLine, drawMark, MARKS, placeOf } from "./drawing.js";
import { valueLabels } from "./words.js";

/** @import {Mark, Moment, Rules, Value} from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {Moment} moment
 * @property {boolean} playable
 * @property {Record<string, Value>} values
 * @property {string | null} suggested A hint, or the move that would have been better.
 * @property {string} verdict What stands beside the last move in a review, such as "?".
 */

const FINGER_PIXELS = 44;
const ROOMY_PIXELS = 72;
const TINY_PIXELS = 30;

export class Board {
  /** @type {Map<string, Square>} */
  #squares = new Map();
  /** @type {Set<string>} */
  #playable = new Set();
  /** @type {string | null} */
  #previewed = null;
  #touched = false;
  #drawnLine = "";
  #rules;
  #frame;
  #overlay;
  #tabStop;
  #listeners;

  /**
   * @param {HTMLElement} frame
   * @param {Rules} rules
   * @param {{play: (cell: string) => void, preview: (cell: string | null) => void}} listeners
   */
  constructor(frame, rules, listeners) {
    const { width, height } = rules;
    this.#rules = rules;
    this.#frame = frame;
    this.#listeners = listeners;
    const viewBox = `0 0 ${width * 100} ${height * 100}`;
    this.#overlay = svg("svg", { class: "winning-line", viewBox, "aria-hidden": "true" });
    const rows = times(height, (row) =>
      html("div", { role: "row" }, ...times(width, (column) => this.#addSquare(row, column))),
    );
    const grid = html("div", { role: "grid", "aria-label": "Board" }, ...rows);
    frame.append(
      labels("letters", times(width, columnName)),
      labels(
        "numbers",
        times(height, (row) => `${row + 1}`),
      ),
      html("div", { class: "surface" }, grid, this.#overlay),
    );
    frame.style.setProperty("--columns", `${width}`);
    frame.style.setProperty("--rows", `${height}`);
    this.#tabStop = this.#button(cellName((height - 1) >> 1, (width - 1) >> 1));
    this.#tabStop.tabIndex = 0;
    grid.addEventListener("keydown", (event) => this.#steer(event));
    grid.addEventListener("pointerdown", (event) => {
      this.#touched = event.pointerType !== "mouse";
    });
    new ResizeObserver(() => this.#fit()).observe(grid);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { moment } = scene;
    const held = new Map(MARKS.flatMap((mark) => moment.marks[mark].map((cell) => [cell, mark])));
    const line = moment.outcome?.line ?? [];
    this.#playable = new Set(scene.playable ? moment.legal : []);
    for (const [cell, square] of this.#squares) {
      square.draw(scene, held.get(cell) ?? null, this.#playable.has(cell));
    }
    this.#frame.dataset.turn = moment.turn;
    this.#frame.classList.toggle("won", line.length > 0);
    if (this.#drawnLine !== line.join()) {
      this.#drawnLine = line.join();
      this.#overlay.replaceChildren(...(line.length ? [drawLine(line)] : []));
    }
    if (this.#previewed && !this.#playable.has(this.#previewed)) this.#preview(null);
  }

  focus() {
    this.#tabStop.focus({ preventScroll: true });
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
    const byFinger = this.#touched && event.detail > 0; // A key's click has no detail.
    const needsPreview = byFinger && this.#cellPixels < FINGER_PIXELS && this.#previewed !== cell;
    this.#preview(needsPreview ? cell : null);
    if (!needsPreview) this.#listeners.play(cell);
  }

  /** @param {string | null} cell */
  #preview(cell) {
    if (cell === this.#previewed) return;
    this.#previewed = cell;
    for (const [name, { button }] of this.#squares) {
      const inLine = cell !== null && (name[0] === cell[0] || name.slice(1) === cell.slice(1));
      button.classList.toggle("previewed", name === cell);
      button.classList.toggle("sighted", inLine);
    }
    this.#listeners.preview(cell);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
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
    this.#frame.classList.toggle("compact", pixels < ROOMY_PIXELS);
    this.#frame.classList.toggle("tiny", pixels < TINY_PIXELS);
  }
}

/** One cell. It touches the page only where something has changed, so animations run once. */
class Square {
  /** @type {Mark | null} */
  #mark = null;
  /** @type {SVGElement | null} */
  #drawn = null;
  #notes = html("span", { class: "notes" });
  #key = "";

  /** @param {string} cell */
  constructor(cell) {
    this.cell = cell;
    this.button = html("button", { class: "cell", value: cell, tabindex: -1 }, this.#notes);
  }

  /**
   * @param {Scene} scene
   * @param {Mark | null} mark
   * @param {boolean} playable
   */
  draw({ moment, values, suggested, verdict }, mark, playable) {
    const { cell, button } = this;
    const traits = {
      vanishing: moment.vanishing.includes(cell) && "vanishes next",
      last: moment.moves[moment.ply - 1] === cell && "last move",
      winning: moment.outcome?.line.includes(cell) && "winning line",
      suggested: suggested === cell && "suggested",
    };
    const value = values[cell] && valueLabels(values[cell]);
    const badge = traits.last ? verdict : "";
    const words = [cell, mark ?? "empty", ...Object.values(traits), value?.spoken];
    const name = words.filter(Boolean).join(", ");
    const key = `${name} ${playable} ${badge}`;
    if (key === this.#key) return;
    this.#key = key;
    button.setAttribute("aria-label", name);
    enable(button, playable);
    for (const [trait, has] of Object.entries(traits)) button.classList.toggle(trait, !!has);
    // The style sheet prints these, and the cell's name says the same aloud.
    this.#notes.replaceChildren(...(badge ? [note("verdict", badge, badge)] : []));
    if (value) {
      const label = note(`value ${values[cell].value}`, value.long, value.short);
      label.style.setProperty("--score", `${values[cell].score}`);
      this.#notes.append(label);
    }
    this.#setMark(mark);
    this.#drawn?.classList.toggle("vanishing", !!traits.vanishing);
  }

  /** @param {Mark | null} mark */
  #setMark(mark) {
    if (mark === this.#mark) return;
    const old = this.#drawn;
    if (old) {
      old.classList.add("leaving");
      Promise.allSettled(old.getAnimations().map((fade) => fade.finished)).then(() => old.remove());
    }
    this.#mark = mark;
    this.#drawn = mark && this.button.insertBefore(drawMark(mark), this.#notes);
  }
}

/**
 * @param {string} kind
 * @param {string} long
 * @param {string} short
 */
function note(kind, long, short) {
  return html("span", { class: kind, "data-long": long, "data-short": short });
}

/**
 * @param {string} side
 * @param {string[]} names
 */
function labels(side, names) {
  const spans = names.map((name) => html("span", {}, name));
  return html("div", { class: side, "aria-hidden": "true" }, ...spans);
}

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}
