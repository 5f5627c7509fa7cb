// A worker that runs Python, as the service or as the computer: see python.js for the other end.

import { PYTHON_MODULE, startPython } from "./runtime.js";
import { Store } from "./store.js";

const POLL_MILLISECONDS = 50;

/** @type {Record<string, (...values: any[]) => string>} */
let entryPoints;
/** @type {Store} */
let store;

/** @type {Record<string, (values: any, report: (update: unknown) => void) => unknown>} */
const CALLS = {
  async start([role], report) {
    if (role === "service") store = new Store();
    entryPoints = (await startPython(report, role === "service")).pyimport(PYTHON_MODULE);
  },

  async answer([name, id, values]) {
    const answer = await store.update(id, (stored) =>
      JSON.parse(entryPoints[name](id, stored ?? "", ...values)),
    );
    return { ...answer, storageFailed: store.failed };
  },

  think: ([job, keepAliveUrl]) => entryPoints.think(job, stopCheckFor(keepAliveUrl)),
};

/**
 * Return a test of whether a job should stop: see computer.js.
 * @param {string} keepAliveUrl
 */
function stopCheckFor(keepAliveUrl) {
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
