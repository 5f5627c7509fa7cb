// The graph of a game: who stood better after each move, and where it turned.

import { svg } from "../shared/dom.js";

/** @import {Review} from "./types.js" */

const [WIDTH, HEIGHT, MARGIN] = [300, 72, 5];
const MIDDLE = HEIGHT / 2;

/**
 * @param {Element} graph
 * @param {Review} review
 * @param {number} ply Where the player stands.
 * @param {string[]} sides What X and O are called.
 */
export function drawGraph(graph, { scores, mistakes }, ply, sides) {
  /** @type {(ply: number) => number} */
  const x = (ply) => MARGIN + (ply * (WIDTH - 2 * MARGIN)) / (scores.length - 1);
  /** @type {(score: number) => number} */
  const y = (score) => MIDDLE - score * (MIDDLE - MARGIN);
  /** @type {(kind: string, clamp: (score: number, zero: number) => number) => Element} */
  const area = (kind, clamp) => {
    const points = scores.map((score, ply) => `${x(ply)} ${y(clamp(score, 0))}`);
    const d = `M${MARGIN} ${MIDDLE} ${points.join(" ")} V${MIDDLE}Z`;
    return svg("path", { class: kind, d });
  };
  graph.setAttribute("aria-label", `Who stood better: ${sides[0]} above, ${sides[1]} below`);
  graph.replaceChildren(
    area("ahead", Math.max),
    area("behind", Math.min),
    svg("path", { class: "level", d: `M0 ${MIDDLE}H${WIDTH}` }),
    svg("path", { class: "now", d: `M${x(ply)} 0V${HEIGHT}` }),
    ...mistakes.map(({ ply }) => svg("circle", { cx: x(ply), cy: y(scores[ply]), r: 4 })),
    svg("text", { x: 9, y: 16 }, new Text(`${sides[0]} ahead`)),
    svg("text", { x: 9, y: HEIGHT - 9 }, new Text(`${sides[1]} ahead`)),
  );
}

/**
 * The ply that a click on the graph is nearest to.
 * @param {Element} graph
 * @param {MouseEvent} click
 * @param {number} plies
 */
export function plyAt(graph, click, plies) {
  const { left, width } = graph.getBoundingClientRect();
  const across = ((click.clientX - left) / width) * WIDTH;
  return Math.round(((across - MARGIN) / (WIDTH - 2 * MARGIN)) * plies);
}
