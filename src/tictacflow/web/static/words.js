// The state of a match in words, for the screen and for a screen reader alike.

/** @import {Mark, Mistake, Moment, Rules, State, Value} from "./types.js" */

/** @type {Record<string, string>} */
const DRAWS = {
  "no moves": "No moves are left.",
  repetition: "The same position came up for the third time.",
  "move limit": "The game reached its limit of moves.",
  agreement: "Both players agreed.",
};

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  const start = /^[a-z]\d/.test(text) ? text : capital(text); // A cell's name keeps its case.
  return /[.?!]$/.test(start) ? start : `${start}.`;
}

/** @param {Rules} rules */
export function gameTitle(rules) {
  const size = `${rules.width} × ${rules.height}`;
  return /^\d/.test(rules.name) ? `Custom ${size}` : capital(rules.name);
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function playerName(state, seat) {
  return state.awaits_friend && seat === 1 ? "Friend" : state.players[seat].name;
}

/**
 * @param {State} state
 * @param {Moment} moment
 * @param {Mark} mark
 */
function holder(state, moment, mark) {
  return playerName(state, moment.holders[mark]);
}

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
function other(mark) {
  return mark === "X" ? "O" : "X";
}

/** @param {State} state */
function score(state) {
  return `Score: ${state.players.map(({ name, points }) => `${name} ${points}`).join(", ")}.`;
}

/**
 * @param {State} state
 * @param {Moment} moment
 * @returns {[string, string]}
 */
function ending(state, moment) {
  const { winner = null, reason = "", line = [] } = moment.outcome ?? {};
  if (!winner) return ["Draw", DRAWS[reason] ?? ""];
  const loser = holder(state, moment, other(winner));
  const how = line.length
    ? `${line.length} in a row, from ${line[0]} to ${line.at(-1)}.`
    : `${loser} ${reason === "forfeit" ? "forfeited" : "resigned"}.`;
  return [`${holder(state, moment, winner)} wins`, how];
}

/**
 * A headline and a line of detail for the board on show, which is `state` itself unless the
 * player has stepped back.
 * @param {State} state
 * @param {Moment} moment
 * @param {number | null} seat
 * @returns {[string, string]}
 */
export function status(state, moment, seat) {
  if (moment === state && state.finished) {
    const leader = state.leader === null ? null : state.players[state.leader].name;
    return [leader ? `${leader} wins the match` : "The match is a tie", score(state)];
  }
  if (moment.outcome) return ending(state, moment);
  const mover = holder(state, moment, moment.turn);
  if (moment !== state) {
    const place = moment.ply ? `Move ${moment.ply} of ${moment.moves.length}` : "The start";
    return [place, `${mover} to move, as ${moment.turn}.`];
  }
  const fading = moment.vanishing.find((cell) => moment.marks[moment.turn].includes(cell));
  const detail = fading ? `${moment.turn} to move; ${fading} vanishes next.` : "";
  const ours = state.opponent !== "local" && moment.holders[moment.turn] === seat;
  const headline = state.thinking ? "Computer is thinking" : `${ours ? "Your" : `${mover}’s`} turn`;
  return [headline, detail || `${moment.turn} to move.`];
}

/**
 * What is on offer, or has just been declined.
 * @param {State} state
 * @param {number | null} seat
 */
export function offer(state, seat) {
  if (!state.offer) return "";
  const { kind, by, declined } = state.offer;
  const [asker, asked] = [playerName(state, by), playerName(state, 1 - by)];
  if (declined) return `${asked} declined ${kind === "draw" ? "the draw" : "the undo"}.`;
  const wish = kind === "draw" ? "offers a draw" : "asks to take back a move";
  if (state.opponent === "local") return `${asker} ${wish}. ${asked}, do you agree?`;
  return by === seat ? `Waiting for ${asked} to answer…` : `${asker} ${wish}.`;
}

/**
 * The mark that made a move, counted from 1.
 * @param {Moment} moment
 * @param {number} ply
 */
export function markOf(moment, ply) {
  return ply % 2 ? moment.first : other(moment.first);
}

/**
 * The move that led to a board, and any mark that went with it.
 * @param {State} state
 * @param {Moment | null} before
 * @param {Moment} now
 */
export function lastMove(state, before, now) {
  if (!now.ply) return `Game ${now.game + 1}.`;
  const mark = markOf(now, now.ply);
  const played = `${holder(state, now, mark)} played ${mark} at ${now.moves[now.ply - 1]}`;
  const previous = before?.game === now.game && before.ply === now.ply - 1 ? before : null;
  const gone = previous?.marks[mark].find((cell) => !now.marks[mark].includes(cell));
  return gone ? `${played}, and ${gone} vanished.` : `${played}.`;
}

/**
 * What a screen reader should hear about a new state, if anything.
 * @param {State} before
 * @param {State} now
 * @param {number | null} seat
 */
export function news(before, now, seat) {
  if (before.awaits_friend && !now.awaits_friend) return `${now.players[1].name} has joined.`;
  if (before.revision === now.revision) {
    return offer(before, seat) === offer(now, seat) ? "" : offer(now, seat);
  }
  const [headline, detail] = status(now, now, seat);
  const told = [`${headline}.`, detail];
  if (now.game === before.game && now.ply < before.ply) told.unshift("Taken back.");
  else if (now.game !== before.game || now.ply > before.ply) {
    told.unshift(lastMove(now, before, now));
  }
  if (now.outcome && !now.finished) told.push(score(now));
  return told.join(" ");
}

/**
 * A cell's value in full, in short for a small cell, and as it is spoken.
 * @param {Value} found
 */
export function valueLabels({ value, moves, score }) {
  if (value === "unknown") {
    const rounded = Math.round(Math.abs(score) * 100);
    const signed = `${rounded ? (score > 0 ? "+" : "−") : ""}${rounded}`;
    return { long: `≈ ${signed}`, short: signed, spoken: `estimate ${signed}` };
  }
  const spoken = moves ? `${value} in ${moves}` : value;
  return { long: capital(spoken), short: `${value[0].toUpperCase()}${moves ?? ""}`, spoken };
}

/**
 * How to read the values on the board.
 * @param {Moment} moment
 * @param {Value[]} values
 */
export function valueLegend(moment, values) {
  const opening = `What each move leads to for ${moment.turn}, with best play.`;
  if (values.every(({ value }) => value !== "unknown")) return opening;
  return `${opening} W wins and L loses; italics are estimates, from −100 to +100.`;
}

/**
 * @param {Moment} moment
 * @param {Mistake} found
 */
export function mistake(moment, found) {
  const verdict = found.proven ? "was a mistake" : "looks like a mistake (an estimate)";
  const better = found.better ? `: ${found.better} was better` : "";
  return `${moment.moves[found.ply - 1]} ${verdict}${better}.`;
}

/** @param {Mistake[]} found */
export function reviewSummary(found) {
  if (!found.length) return "No mistakes were found in this game.";
  const count = found.length === 1 ? "One move" : `${found.length} moves`;
  const doubt = found.every(({ proven }) => proven) ? "" : " (?! is an estimate)";
  return `${count} changed the result, marked ?${doubt}.`;
}
