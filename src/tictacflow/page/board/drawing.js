// Crosses, noughts and small pictures of a board. A cell is a square of side 100.

import { svg, times } from "../shared/dom.js";
import { Look } from "./look.js";

/** @import {Labels, Mark, Position, Rules} from "../shared/types.js" */

/** @type {Mark[]} */
export const MARKS = ["X", "O"];

/**
 * @param {number} row
 * @param {number} column
 */
export function cellName(row, column) {
  return `${columnName(column)}${row + 1}`;
}

/** @param {number} column */
export function columnName(column) {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

/** @param {string} cell */
export function placeOf(cell) {
  return { row: Number(cell.slice(1)) - 1, column: cell.charCodeAt(0) - "a".charCodeAt(0) };
}

/**
 * A move as the players call it, who may count rows from the bottom.
 * @param {string} move A cell, or "pass".
 * @param {Labels} [labels]
 */
export function labelOf(move, labels) {
  const { row, column } = placeOf(move);
  return labels?.rows[row] ? labels.columns[column] + labels.rows[row] : move;
}

export const AGES_SENTENCE = "Each side’s marks are numbered from its oldest.";

/**
 * Number each side's marks from its oldest, for one who hasn't seen them being played.
 * @param {{marks: Record<Mark, string[]>}} position
 * @returns {Record<string, number>}
 */
export function agesOf({ marks }) {
  const ages = MARKS.flatMap((mark) => marks[mark].map((cell, index) => [cell, index + 1]));
  return Object.fromEntries(ages);
}

/**
 * Every stroke has length 1, so that one style can draw any of them in, or dash it.
 * @param {Mark} mark
 * @param {Record<string, number>} box Where it goes inside another picture.
 */
export function drawMark(mark, box = {}) {
  const strokes =
    mark === "X"
      ? ["M27 27 73 73", "M73 27 27 73"].map((d) => svg("path", { d, pathLength: 1 }))
      : [svg("circle", { cx: 50, cy: 50, r: 26, pathLength: 1, transform: "rotate(-90 50 50)" })];
  const attributes = { class: `mark ${mark}`, viewBox: "0 0 100 100", "aria-hidden": "true" };
  return svg("svg", { ...attributes, ...box }, ...strokes);
}

/**
 * The stroke through a winning line, a little longer than from centre to centre.
 * @param {string[]} cells
 */
export function drawLine(cells) {
  const [from, to] = [placeOf(cells[0]), placeOf(cells[cells.length - 1])];
  const [across, down] = [Math.sign(to.column - from.column), Math.sign(to.row - from.row)];
  /** @type {(place: typeof from, beyond: number) => string} */
  const point = ({ row, column }, beyond) =>
    `${column * 100 + 50 + across * beyond} ${row * 100 + 50 + down * beyond}`;
  const d = `M${point(from, -34)} ${point(to, 34)}`;
  return svg("path", { class: "strike", d, pathLength: 1 });
}

const STAR_INSET = 3;

/**
 * The lines that stones stand on, with the dots that help the eye to count them.
 * @param {Rules} rules
 */
export function drawGrid({ width, height }) {
  const [right, bottom] = [width * 100 - 50, height * 100 - 50];
  const lines = [
    ...times(height, (row) => `M50 ${row * 100 + 50}H${right}`),
    ...times(width, (column) => `M${column * 100 + 50} 50V${bottom}`),
  ];
  const inset = STAR_INSET * 100;
  const dots = [50 + inset, right - inset].flatMap((cx) =>
    [50 + inset, bottom - inset].map((cy) => ({ cx, cy })),
  );
  if (width % 2 && height % 2) dots.push({ cx: width * 50, cy: height * 50 });
  return svg(
    "svg",
    { class: "grid-lines", viewBox: `0 0 ${width * 100} ${height * 100}`, "aria-hidden": "true" },
    svg("path", { class: "lines", d: lines.join("") }),
    ...dots.map((dot) => svg("circle", { ...dot, class: "star", r: 11 })),
  );
}

/**
 * @param {Mark} mark
 * @param {string} cell
 */
export function drawStone(mark, cell) {
  const { row, column } = placeOf(cell);
  return svg("circle", {
    class: `stone ${mark}`,
    cx: column * 100 + 50,
    cy: row * 100 + 50,
    r: 45,
  });
}

const THUMBNAIL_SIDE = 7;

/**
 * A picture of a position; of a big board, only the part where the marks are.
 * @param {Rules} rules
 * @param {Position} position
 */
export function drawThumbnail(rules, position) {
  const { stones } = new Look(rules);
  const places = MARKS.flatMap((mark) => position.marks[mark]).map(placeOf);
  const [left, width] = crop(
    places.map(({ column }) => column),
    rules.width,
  );
  const [top, height] = crop(
    places.map(({ row }) => row),
    rules.height,
  );
  const viewBox = [left, top, width, height].map((length) => length * 100).join(" ");
  const kind = stones ? "thumbnail wooden" : "thumbnail";
  const picture = svg("svg", { class: kind, viewBox, "aria-hidden": "true" });
  if (stones) {
    const drawn = MARKS.flatMap((mark) =>
      position.marks[mark].map((cell) => drawStone(mark, cell)),
    );
    picture.append(...drawGrid(rules).children, ...drawn);
  }
  for (let row = top; !stones && row < top + height; row++) {
    for (let column = left; column < left + width; column++) {
      const [cell, x, y] = [cellName(row, column), column * 100, row * 100];
      picture.append(svg("rect", { x: x + 4, y: y + 4, width: 92, height: 92, rx: 16 }));
      const mark = MARKS.find((mark) => position.marks[mark].includes(cell));
      const drawn = mark && picture.appendChild(drawMark(mark, { x, y, width: 100, height: 100 }));
      drawn?.classList.toggle("vanishing", position.vanishing.includes(cell));
    }
  }
  if (position.outcome?.line.length) picture.append(drawLine(position.outcome.line));
  return picture;
}

/**
 * The start and length of a thumbnail along one side of the board.
 * @param {number[]} taken
 * @param {number} side
 */
function crop(taken, side) {
  const length = Math.min(side, THUMBNAIL_SIDE);
  const middle = taken.reduce((sum, place) => sum + place, 0) / (taken.length || 1);
  return [Math.max(0, Math.min(side - length, Math.round(middle - (length - 1) / 2))), length];
}
