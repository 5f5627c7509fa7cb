// The part of the worker that runs a pupil's code: see `tictacflow/browser/workshop.py`.

import { addArchive } from "./runtime.js";

const TICK_MILLISECONDS = 200;
const SIGINT = 2;
const FOLDER = "/tmp/workshop";
const OPEN = `
import linecache, signal, sys
from tictacflow.arena.host import NoKeyboard
from tictacflow.browser.workshop import Workshop

sys.stdin, sys.dont_write_bytecode = NoKeyboard(), True
sys.setrecursionlimit(150)  # Through a cache, Python's own limit overflows the browser's stack.

def open_workshop(path, report):
    linecache.clearcache()
    workshop = Workshop(path, report)
    signal.signal(signal.SIGINT, workshop.tick)
    return workshop

open_workshop`;

/**
 * Return the function that does the workshop's tasks.
 * @param {any} pyodide
 */
export async function startWorkshop(pyodide) {
  await addArchive(pyodide, "workshop.zip");
  pyodide.FS.mkdirTree(FOLDER);
  const openWorkshop = pyodide.runPython(OPEN);
  /** @type {{code: string, workshop: any} | undefined} */
  let current;
  let due = Infinity;
  let onReport = (/** @type {unknown} */ _update) => {};
  // Python often looks here for a signal. It expects shared memory, which a file host doesn't
  // allow, but a clock will do.
  pyodide.setInterruptBuffer({
    get 0() {
      if (Date.now() < due) return 0;
      due = Date.now() + TICK_MILLISECONDS;
      return SIGINT;
    },
    set 0(_cleared) {},
  });
  return (
    /** @type {string[]} */ [task, argument, code],
    /** @type {typeof onReport} */ report,
  ) => {
    onReport = report;
    if (code !== current?.code) {
      current?.workshop.destroy();
      pyodide.FS.writeFile(`${FOLDER}/bot.py`, code);
      const hear = (/** @type {string} */ text) => onReport(JSON.parse(text));
      current = { code, workshop: openWorkshop(`${FOLDER}/bot.py`, hear) };
    }
    due = Date.now() + TICK_MILLISECONDS;
    const shown = current.workshop.run(task, argument);
    due = Infinity;
    return JSON.parse(shown);
  };
}
