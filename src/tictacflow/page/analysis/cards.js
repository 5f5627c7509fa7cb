// This browser's studies, as cards in the list of matches.

import { drawThumbnail } from "../board/drawing.js";
import { moveFocus, onPress } from "../shared/controls.js";
import { dateAndTime, html, icon } from "../shared/dom.js";
import { allStudies, keepStudy, removeStudy } from "./storage.js";

/** @import {Kept} from "./types.js" */

const EMPTY = { marks: { X: [], O: [] }, vanishing: [], outcome: null };

export async function drawStudies() {
  return (await allStudies()).map(drawCard);
}

/** @param {Kept} study */
function drawCard(study) {
  const { rules, names, rows } = study.game;
  const title = study.title ?? (Object.values(names).join(" v ") || "A study");
  const moves = `${(rows.length - 1).toLocaleString()} ${rows.length === 2 ? "move" : "moves"}`;
  const link = html(
    "a",
    { href: `#analyse/study/${study.id}` },
    drawThumbnail(rules, /** @type {any} */ (study.picture ?? EMPTY)),
    html("strong", {}, html("bdi", {}, title)),
    html("span", {}, `${rules.title} · ${moves}`),
    html("span", {}, dateAndTime(study.changed)),
  );
  const label = `Delete ${title}`;
  const remove = html("button", { class: "remove", "aria-label": label, title: label });
  const bringBack = html("button", { class: "button" }, icon("undo"), "Bring back");
  const card = html("li", {}, link, remove);
  remove.append(icon("close"));
  onPress(remove, async () => {
    await removeStudy(study.id);
    card.replaceChildren(html("p", {}, "Deleted."), bringBack);
    moveFocus(bringBack);
  });
  onPress(bringBack, async () => {
    await keepStudy(study);
    card.replaceChildren(link, remove);
    moveFocus(remove);
  });
  return card;
}
