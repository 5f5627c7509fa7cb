// The form on the first page: which game, by which rules, under which names.

import { Refusal, request } from "../backend/api.js";
import { drawThumbnail } from "../board/drawing.js";
import { byId, byIdAs, html, show, write } from "../shared/dom.js";
import { keepChoices, lastChoices } from "../shared/storage.js";

/** @import {Choices, Rules} from "../shared/types.js" */

export class Setup {
  #form = byIdAs("home", HTMLFormElement);
  #choices;
  #signal;

  /**
   * @param {Choices} choices
   * @param {AbortSignal} signal
   */
  constructor(choices, signal) {
    this.#choices = choices;
    this.#signal = signal;
    drawChoices(choices);
    this.#restore();
    this.#describe();
    this.#form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#followChange(target);
      keepChoices({ swap2: "", ...this.fields });
      this.#describe();
    });
    this.#form.addEventListener("submit", (event) => event.preventDefault());
  }

  /** @returns {Record<string, string>} */
  get fields() {
    const entries = [...new FormData(this.#form)];
    return Object.fromEntries(entries.map(([name, value]) => [name, `${value}`]));
  }

  get swap2() {
    return !!(this.#variant && this.fields.swap2);
  }

  /** @returns {Promise<Rules>} Custom rules may be refused. */
  async rules() {
    const { width, height, line, style, marks } = this.fields;
    const query = new URLSearchParams({ width, height, line, style, marks });
    const known = (this.#variant ?? this.#preset)?.rules;
    return known ?? request("GET", `rules?${query}`, { signal: this.#signal });
  }

  get #preset() {
    return this.#choices.presets.find(({ rules }) => rules.name === this.fields.game);
  }

  get #variant() {
    return this.#preset?.variants?.find(({ rules }) => rules.name === this.fields.variant);
  }

  #restore() {
    const { presets, auto } = this.#choices;
    const variant = this.#gomoku?.variants?.[0].rules.name;
    const defaults = { game: presets[0].rules.name, level: auto.name, variant };
    const { game, ...others } = { ...defaults, ...lastChoices() };
    this.#chooseGame(game);
    for (const [name, value] of Object.entries(others)) {
      const field = this.#form.elements.namedItem(name);
      if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = !!value;
      else if (field && "value" in field) field.value = `${value}`;
    }
  }

  get #gomoku() {
    return this.#choices.presets.find(({ variants }) => variants?.length);
  }

  /** @param {string} [game] A picture's, or "custom", which has a box to tick under More. */
  #chooseGame(game) {
    for (const input of this.#form.querySelectorAll("input")) {
      if (input.name === "game") input.checked = input.value === game;
    }
  }

  /** @param {HTMLInputElement} input */
  #followChange({ name, value, checked }) {
    if (name === "game") this.#chooseGame(checked ? value : this.#choices.presets[0].rules.name);
    if (name === "variant" || name === "swap2") this.#chooseGame(this.#gomoku?.rules.name);
  }

  /** Show the chosen rules in the service's words, or its reason for refusing them. */
  async #describe() {
    const asked = this.fields;
    const variant = this.#gomoku?.variants?.find(({ rules }) => rules.name === asked.variant);
    const opening = asked.swap2 ? this.#choices.swap2.sentence : "";
    const chosen = this.#variant ?? this.#preset;
    write("chosen-sentence", chosen?.sentence ?? "");
    write("variant-rules", `${variant?.sentence ?? ""} ${opening}`.trim());
    show("custom", !this.#preset);
    show("marks-field", asked.style);
    const answer = await this.rules().catch((/** @type {Error} */ error) => error);
    const outdated = JSON.stringify(asked) !== JSON.stringify(this.fields);
    if (outdated || this.#signal.aborted) return;
    const refused = answer instanceof Error;
    const sentences = refused ? [answer.message] : [...answer.description, answer.note ?? ""];
    write("custom-rules", sentences.join(" ").trim());
    if (!chosen)
      write("chosen-sentence", refused ? answer.message : `${answer.title}. ${sentences[0]}`);
    byId("custom-rules").classList.toggle("refused", refused);
    for (const input of byId("custom").querySelectorAll("input")) {
      const faulty = answer instanceof Refusal && answer.field === input.name;
      input.setAttribute("aria-invalid", `${faulty}`);
    }
    show("mark-choice", !refused && answer.choose_mark && !this.swap2);
  }
}

/** @param {Choices} choices */
function drawChoices({ presets, auto, ladder, styles, swap2, name_length }) {
  /** @type {(name: string, value: string) => HTMLInputElement} */
  const radio = (name, value) => html("input", { type: "radio", name, value });
  const cards = presets.map(({ rules, picture }) =>
    html(
      "label",
      { class: "preset" },
      radio("game", rules.name),
      html("span", { class: "picture" }, drawThumbnail(rules, picture)),
      html("strong", {}, rules.title),
    ),
  );
  byId("presets").prepend(...cards);
  for (const { rules, title } of presets.flatMap(({ variants }) => variants ?? [])) {
    byId("variants").append(html("label", {}, radio("variant", rules.name), title));
  }
  for (const { name, title } of [auto, ...ladder]) byId("level").append(new Option(title, name));
  write("auto-sentence", `${auto.title}: ${auto.sentence}`);
  for (const { name, title } of styles) byId("styles").append(new Option(title, name));
  for (const id of ["name", "other-name"]) byIdAs(id, HTMLInputElement).maxLength = name_length;
  write("swap2-title", swap2.title);
}
