// The form on the first page: which game, by which rules, under which names.

import { Refusal, request } from "../backend/api.js";
import { drawThumbnail } from "../board/drawing.js";
import { byId, byIdAs, html, show, write } from "../shared/dom.js";
import { lastChoices } from "../shared/storage.js";

/** @import {Choices, Rules} from "../shared/types.js" */

export class Setup {
  #form = byIdAs("setup", HTMLFormElement);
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
    this.#form.addEventListener("input", () => this.#describe());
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
    const { presets, level_choices } = this.#choices;
    const variant = presets.flatMap(({ variants }) => variants ?? [])[0]?.rules.name;
    const defaults = { game: presets[0].rules.name, level: level_choices[1].name, variant };
    for (const [name, value] of Object.entries({ ...defaults, ...lastChoices() })) {
      const field = this.#form.elements.namedItem(name);
      if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = !!value;
      else if (field && "value" in field) field.value = value;
    }
  }

  /** Show the chosen rules in the service's words, or its reason for refusing them. */
  async #describe() {
    const asked = this.fields;
    const chosen = this.#form.querySelector(".preset :checked ~ span");
    const opening = this.swap2 ? this.#choices.swap2.sentence : "";
    write("chosen-sentence", chosen?.textContent ?? "");
    write("variant-rules", `${this.#variant?.sentence ?? ""} ${opening}`.trim());
    show("gomoku", this.#variant);
    show("chosen-sentence", !this.#variant);
    show("custom", !this.#preset);
    show("marks-field", asked.style);
    const answer = await this.rules().catch((/** @type {Error} */ error) => error);
    const outdated = JSON.stringify(asked) !== JSON.stringify(this.fields);
    if (outdated || this.#signal.aborted) return;
    const refused = answer instanceof Error;
    const sentences = refused ? [answer.message] : [...answer.description, answer.note ?? ""];
    write("custom-rules", sentences.join(" ").trim());
    byId("custom-rules").classList.toggle("refused", refused);
    for (const input of byId("custom").querySelectorAll("input")) {
      const faulty = answer instanceof Refusal && answer.field === input.name;
      input.setAttribute("aria-invalid", `${faulty}`);
    }
    show("mark-choice", !refused && answer.choose_mark && !this.swap2);
  }
}

/** @param {Choices} choices */
function drawChoices({ presets, level_choices, styles, swap2, name_length }) {
  /** @type {(name: string, value: string) => HTMLInputElement} */
  const radio = (name, value) => html("input", { type: "radio", name, value });
  const cards = presets.map(({ rules, sentence, picture }) =>
    html(
      "label",
      { class: "preset" },
      radio("game", rules.name),
      drawThumbnail(rules, picture),
      html("strong", {}, rules.title),
      html("span", {}, sentence),
    ),
  );
  byId("presets").prepend(...cards);
  for (const { rules, title } of presets.flatMap(({ variants }) => variants ?? [])) {
    byId("variants").append(html("label", {}, radio("variant", rules.name), title));
  }
  for (const { name, title, sentence } of level_choices) {
    byId("levels").append(html("label", { title: sentence }, radio("level", name), title));
  }
  for (const { name, title } of styles) byId("styles").append(new Option(title, name));
  for (const id of ["name", "other-name"]) byIdAs(id, HTMLInputElement).maxLength = name_length;
  write("swap2-title", swap2.title);
}
