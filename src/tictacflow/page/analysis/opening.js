// Opening a file: as a study if it has variations or comments, and otherwise as a match.

import { newKey, request } from "../backend/api.js";
import { goTo } from "../shared/controls.js";
import { askPlayer } from "../shared/dialog.js";
import { html } from "../shared/dom.js";
import { keepSeat } from "../shared/storage.js";
import { toast } from "../shared/toast.js";
import { keepStudy } from "./storage.js";

const LARGE_BYTES = 50_000;

/**
 * @param {File} body
 * @param {AbortSignal} signal
 * @param {Record<string, string>} said What the player has answered so far.
 */
export async function openFile(body, signal, said = {}) {
  if (body.size > LARGE_BYTES) toast(`Reading ${body.name}…`);
  const path = `studies/open?${new URLSearchParams(said)}`;
  const answer = await request("POST", path, { body, signal });
  if (answer.study) {
    const id = newKey();
    await keepStudy({ id, title: body.name, game: answer.study, ply: 0, changed: Date.now() });
    return goTo(`analyse/study/${id}`);
  }
  if (answer.id) {
    keepSeat(answer.id, answer.token);
    return goTo(`match/${answer.id}`);
  }
  const form = html("div", { class: "panel" });
  if (answer.games) {
    /** @type {string[]} */
    const titles = answer.games;
    const numbered = titles.map((title, index) => `${index + 1}. ${title}`);
    form.append(field("Game", "game", numbered));
  } else {
    form.append(field("Rules", "rules", answer.rules, answer.usual));
    if (answer.encodings[""]) form.append(field("Its text is in", "encoding", answer.encodings));
  }
  const question = answer.question ?? "This file holds several games";
  if (!(await askPlayer(question, ["Cancel", "Open"], { signal, content: form }))) return;
  for (const list of form.querySelectorAll("select")) said[list.name] = list.value;
  await openFile(body, signal, said);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string> | string[]} titles For each value.
 * @param {string} [usual]
 */
function field(label, name, titles, usual) {
  const list = html("select", { name });
  for (const [value, title] of Object.entries(titles)) {
    list.add(new Option(title, value, value === usual, value === usual));
  }
  return html("label", { class: "field" }, label, list);
}
