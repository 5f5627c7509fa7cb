// Starts Python in a worker. The first start leaves a snapshot of its memory in the browser's
// cache, with everything imported, and later starts only copy that back.

import { gunzip } from "./gunzip.js";

/** @type {{sizes: Record<string, number>, lock: object}} */
const { sizes, lock } = Reflect.get(globalThis, "BUILD");
const RUNTIME = new URL("./", import.meta.url).href; // The build bundles this into runtime/.
const VERSION = new URL("../", RUNTIME).href; // Each version has a folder, and a cache.
const SNAPSHOT = `${RUNTIME}snapshot`;
const HOME = "/home/pyodide";
const ON_DEMAND = ["decoders.zip", "workshop.zip"];
const BOOK_MILLISECONDS = 20_000;
export const PYTHON_MODULE = "tictacflow.browser.page_api";

const fetchFromHost = fetch.bind(globalThis);
Reflect.set(globalThis, "fetchBook", fetchBook);

/**
 * @param {(fraction: number) => void} onProgress How much of the download has arrived.
 * @param {{leavesSnapshot?: boolean, isIos?: boolean}} options
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(onProgress, { leavesSnapshot, isIos } = {}) {
  const cache = await openCache();
  const [{ loadPyodide }, files, snapshot] = await Promise.all([
    import(`${RUNTIME}pyodide.js`),
    downloadAll(cache, onProgress),
    cache
      ?.match(SNAPSHOT)
      .then((found) => found?.arrayBuffer())
      .catch(() => undefined),
  ]);
  const script = new Blob([files["pyodide.asm.mjs"]], { type: "text/javascript" });
  const { default: createPyodideModule } = await import(URL.createObjectURL(script));
  // Pyodide insists on fetching its files, and on a media type that not every host sends.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) =>
    new Response(files[`${url}`.slice(RUNTIME.length)], { headers });
  if (isIos) avoidTrampoline();
  const makesSnapshot = leavesSnapshot && !!cache && !snapshot;
  try {
    const pyodide = await loadPyodide({
      createPyodideModule,
      indexURL: RUNTIME,
      stdLibURL: `${RUNTIME}library.zip`,
      lockFileContents: lock,
      _loadSnapshot: snapshot,
      _makeSnapshot: makesSnapshot,
    });
    pyodide.unpackArchive(files["package.zip"], "zip", { extractDir: HOME }); // Not in a snapshot.
    if (makesSnapshot) {
      pyodide.runPython(`import ${PYTHON_MODULE}`);
      const memory = new Response(pyodide.makeMemorySnapshot());
      await cache.put(SNAPSHOT, memory).catch(() => {}); // Without room, starts are only slower.
    }
    pyodide.runPython("import random; random.seed()"); // Or each visit would get the same numbers.
    return pyodide;
  } catch (error) {
    await cache?.delete(SNAPSHOT); // If that was at fault, trying again will work.
    throw error;
  } finally {
    globalThis.fetch = fetchFromHost;
  }
}

/**
 * Add Python that most visits don't need.
 * @param {any} pyodide
 * @param {string} name
 */
export async function addArchive(pyodide, name) {
  const archive = await download(await openCache(), name, () => {});
  pyodide.unpackArchive(archive, "zip", { extractDir: HOME });
  pyodide.runPython(`import encodings, sys
encodings.__path__.append("${HOME}/encodings")
sys.path_importer_cache.clear()`);
}

/**
 * Python asks for this in the middle of a search, so it can't be awaited.
 * @returns {ArrayBuffer | undefined} The book of gomoku, unless the network fails.
 */
function fetchBook() {
  const request = new XMLHttpRequest();
  request.open("GET", `${VERSION}book.bin`, false);
  request.responseType = "arraybuffer";
  request.timeout = BOOK_MILLISECONDS;
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/**
 * Python calls its C functions through a small module that needs wasm-gc, which crashes some
 * versions of iOS (WebKit bug 293113). If that module can't be compiled, it uses JavaScript.
 */
function avoidTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const exportsTrampoline = new TextDecoder().decode(bytes).includes("trampoline_call");
      if (exportsTrampoline) throw new WebAssembly.CompileError("wasm-gc is avoided on iOS");
      return new Module(bytes);
    },
  });
}

/**
 * @param {Cache | null} cache
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
async function downloadAll(cache, onProgress) {
  const names = Object.keys(sizes).filter((name) => !ON_DEMAND.includes(name));
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => {
    arrived += bytes;
    onProgress(arrived / total);
  };
  const files = names.map(async (name) => [name, await download(cache, name, count)]);
  return Object.fromEntries(await Promise.all(files));
}

/**
 * @param {Cache | null} cache
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function download(cache, name, count) {
  const address = `${RUNTIME}${name}.bin`;
  let file = await cache?.match(address).then((found) => found?.blob());
  if (file?.size === sizes[name]) count(file.size);
  else {
    file = await read(await fetchFromHost(address), count);
    if (file.size !== sizes[name]) throw new Error(`${name} didn’t arrive whole`);
    await cache?.put(address, new Response(file)).catch(() => {});
  }
  return gunzip(file).arrayBuffer();
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
async function read(response, count) {
  const reader = response.ok ? response.body?.getReader() : null;
  const chunks = [];
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    chunks.push(part.value);
    count(part.value.length);
  }
  return new Blob(chunks);
}

/** There is no cache over plain HTTP, or where storage is blocked. */
async function openCache() {
  try {
    return await caches.open(VERSION);
  } catch {
    return null;
  }
}
