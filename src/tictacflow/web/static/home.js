// The first page: choose a game and an opponent, go on with a match, or open a record.

import { Refusal, request } from "./api.js";
import { byId, complain, html, onPress, show, typed, write } from "./dom.js";
import { drawThumbnail } from "./drawing.js";
import { keepChoices, keepSeat, lastChoices, listedSeats } from "./memory.js";
import * as words from "./words.js";

/** @import {Seat} from "./memory.js" */
/** @import {Choices, Rules, State} from "./types.js" */

const LISTED_MATCHES = 24;
const NOT_FOUND = 404;

const form = typed("setup", HTMLFormElement);

/** @returns {Record<string, string>} */
function chosen() {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
}

function chosenGame() {
  const { game, width, height, line, style, marks } = chosen();
  if (game !== "custom") return game;
  if (!width || !height || !line || (style && !marks)) throw new Error("Fill in each number.");
  return `${width}x${height}k${line}${style && `-${style}${marks}`}`;
}

/** @returns {Promise<Rules>} */
async function chosenRules() {
  return request("GET", `rules?${new URLSearchParams({ game: chosenGame() })}`);
}

/** Show the chosen rules in the server's words, or its reason for refusing them. */
async function describeChoice() {
  const asked = chosen();
  write("chosen-sentence", form.querySelector(".preset :checked ~ span")?.textContent ?? "");
  show("custom", asked.game === "custom");
  show("marks-field", asked.style);
  const answer = await chosenRules().catch((/** @type {Error} */ error) => error);
  if (JSON.stringify(asked) !== JSON.stringify(chosen())) return; // A newer choice is on its way.
  const refused = answer instanceof Error;
  write("custom-rules", refused ? answer.message : answer.description.join(" "));
  byId("custom-rules").classList.toggle("refused", refused);
  show("mark-choice", !refused && answer.choose_mark);
}

/** @param {{id: string, token: string}} seat */
function enter({ id, token }) {
  keepSeat(id, token);
  location.assign(`/m/${id}`);
  // The button stays busy while the page is left, so that a double click makes one match.
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** @param {string} opponent */
async function start(opponent) {
  const choices = chosen();
  const rules = await chosenRules();
  const mark = rules.choose_mark ? choices.mark : undefined;
  const other_name = opponent === "local" ? choices.other_name : undefined;
  const body = { game: rules.name, name: choices.name, level: choices.level, opponent };
  const seat = await request("POST", "matches", { body: { ...body, mark, other_name } });
  const entered = enter(seat);
  keepChoices(choices);
  await entered;
}

/** @param {Choices} choices */
function drawChoices({ presets, levels, name_length }) {
  /** @type {(name: string, value: string) => HTMLInputElement} */
  const radio = (name, value) => html("input", { type: "radio", name, value });
  const cards = presets.map(({ rules, sentence, picture }) =>
    html(
      "label",
      { class: "preset" },
      radio("game", rules.name),
      drawThumbnail(rules, picture),
      html("strong", {}, words.gameTitle(rules)),
      html("span", {}, sentence),
    ),
  );
  byId("presets").prepend(...cards);
  for (const level of levels) {
    byId("levels").append(html("label", {}, radio("level", level), words.capital(level)));
  }
  for (const id of ["name", "other-name"]) typed(id, HTMLInputElement).maxLength = name_length;
  const last = { game: presets[0].rules.name, level: levels[1], ...lastChoices() };
  for (const [name, value] of Object.entries(last)) {
    const field = form.elements.namedItem(name);
    if (field && "value" in field) field.value = value;
  }
}

/**
 * @param {Seat} seat
 * @param {State & {seat: number}} state
 */
function matchCard(seat, state) {
  const [first, second] = [0, 1].map((number) => words.playerName(state, number));
  const score = state.players.map(({ points }) => points).join("–");
  const [status] = state.awaits_friend
    ? ["Invitation open"]
    : words.status(state, state, state.seat);
  const link = html(
    "a",
    { href: `/m/${seat.id}` },
    drawThumbnail(state.rules, state),
    html("strong", {}, html("bdi", {}, first), " v ", html("bdi", {}, second)),
    html("span", {}, `${words.gameTitle(state.rules)} · ${score} · ${status}`),
  );
  const label = `Remove ${first} v ${second} from this list`;
  const remove = html("button", { class: "remove", "aria-label": label, title: label });
  const card = html("li", {}, link, remove);
  onPress(remove, () => {
    keepSeat(seat.id, seat.token, false);
    card.remove();
    show("unfinished", byId("matches").children.length);
  });
  return card;
}

/** @param {Seat} seat */
async function cardsFor(seat) {
  try {
    const state = await request("GET", `matches/${seat.id}`, { token: seat.token });
    if (!state.finished) return [matchCard(seat, state)];
    keepSeat(seat.id, seat.token, false);
  } catch (error) {
    // A match may be in another database, which the server could be given again.
    if (!(error instanceof Refusal && error.status === NOT_FOUND)) complain(error);
  }
  return [];
}

async function listMatches() {
  const cards = (await Promise.all(listedSeats().slice(0, LISTED_MATCHES).map(cardsFor))).flat();
  byId("matches").replaceChildren(...cards);
  show("unfinished", cards.length);
}

/**
 * @param {File} file
 * @param {string} query
 */
async function openRecord(file, query = "") {
  const answer = await request("POST", `records${query}`, { body: file });
  if (!answer.games) return enter(answer);
  const options = answer.games.map(
    (/** @type {string} */ title, /** @type {number} */ number) =>
      new Option(`${number + 1}. ${title}`, `${number}`),
  );
  typed("record-game", HTMLSelectElement).replaceChildren(...options);
  typed("record-games", HTMLDialogElement).showModal();
}

/** @param {number} limit */
function listenToRecords(limit) {
  const picker = typed("record", HTMLInputElement);
  /** @type {File | undefined} */
  let file;
  onPress(byId("open"), () => picker.click());
  picker.addEventListener("change", () => {
    file = picker.files?.[0];
    picker.value = ""; // So that choosing the same file again counts as a change.
    if (!file) return;
    const { name } = file;
    if (file.size > limit) complain(`${name} is too large: the limit is ${limit / 1024} KB.`);
    else openRecord(file).catch((error) => complain(`${name} can't be opened. ${error.message}`));
  });
  const dialog = typed("record-games", HTMLDialogElement);
  onPress(byId("record-cancel"), () => dialog.close());
  onPress(byId("record-open"), () => {
    dialog.close();
    return file && openRecord(file, `?game=${typed("record-game", HTMLSelectElement).value}`);
  });
}

try {
  /** @type {Choices} */
  const choices = await request("GET", "choices");
  drawChoices(choices);
  form.addEventListener("input", describeChoice);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const opponent of ["computer", "friend", "local"]) {
    onPress(byId(`play-${opponent}`), () => start(opponent));
  }
  listenToRecords(choices.record_bytes);
  addEventListener("pageshow", (event) => event.persisted && listMatches());
  await Promise.all([describeChoice(), listMatches()]);
  show("home", true);
} catch (error) {
  complain(error);
}
