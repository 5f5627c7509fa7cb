// The workshop: write a bot, and test, play and challenge it. Its address holds no code, and
// nothing runs until a button is pressed.

import { backend, Refusal, request } from "../backend/api.js";
import { Board } from "../board/board.js";
import { celebrate } from "../board/celebration.js";
import { download } from "../match/links.js";
import { enable, onPress, reveal } from "../shared/controls.js";
import { byId, byIdAs, html, show, write } from "../shared/dom.js";
import { keep, recall } from "../shared/storage.js";
import { showError } from "../shared/toast.js";
import { FOLDER } from "../site/build.js";
import { Runner } from "./runner.js";

/** @import {Choices} from "../shared/types.js" */
/** @import {Shown} from "./runner.js" */

const TASKS = ["step", "test", "play", "challenge"];
const MOST_PRINTED = 8000;

/**
 * @param {string} _argument
 * @param {AbortSignal} signal
 */
export async function open(_argument, signal) {
  document.title = "Write a bot · Tic-Tac-Flow";
  if (backend.hasServer) {
    for (const part of byId("bot-workshop").children) show(part.id, part.id === "workshop-note");
    return;
  }
  const [choices, { Editor }] = await Promise.all([
    request("GET", "choices", { signal }),
    import(`${FOLDER}editor.js`).catch(() => {
      throw new Refusal(0, "The editor didn’t arrive. Check the connection.");
    }),
  ]);
  signal.throwIfAborted();
  new Workshop(choices, Editor, signal);
}

class Workshop {
  #runner = new Runner();
  #steps = [...byId("step-texts").children];
  #step = 1;
  /** The code that was last run. A game goes on with it, whatever has been typed since. */
  #code = "";
  #printed = "";
  #isBusy = false;
  #downloaded;
  #editor;
  #board;
  #signal;

  /**
   * @param {Choices} choices
   * @param {typeof import("./editor.js").Editor} Editor
   * @param {AbortSignal} signal
   */
  constructor({ presets, ladder }, Editor, signal) {
    this.#signal = signal;
    const [classic] = presets.filter(({ rules }) => rules.name === "classic");
    const play = (/** @type {string} */ cell) => this.#run("play", cell).catch(showError);
    this.#board = new Board(byId("bot-board"), classic.rules, { play });
    const saved = () => recall("workshop.code") ?? byId("bot-starter").textContent;
    const editor = new Editor(byId("bot-editor"), saved(), (code) => {
      keep("workshop.code", code);
      queueMicrotask(() => editor.mark());
    });
    this.#editor = editor;
    // Or a tab left open would later save its old code over another's.
    const follow = () => {
      if (editor.code !== saved()) editor.code = saved();
    };
    addEventListener("storage", follow, { signal });
    byIdAs("bot-levels", HTMLProgressElement).max = ladder.length;
    this.#listSteps();
    for (const task of TASKS) onPress(byId(`bot-${task}`), () => this.#press(task));
    onPress(byId("bot-stop"), () => this.#runner.stop());
    onPress(byId("bot-download"), () => download({ filename: "bot.py", text: editor.code }));
    signal.addEventListener("abort", () => {
      this.#runner.stop();
      editor.close();
    });
    // This waits for the game's own Python, with its progress bar, so that it is fetched only once.
    this.#downloaded = request("GET", "rules?game=classic", { signal });
    this.#downloaded.then(() => this.#runner.prepare(), showError);
  }

  /** @returns {number[]} */
  get #done() {
    return recall("workshop.steps") ?? [];
  }

  /** List the steps, and choose the first that isn't done. */
  #listSteps() {
    const numbers = this.#steps.map((_, index) => index + 1);
    const next = numbers.find((number) => !this.#done.includes(number)) ?? numbers.length;
    const labels = numbers.map((number) => {
      const isDone = this.#done.includes(number);
      const name = `Step ${number}${isDone ? ", done" : ""}`;
      const input = html("input", { type: "radio", name: "step", "aria-label": name });
      input.checked = number === next;
      input.onchange = () => this.#showStep(number);
      return html("label", { class: isDone ? "done" : "" }, input, `${number}`);
    });
    byId("step-choice").replaceChildren(...labels);
    this.#showStep(next);
  }

  /** @param {number} number */
  #showStep(number) {
    this.#step = number;
    for (const [index, text] of this.#steps.entries()) {
      text.toggleAttribute("hidden", index + 1 !== number);
    }
  }

  /** @param {string} task */
  async #press(task) {
    const step = task === "step" ? this.#step : 0;
    const isExam = task === "test" || step === this.#steps.length;
    [this.#code, this.#printed] = [this.#editor.code, ""];
    byId("bot-help").removeAttribute("open");
    show("bot-levels", false);
    this.#draw({ headline: "Starting Python…" });
    await this.#downloaded;
    const { tone } = await (isExam ? this.#run("test") : this.#run(task, step ? `${step}` : ""));
    if (tone !== "right") return;
    celebrate(byId("bot-status"));
    if (!step) return;
    keep("workshop.steps", [...new Set([...this.#done, step])]);
    this.#listSteps();
  }

  /**
   * @param {string} task
   * @returns {Promise<Shown>}
   */
  async #run(task, argument = "") {
    if (this.#isBusy) return {};
    this.#setBusy(true);
    const isMove = task === "play" && argument; // The board stays while the bot thinks.
    const shown = await this.#runner
      .run([task, argument, this.#code], (report) => {
        if (this.#signal.aborted) return;
        if (report.headline && (report.position || !isMove)) this.#draw(report);
        else this.#print(report);
      })
      .catch((error) => /** @type {Shown} */ ({ headline: error.message, tone: "wrong" }));
    this.#signal.throwIfAborted();
    this.#setBusy(false);
    this.#draw(shown);
    if (!isMove) reveal(byId("bot-result"));
    if (this.#code === this.#editor.code) this.#editor.mark(shown.line);
    this.#runner.prepare();
    return shown;
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    for (const task of TASKS) enable(byId(`bot-${task}`), !isBusy);
    show("bot-stop", isBusy);
    if (isBusy) reveal(byId("bot-status"));
  }

  /** @param {Shown} shown */
  #draw(shown) {
    const { position, playable = [], mistake, passed, error = "" } = shown;
    write("bot-headline", shown.headline ?? "");
    write("bot-detail", shown.detail ?? "");
    byId("bot-status").className = shown.tone ?? "";
    write("bot-error", error);
    show("bot-error", error);
    if (passed !== undefined) {
      byIdAs("bot-levels", HTMLProgressElement).value = passed;
      show("bot-levels", true);
    }
    show("bot-board", position);
    if (position) {
      const texts = Object.fromEntries(shown.right?.map((cell) => [cell, "✓"]) ?? []);
      const signs = { texts, mistake: mistake ? { cell: mistake, sign: "?" } : null };
      this.#board.draw({ position, playable, moves: position.moves, ...signs });
    }
    this.#print(shown);
  }

  /** @param {Shown} shown */
  #print({ printed = "", printed_here: here }) {
    this.#printed = (this.#printed + printed).slice(-MOST_PRINTED);
    const text = here || this.#printed;
    write("printed-title", here ? "Printed on this board" : "Printed");
    write("bot-printed", text);
    for (const id of ["printed-title", "bot-printed"]) show(id, text);
    if (printed) byId("bot-printed").scrollTop = byId("bot-printed").scrollHeight;
  }
}
