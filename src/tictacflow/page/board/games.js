// The choice of a game on the screens that have no match: the analysis board and the puzzles.

import { lastChoices } from "../shared/storage.js";

/** @import {Choices, Rules} from "../shared/types.js" */

/** The name of the game that was last started from the first page. */
export function lastGame() {
  const { game = "flow", variant, width, height, line, style, marks } = lastChoices();
  if (game === "custom") return `${width}x${height}k${line}${style ? `-${style}${marks}` : ""}`;
  return (game === "gomoku" && variant) || game;
}

/**
 * Fill a list with the presets, and with the chosen game if it is none of them.
 * @param {HTMLSelectElement} list
 * @param {Choices} choices
 * @param {Rules} chosen
 */
export function listGames(list, { presets }, chosen) {
  const offered = presets.flatMap((preset) => [preset, ...(preset.variants ?? [])]);
  const titles = new Map(offered.map(({ rules }) => [rules.name, rules.title]));
  titles.set(chosen.name, chosen.title);
  list.replaceChildren(...[...titles].map(([name, title]) => new Option(title, name)));
  list.value = chosen.name;
}
