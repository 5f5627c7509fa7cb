// The backend of the site: the service runs in one worker, and the computer thinks in another, so
// that moves and undo never wait for it.

import { Refusal } from "../backend/refusal.js";
import { pause } from "../shared/dom.js";
import { warnOfStorage } from "../shared/storage.js";
import { Computer } from "./computer.js";
import { Loader } from "./loader.js";
import { keepOffline, takeUpdate } from "./updates.js";

/** @import {Backend, Subscriber} from "../backend/api.js" */
/** @import {View} from "../shared/types.js" */
/** @import {Job} from "./computer.js" */

/**
 * @typedef {object} Answer As `tictacflow/browser/page_api.py` writes it.
 * @property {number} status
 * @property {any} body
 * @property {string | null} filename
 * @property {Job | null} job Thinking that must be done first.
 * @property {{id: string} | null} saved
 * @property {boolean} storageFailed
 */

const REPLY_MILLISECONDS = 400; // An instant reply would look like part of the player's own move.
const HEAD_START_MILLISECONDS = 500; // The board is drawn before anything else starts.
const RETRY_MILLISECONDS = 3000;

const computer = new Computer();
const loader = new Loader(() =>
  setTimeout(() => {
    computer.start();
    keepOffline();
  }, HEAD_START_MILLISECONDS),
);
const otherTabs = new BroadcastChannel("tictacflow");
const changes = new EventTarget(); // An event's type is a match's id.
let storageFailed = false;

/** @type {Backend} */
export const backend = {
  hasServer: false,
  betweenGames: () => storageFailed || takeUpdate(), // A reload would lose what is only in memory.
  follow,

  start() {
    loader.start();
    otherTabs.onmessage = ({ data }) => changes.dispatchEvent(new CustomEvent(data));
  },

  async request(method, path, { token, body, signal }) {
    if (path === "choices") return prebuiltChoices();
    const file = body instanceof Blob ? body : new Blob([JSON.stringify(body) ?? ""]);
    const id = path.match(/^matches\/([^/?]+)/)?.[1] ?? "";
    const bytes = new Uint8Array(await file.arrayBuffer());
    const answer = await ask("handle", id, [method, path, token ?? "", bytes], signal);
    return unpack(await complete(answer, signal));
  },
};

/** The build has asked for these already, so the first page needn't wait for Python. */
async function prebuiltChoices() {
  try {
    return await (await fetch(new URL("choices.json", import.meta.url))).json();
  } catch {
    throw new Refusal(0, "Part of the page didn’t arrive. Check the connection.");
  }
}

/**
 * @param {string} name A function in `page_api.py`.
 * @param {string} id The match that it needs.
 * @param {unknown[]} values
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
async function ask(name, id, values, signal) {
  const python = await loader.python(signal);
  /** @type {Answer} */
  const answer = await python.call("answer", [name, id, values]);
  storageFailed ||= answer.storageFailed;
  if (storageFailed) warnOfStorage();
  if (answer.saved) {
    otherTabs.postMessage(answer.saved.id);
    const detail = answer.body?.players ? answer.body : null; // A view, which saves asking for one.
    changes.dispatchEvent(new CustomEvent(answer.saved.id, { detail }));
  }
  return answer;
}

/**
 * Do the thinking that an answer waits for, if any.
 * @param {Answer} answer
 * @param {AbortSignal} [signal]
 */
async function complete(answer, signal, leastMilliseconds = 0) {
  const { job } = answer;
  if (!job) return answer;
  const [result] = await Promise.all([computer.run(job, signal), pause(leastMilliseconds)]);
  return ask("finish", job.match_id ?? "", [job.pickle, result], signal);
}

/** @param {Answer} answer */
function unpack({ status, body, filename }) {
  if (status >= 400) throw new Refusal(status, body.message, body.field);
  return filename ? { filename, text: body } : body;
}

/**
 * Tell of each change to a match, made in whichever tab, and let the computer take its turns.
 * @param {string} id
 * @param {Subscriber} subscriber
 * @param {AbortSignal} signal
 */
function follow(id, subscriber, signal) {
  /** @type {AbortController | undefined} */
  let turn;

  /** @param {View | null} known */
  async function update(known = null) {
    turn?.abort(); // What the computer was thinking about has changed.
    const current = new AbortController();
    turn = current;
    try {
      const options = { signal: current.signal };
      /** @type {View} */
      const view = known ?? (await backend.request("GET", `matches/${id}`, options));
      current.signal.throwIfAborted();
      subscriber.onView(view, false);
      if (!view.thinking) return;
      const due = await ask("computer_turn", id, [], current.signal);
      const done = await complete(due, current.signal, REPLY_MILLISECONDS);
      unpack(done);
      if (!current.signal.aborted) update(); // Another tab was quicker.
    } catch (error) {
      if (current.signal.aborted) return;
      subscriber.onLost(error instanceof Error ? error.message : "");
      await pause(RETRY_MILLISECONDS);
      if (!current.signal.aborted) update();
    }
  }

  const onChange = (/** @type {Event} */ event) => update(Reflect.get(event, "detail"));
  changes.addEventListener(id, onChange, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || update(), { signal });
  signal.addEventListener("abort", () => turn?.abort());
  update();
}
