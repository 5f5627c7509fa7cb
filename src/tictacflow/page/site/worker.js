// A worker that runs Python, as the service, the computer or a pupil's bot. python.js is its other end.

import { addArchive, PYTHON_MODULE, startPython } from "./runtime.js";
import { Store } from "./store.js";
import { startWorkshop } from "./workshop.js";

export { startPython }; // For the tests and the benchmark.

const POLL_MILLISECONDS = 50;
const NOT_FOUND = 404;
const UNREADABLE = {
  status: 503,
  body: { message: "This browser’s storage failed, so the match can’t be read just now." },
};

/** @type {any} */
let pyodide;
let hasDecoders = false;
/** @type {Record<string, (...values: any[]) => string>} */
let entryPoints;
/** @type {Store} */
let store;

/** @type {Record<string, (values: any, report: (update: unknown) => void) => unknown>} */
const CALLS = {
  async start([role, isIos], report) {
    if (role === "service") store = new Store();
    pyodide = await startPython(report, { leavesSnapshot: role === "service", isIos });
    entryPoints = pyodide.pyimport(PYTHON_MODULE);
    if (role === "workshop") CALLS.workshop = await startWorkshop(pyodide);
  },

  /** A failed download leaves this worker as it was, so the answer is only whether it worked. */
  async addDecoders() {
    hasDecoders ||= !!(await addArchive(pyodide, "decoders.zip").then(() => true, console.error));
    return hasDecoders;
  },

  async answer([name, id, values]) {
    const answer = await store.update(id, (stored, wasRead) => {
      const given = JSON.parse(entryPoints[name](id, stored ?? "", ...values));
      return id && !wasRead && given.status === NOT_FOUND && !stored ? UNREADABLE : given;
    });
    return { ...answer, storageFailed: store.failed };
  },

  think: ([job, keepAliveUrl]) => entryPoints.think(job, stopCheckFor(keepAliveUrl)),
};

/**
 * Return a test of whether a job should stop: see computer.js.
 * @param {string} [keepAliveUrl]
 */
function stopCheckFor(keepAliveUrl) {
  if (!keepAliveUrl) return () => false;
  if (!exists(keepAliveUrl)) {
    // Either the job was stopped already, or this browser can read no blob at all. A new blob
    // tells which: if that can't be read either, the job must run to its end.
    const probe = URL.createObjectURL(new Blob(["go on"]));
    const stopped = exists(probe);
    URL.revokeObjectURL(probe);
    return () => stopped;
  }
  let [stopped, checked] = [false, Date.now()];
  return () => {
    if (!stopped && Date.now() - checked > POLL_MILLISECONDS) {
      stopped = !exists(keepAliveUrl);
      checked = Date.now();
    }
    return stopped;
  };
}

/** @param {string} address */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.responseText !== "";
  } catch {
    return false;
  }
}

self.onmessage = async ({ data: { number, name, values } }) => {
  try {
    const result = await CALLS[name](values, (update) => postMessage({ number, update }));
    postMessage({ number, result });
  } catch (error) {
    console.error(error);
    postMessage({ number, failed: true });
  }
};
