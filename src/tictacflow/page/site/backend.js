// The backend of the site: the service runs in one worker, and the computer thinks in another, so
// that moves and undo never wait for it. Until they have loaded, early.js answers what it can.

import { Refusal } from "../backend/refusal.js";
import { pause } from "../shared/dom.js";
import { warnOfStorage } from "../shared/storage.js";
import { choices, games } from "./build.js";
import { Computer } from "./computer.js";
import { dropSteps, Early, keepView, keptMatches, stepsOf } from "./early.js";
import { Loader } from "./loader.js";
import { keepOffline, takeUpdate } from "./updates.js";

/** @import {Backend, Subscriber} from "../backend/api.js" */
/** @import {View} from "../shared/types.js" */
/** @import {Job} from "./computer.js" */
/** @import {Python} from "./python.js" */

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
const FIRST_MOVES_MILLISECONDS = 1500;
const TAKEOVER = "takeover";
const RETRY_MILLISECONDS = 3000;

const computer = new Computer();
const loader = new Loader(takeOver);
const early = new Early(() => loader.hasLoaded, tellOfChange);
const otherTabs = new BroadcastChannel("tictacflow");
const changes = new EventTarget(); // An event's type is a match's id, or TAKEOVER.
/** @type {Map<string, Promise<void>>} */
const catchingUp = new Map();
let storageFailed = false;

/** @type {Backend} */
export const backend = {
  hasServer: false,
  betweenGames: () => storageFailed || takeUpdate(), // A reload would lose what is only in memory.
  follow,

  start() {
    early.start();
    // With nothing to download, Python would only take the processor from the first moves.
    const mayWait = "serviceWorker" in navigator && navigator.serviceWorker.controller;
    setTimeout(() => loader.start(), mayWait ? FIRST_MOVES_MILLISECONDS : 0);
    otherTabs.onmessage = ({ data }) => changes.dispatchEvent(new CustomEvent(data));
  },

  async request(method, path, { token, body, signal }) {
    if (path === "choices") return choices;
    const known = await early.answer(path, body);
    if (known) return known;
    const readsFile = body instanceof Blob;
    if (readsFile) await (await loader.python(signal)).addDecoders();
    const file = readsFile ? body : new Blob([JSON.stringify(body) ?? ""]);
    const id = path.match(/^matches\/([^/?]+)/)?.[1] ?? "";
    const bytes = new Uint8Array(await file.arrayBuffer());
    const answer = await ask("handle", id, [method, path, token ?? "", bytes], signal);
    if (answer.job) answer.job.readsFile = readsFile;
    return unpack(await complete(answer, signal));
  },
};

/** Python has loaded. It catches up with every match, so that each is safely stored. */
function takeOver() {
  changes.dispatchEvent(new Event(TAKEOVER));
  for (const id of keptMatches().filter((it) => stepsOf(it).length)) {
    backend.request("GET", `matches/${id}`, {}).catch(() => {}); // Its own screen would say why.
  }
  setTimeout(keepOffline, HEAD_START_MILLISECONDS);
}

/**
 * @param {string} id
 * @param {View | null} view If it is at hand, which saves asking for it.
 */
function tellOfChange(id, view) {
  otherTabs.postMessage(id);
  changes.dispatchEvent(new CustomEvent(id, { detail: view }));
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
  if (stepsOf(id).length && !catchingUp.has(id)) {
    const done = catchUp(python, id).finally(() => catchingUp.delete(id));
    catchingUp.set(id, done);
  }
  await catchingUp.get(id);
  /** @type {Answer} */
  const answer = await python.call("answer", [name, id, values]);
  storageFailed ||= answer.storageFailed;
  if (storageFailed) warnOfStorage();
  const view = answer.body?.players && id ? answer.body : null;
  if (view) keepView(id, view);
  if (answer.saved) tellOfChange(answer.saved.id, view);
  return answer;
}

/**
 * Have Python make the steps that were taken before it had loaded.
 * @param {Python} python
 * @param {string} id
 */
async function catchUp(python, id) {
  const steps = stepsOf(id);
  unpack(await python.call("answer", ["catch_up", id, [JSON.stringify(steps)]]));
  dropSteps(id, steps.length);
}

/**
 * Do the thinking that an answer waits for, if any.
 * @param {Answer} answer
 * @param {AbortSignal} [signal]
 */
async function complete(answer, signal, pacing = Promise.resolve()) {
  const { job } = answer;
  if (!job) return answer;
  // Unless the computer's own worker has started, the service's does what takes only a moment.
  const result = await (job.lane === "quick" && !computer.isWarm
    ? (await loader.python(signal)).call("think", [job.pickle])
    : computer.run(job, signal));
  await pacing;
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
  async function update(known = null, fresh = false) {
    turn?.abort(); // What the computer was thinking about has changed.
    const current = new AbortController();
    turn = current;
    try {
      const options = { signal: current.signal };
      /** @type {View} */
      const view = known ?? (await backend.request("GET", `matches/${id}`, options));
      current.signal.throwIfAborted();
      subscriber.onView(view, fresh);
      // A small game needs no second worker, until it is over and may be reviewed.
      const mayNeedIt = view.outcome || !games.includes(view.rules.name);
      if (loader.hasLoaded && view.opponent === "computer" && mayNeedIt) computer.start();
      if (!view.thinking) return;
      const pacing = pause(REPLY_MILLISECONDS);
      if (!loader.hasLoaded) {
        await pacing;
        if (current.signal.aborted || (await early.reply(id, view))) return;
      }
      const due = await ask("computer_turn", id, [], current.signal);
      const done = await complete(due, current.signal, pacing);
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
  changes.addEventListener(TAKEOVER, () => update(null, true), { signal });
  update();
}
