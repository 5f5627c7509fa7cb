// A match of a small game, from one view to the next, while Python is still loading.
// Each function returns null for whatever the graph doesn't cover, and that then waits for Python.
// tests/page/test_graph.py holds these views equal to the service's.

import { OTHER, reach } from "./graph.js";

/** @import {Hint, Player, View} from "../shared/types.js" */
/** @import {Graph, Reached} from "./graph.js" */

/** @typedef {{revision: number, seat?: number, cell?: string, action?: string}} Step */

const PLAIN_NAME = /^[\p{L}\p{N}]+([ .'-]+[\p{L}\p{N}]+)*$/u; // The service would tidy any other.

/**
 * @param {Graph} graph
 * @param {Record<string, string>} asked The body of a request for a new match.
 * @returns {View | null}
 */
export function firstView(graph, { opponent, mark, level, name, other_name }) {
  const view = graph.first_views[`${opponent} ${mark ?? "X"}`];
  if (!view || (view.auto && !graph.levels[level])) return null;
  const names = [name, other_name].map((it, seat) => it?.trim() || view.players[seat].title);
  const areAlike = names[0].toLowerCase() === names[1].toLowerCase();
  if (areAlike || !names.every((it) => PLAIN_NAME.test(it))) return null;
  const players = view.players.map((player, seat) => ({
    ...player,
    name: names[seat],
    title: names[seat],
    level: player.level && level,
  }));
  return describe(graph, { ...view, players, auto: null });
}

/**
 * @param {Graph} graph
 * @param {View} view
 * @param {Step} step
 * @returns {View | null}
 */
export function nextView(graph, view, { revision, seat = 0, cell, action = "" }) {
  if (!isCovered(view) || revision !== view.revision) return null;
  const next = { ...view, revision: revision + 1, news: "", undone: [] };
  if (cell) return view.outcome ? null : describe(graph, { ...next, moves: [...view.moves, cell] });
  if (!view.players[seat].actions.includes(action)) return null;
  if (action === "undo") return undo(graph, view, next);
  if (action === "redo") {
    const moves = [...view.moves, ...view.undone.slice(-1).flat()];
    return describe(graph, { ...next, moves, undone: view.undone.slice(0, -1) });
  }
  const rematch = graph.next_games[`${view.first} ${view.holders.X}`];
  if (action !== "rematch" || !rematch || view.game + 2 >= graph.limits.games) return null;
  const auto = view.auto && { ...view.auto, now: view.auto.next };
  return describe(graph, { ...next, ...rematch, auto, game: view.game + 1, moves: [] });
}

/**
 * @param {Graph} graph
 * @param {View} view
 */
export function computersMove(graph, view) {
  return choose(graph, view, levelOf(graph, view)?.place ?? -1);
}

/**
 * @param {Graph} graph
 * @param {View} view
 * @returns {Hint | null}
 */
export function hintFor(graph, view) {
  const cell = choose(graph, view, graph.hint_level);
  return cell ? { cell, sentence: fill(graph.sentences.hint, { cell }) } : null;
}

/** @param {View} view */
function isCovered(view) {
  return view.usual_setup && !view.offer && !view.finished;
}

/**
 * @param {Graph} graph
 * @param {View} view
 * @param {number} level
 */
function choose(graph, view, level) {
  const cells = (isCovered(view) && reach(graph, view.first, view.moves)?.choices[level]) || [];
  return cells.length ? cells[Math.floor(Math.random() * cells.length)] : null;
}

/**
 * @param {Graph} graph
 * @param {View} view
 */
function levelOf(graph, { auto, players }) {
  const level = auto?.now ?? players.find((player) => player.level)?.level;
  return level ? graph.levels[level] : null;
}

/**
 * The player who made a move, counted from 0.
 * @param {View} view
 * @param {number} index
 */
function playerOf({ players, holders, first }, index) {
  return players[holders[index % 2 ? OTHER[first] : first]];
}

/**
 * @param {Graph} graph
 * @param {View} view
 * @param {View} next
 */
function undo(graph, view, next) {
  if (view.outcome && !reach(graph, view.first, view.moves)?.ending) return null; // A resignation.
  const kept = view.ply - (playerOf(view, view.ply - 1).level ? 2 : 1);
  const taken = view.moves.slice(kept);
  const sentence = graph.sentences[taken.length > 1 ? "took_back_two" : "took_back_one"];
  const news = fill(sentence, { earlier: taken[0], latest: taken[taken.length - 1] });
  const undone = [...view.undone, taken];
  return describe(graph, { ...next, moves: view.moves.slice(0, kept), undone, news });
}

/**
 * Bring the rest of a view up to date with its moves.
 * @param {Graph} graph
 * @param {View} view
 * @returns {View | null}
 */
function describe(graph, view) {
  const reached = reach(graph, view.first, view.moves);
  if (!reached) return null;
  const { turn, marks, legal, vanishing, vanished, ending } = reached;
  const winner = ending?.mover_wins ? OTHER[turn] : null;
  const winnersSeat = winner && view.holders[winner];
  const results = view.results.slice(0, view.game);
  const { win, draw, loss } = graph.points;
  if (ending) results.push([0, 1].map((it) => (!winner ? draw : it === winnersSeat ? win : loss)));
  const personWon = winnersSeat !== null && !view.players[winnersSeat].level;
  const mover = view.holders[turn];
  const untouched = !ending && view.moves.every((_, index) => playerOf(view, index).level);
  const next = {
    ...view,
    ...{ turn, marks, legal, vanishing, vanished, results, mover, ply: view.moves.length },
    outcome: ending && { winner, reason: ending.reason, line: ending.line },
    auto:
      levelOf(graph, view)?.auto?.[ending ? (personWon ? "won" : "not_won") : "playing"] ?? null,
    thinking: !ending && !!view.players[mover].level,
    empty: untouched && !view.game,
    link: null,
    updated: Math.floor(Date.now() / 1000),
  };
  next.players = [0, 1].map((seat) => describePlayer(graph, next, seat, untouched));
  return withSentences(graph, next, reached);
}

/**
 * @param {Graph} graph
 * @param {View} view
 * @param {number} seat
 * @param {boolean} untouched Whether no person has moved in this game.
 * @returns {Player}
 */
function describePlayer(graph, view, seat, untouched) {
  const [player, over, local] = [view.players[seat], !!view.outcome, view.opponent === "local"];
  const allowed = {
    undo: view.moves.some((_, index) => local || playerOf(view, index) === player),
    redo: view.undone.length,
    draw: !over,
    resign: !over,
    rematch: over,
    finish: over || (view.game > 0 && untouched),
  };
  return {
    ...player,
    level_title: (player.level && levelOf(graph, view)?.title) ?? null,
    points: view.results.reduce((sum, earned) => sum + earned[seat], 0),
    may_move: !over && (local || seat === view.mover),
    actions: Object.entries(allowed).flatMap(([action, may]) => (may ? [action] : [])),
  };
}

/**
 * @param {Graph} graph
 * @param {View} view
 * @param {Reached} reached
 * @returns {View}
 */
function withSentences({ sentences }, view, { turn, marks, vanishing, vanished, ending }) {
  const [first, second] = view.players;
  const name = playerOf(view, view.ply + 1).title; // Whoever moved last.
  const fading = vanishing.find((cell) => marks[turn].includes(cell));
  const whoseTurn = sentences[view.thinking ? "thinking" : "turn"];
  const toMove = sentences[fading ? "to_move_and_vanish" : "to_move"];
  const played = sentences[vanished ? "played_and_vanished" : "played"];
  const headline = ending
    ? fill(ending.headline, { name })
    : fill(whoseTurn, { name: view.players[view.mover].title });
  const detail = ending?.detail ?? fill(toMove, { side: turn, cell: fading });
  const last_move = view.ply
    ? fill(played, { name, cell: view.moves.at(-1), side: OTHER[turn], emptied: vanished })
    : fill(sentences.new_game, { number: view.game + 1 });
  const totals = { first_points: first.points, second_points: second.points };
  const score = fill(`${sentences.score}.`, {
    first: first.title,
    second: second.title,
    ...totals,
  });
  const told = [view.news || last_move, `${headline}.`, detail, ending && score, view.auto?.change];
  const players = view.players.map((player) => {
    const isOurs = player.may_move && !view.thinking && view.opponent !== "local";
    return { ...player, headline: isOurs ? sentences.your_turn : headline };
  });
  return { ...view, headline, detail, last_move, players, spoken: told.filter(Boolean).join(" ") };
}

/**
 * @param {string} template Only its own braces are filled, so a name stays as it is.
 * @param {Record<string, unknown>} values
 */
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}
