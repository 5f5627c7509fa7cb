// The study's own controls: the comment, the moves that go on from here, and changes to the tree.

import { labelOf } from "../board/drawing.js";
import { enable, onPress } from "../shared/controls.js";
import { byId, byIdAs, show } from "../shared/dom.js";
import { buttonsOf } from "./lists.js";

/** @import {Labels} from "../shared/types.js" */
/** @import {Study} from "./study.js" */
/** @import {Review} from "./types.js" */

/**
 * @param {() => Study} study
 * @param {(change: () => void) => void} navigate Makes a change, and shows the board after it.
 * @param {() => void} draw
 */
export function listenToNotes(study, navigate, draw) {
  const field = byIdAs("comment", HTMLTextAreaElement);
  field.oninput = () => {
    study().comment(field.value);
    draw();
  };
  field.onkeydown = (event) => event.stopPropagation(); // Arrows move the caret, not the game.
  onPress(byId("add-comment"), () => {
    show("study", true);
    field.focus();
  });
  onPress(byId("promote"), () => navigate(() => study().promote()));
  onPress(byId("delete-line"), () => navigate(() => study().delete()));
  onPress(byId("undo-change"), () => navigate(() => study().undo()));
}

/**
 * Nothing of this is shown until there is more than a plain game.
 * @param {Study} study
 * @param {Labels} labels
 * @param {(cell: string) => void} play
 */
export function drawNotes(study, labels, play) {
  const { node } = study;
  if (study.annotated || study.canUndo) show("study", true);
  const field = byIdAs("comment", HTMLTextAreaElement);
  if (field.value !== (node?.comment ?? "")) field.value = node?.comment ?? "";
  enable(byId("promote"), study.canPromote);
  enable(byId("delete-line"), !!node && study.ply > 0);
  enable(byId("undo-change"), study.canUndo);
  const next = study.annotated ? (node?.children ?? []) : [];
  show("next", next.length);
  for (const [index, button] of buttonsOf(byId("next-moves"), next.length).entries()) {
    const { move } = next[index];
    button.textContent = [labelOf(move, labels), node?.labels?.[move]].filter(Boolean).join(" ");
    button.onclick = () => play(move);
  }
}

/**
 * What to mark on the board.
 * @param {Study} study
 */
export function continuationsOf({ annotated, node }) {
  const moves = annotated ? (node?.children ?? []).map(({ move }) => move) : [];
  return { continuations: moves, texts: node?.labels };
}

/**
 * A review as lines to add: each verdict as a comment, the better move, and the punishment.
 * @param {Review} review
 * @param {string[]} game
 */
export function linesOf({ mistakes, inaccuracies }, game) {
  return [...mistakes, ...inaccuracies].flatMap(({ ply, sentence, better, punishment }) => {
    const [before, after] = [game.slice(0, ply - 1), game.slice(0, ply)];
    const lines = [{ moves: after, comment: sentence }, { moves: [...before, better] }];
    // After the last move, a punishment would become part of the game.
    return ply < game.length ? [...lines, { moves: [...after, ...punishment] }] : lines;
  });
}
