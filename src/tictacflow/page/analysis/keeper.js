// Stores the study on show after each change, and turns it into a file or a link.

import { newKey, request } from "../backend/api.js";
import { download } from "../match/links.js";
import { askPlayer } from "../shared/dialog.js";
import { toast } from "../shared/toast.js";
import { keepStudy } from "./storage.js";

/** @import {Position} from "../shared/types.js" */
/** @import {Study} from "./study.js" */
/** @import {Game, Kept} from "./types.js" */

/** @type {Record<string, string>} */
const FORMAT_NAMES = { txt: "Record", sgf: "SGF" };

export class Keeper {
  #isStoring = false;
  #isStale = false;
  #game;
  #study;
  #kept;
  #signal;

  /**
   * @param {Game} game
   * @param {Study} study
   * @param {Kept | undefined} kept
   * @param {AbortSignal} signal
   */
  constructor(game, study, kept, signal) {
    this.#game = game;
    this.#study = study;
    this.#kept = kept;
    this.#signal = signal;
  }

  /** Whether the study is stored. A plain game isn't, since its address can hold it. */
  get isKept() {
    return !!this.#kept || this.#study.annotated;
  }

  /** @param {Position | undefined} picture For its card, unless it has one. */
  async store(picture) {
    this.#isStale = true;
    if (this.#isStoring || !this.isKept) return;
    this.#isStoring = true;
    while (this.#isStale) {
      this.#isStale = false;
      const last = this.#kept;
      const game = { ...this.#game, rows: this.#study.rows };
      const changed = Math.max(Date.now(), (last?.changed ?? 0) + 1);
      const kept = { id: newKey(), ...last, picture: picture ?? last?.picture, game, changed };
      if (!(await keepStudy(kept, last?.changed))) {
        kept.id = newKey();
        await keepStudy(kept);
        toast("This study was changed in another tab, so your changes here are kept as a copy.");
      }
      this.#kept = kept;
      const isNew = kept.id !== last?.id && !this.#signal.aborted;
      if (isNew) history.replaceState(null, "", `#analyse/study/${kept.id}`);
    }
    this.#isStoring = false;
  }

  /** @returns {Promise<string>} */
  async link() {
    return (await this.#write("link")).link;
  }

  async download() {
    const { formats } = this.#game;
    const answers = ["Cancel", ...formats.map((format) => FORMAT_NAMES[format])];
    const options = { signal: this.#signal };
    const chosen = formats[1] ? await askPlayer("Download the study as", answers, options) : 1;
    if (!chosen) return;
    const file = await this.#write(formats[chosen - 1]);
    download(file);
    if (file.warnings.length) toast(file.warnings.join(" "));
  }

  /** @param {string} format */
  #write(format) {
    const { played, notes } = this.#game;
    const body = { played, notes, rows: this.#study.rows, format };
    return request("POST", "studies/save", { body, signal: this.#signal });
  }
}
