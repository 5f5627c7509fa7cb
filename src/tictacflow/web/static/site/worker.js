// A worker that runs Python, as the service or as the computer: see python.js for the other end.

import { FACE, startPython } from "./runtime.js";
import { Store } from "./store.js";

const POLL_MILLISECONDS = 50;

/** @type {Record<string, (...values: any[]) => string>} */
let face;
/** @type {Store} */
let store;

/** @type {Record<string, (values: any, report: (update: unknown) => void) => unknown>} */
const CALLS = {
  async start([role], report) {
    if (role === "service") store = new Store();
    face = (await startPython(report, role === "service")).pyimport(FACE);
  },

  async answer([name, id, values]) {
    const answer = await store.update(id, (stored) =>
      JSON.parse(face[name](id, stored ?? "", ...values)),
    );
    return { ...answer, storageFailed: store.failed };
  },

  think: ([job, flag]) => face.think(job, watch(flag)),
};

/**
 * Return a test of whether a job should stop: see computer.js.
 * @param {string} flag
 */
function watch(flag) {
  if (!exists(flag)) {
    // If no blob can be read in this browser, the job must not take that for a stop.
    const probe = URL.createObjectURL(new Blob(["go on"]));
    const stopped = exists(probe);
    URL.revokeObjectURL(probe);
    return () => stopped;
  }
  let [stopped, checked] = [false, Date.now()];
  return () => {
    if (!stopped && Date.now() - checked > POLL_MILLISECONDS) {
      stopped = !exists(flag);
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
