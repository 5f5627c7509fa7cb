// A sheet of puzzles to print, with their answers. `#sheet/GAME/SEED` always makes the same one.

import { request } from "../backend/api.js";
import {
  AGES_SENTENCE,
  agesOf,
  drawGrid,
  drawMark,
  drawStone,
  labelOf,
  MARKS,
  placeOf,
} from "../board/drawing.js";
import { Look } from "../board/look.js";
import { enable, goTo, onPress } from "../shared/controls.js";
import { byId, html, show, svg, times, write } from "../shared/dom.js";

/** @import {Puzzle} from "../puzzles/puzzles.js" */
/** @import {Rules} from "../shared/types.js" */

const SEEDS = 1_000_000;
const WIDEST_SMALL_BOARD = 8;

/**
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export async function open(argument, signal) {
  const [game, given] = argument.split("/");
  const seed = /^\d{1,9}$/.test(given) ? Number(given) : Math.floor(Math.random() * SEEDS);
  history.replaceState(null, "", `#sheet/${game}/${seed}`);
  byId("sheet-back").setAttribute("href", `#puzzles/${game}`);
  enable(byId("sheet-print"), false);
  onPress(byId("sheet-print"), () => print());
  onPress(byId("sheet-again"), () => goTo(`sheet/${game}`));
  // Not awaited: making them takes some seconds, in which the screen says so.
  request("POST", "puzzles/sheet", { body: { game, seed }, signal }).then(drawSheet, (error) => {
    if (!signal.aborted) write("sheet-rules", error.message);
  });
}

/** @param {{rules: Rules, puzzles: (Puzzle & {solution: string})[]}} sheet */
function drawSheet({ rules, puzzles }) {
  document.title = `${rules.title} puzzles`;
  write("sheet-title", document.title);
  const look = new Look(rules);
  const ages = rules.keeps ? [AGES_SENTENCE] : [];
  write("sheet-rules", [...rules.description, ...ages].join(" "));
  byId("sheet-puzzles").classList.toggle("big", rules.width > WIDEST_SMALL_BOARD);
  for (const [index, puzzle] of puzzles.entries()) {
    const task = html("p", {}, html("strong", {}, `${index + 1}. `), look.worded(puzzle).goal);
    byId("sheet-puzzles").append(html("li", {}, drawDiagram(puzzle, look), task));
    byId("sheet-answers").append(html("li", {}, puzzle.solution));
  }
  show("sheet-key", true);
  enable(byId("sheet-print"), true);
}

/**
 * A whole board with its labels, in lines that print well. A cell is a square of side 100.
 * @param {Puzzle} puzzle
 * @param {Look} look
 */
function drawDiagram({ rules, labels, position }, look) {
  const { width, height } = rules;
  const letter = Math.min(70, 9 * Math.max(width, height));
  /** @type {(x: number, y: number, size: number, text: string) => Element} */
  const label = (x, y, size, text) => svg("text", { x, y, "font-size": size }, new Text(text));
  const grid = [
    ...times(height + 1, (row) => `M0 ${row * 100}h${width * 100}`),
    ...times(width + 1, (column) => `M${column * 100} 0v${height * 100}`),
  ];
  const ages = rules.keeps ? agesOf(position) : {};
  const marks = MARKS.flatMap((mark) =>
    position.marks[mark].flatMap((cell) => {
      if (look.stones) return [drawStone(mark, cell)];
      const [x, y] = [placeOf(cell).column * 100, placeOf(cell).row * 100];
      const drawn = drawMark(mark, { x, y, width: 100, height: 100 });
      return ages[cell] ? [drawn, label(x + 87, y + 85, 24, `${ages[cell]}`)] : [drawn];
    }),
  );
  const margin = 1.5 * letter;
  const viewBox = [-margin, -margin, width * 100 + margin + 3, height * 100 + margin + 3].join(" ");
  const spoken = MARKS.map(
    (mark) =>
      `${look.side(mark)} on ${position.marks[mark].map((cell) => labelOf(cell, labels)).join(", ")}`,
  );
  return svg(
    "svg",
    {
      class: "diagram",
      viewBox,
      preserveAspectRatio: "xMinYMin",
      role: "img",
      "aria-label": spoken.join("; "),
    },
    ...(look.stones ? drawGrid(rules).children : [svg("path", { d: grid.join("") })]),
    ...labels.columns.map((name, at) => label(at * 100 + 50, -margin / 2, letter, name)),
    ...labels.rows.map((name, at) => label(-margin / 2, at * 100 + 50, letter, name)),
    ...marks,
  );
}
