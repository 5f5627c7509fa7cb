// Starts Python in a worker. The first start leaves a snapshot of its memory in the browser's
// cache, with everything imported, and later starts only copy that back.

const VERSION = new URL("../", import.meta.url).href; // Each version has a folder, and a cache.
const RUNTIME = `${VERSION}runtime/`;
const SNAPSHOT = `${RUNTIME}snapshot`;
export const PYTHON_MODULE = "tictacflow.browser.page_api";

const fetchFromHost = fetch.bind(globalThis);

/**
 * @param {(fraction: number) => void} onProgress How much of the download has arrived.
 * @param {boolean} leavesSnapshot
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(onProgress, leavesSnapshot) {
  // There is no cache over plain HTTP, or where storage is blocked.
  const cache = await openCache().catch(() => null);
  const [{ loadPyodide }, { default: createPyodideModule }, files, snapshot] = await Promise.all([
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
    download(cache, onProgress),
    cache
      ?.match(SNAPSHOT)
      .then((found) => found?.arrayBuffer())
      .catch(() => undefined),
  ]);
  // Pyodide insists on fetching its files, and on a media type that not every host sends.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) =>
    new Response(files[`${url}`.slice(RUNTIME.length)], { headers });
  const makesSnapshot = leavesSnapshot && !!cache && !snapshot;
  try {
    const pyodide = await loadPyodide({
      createPyodideModule,
      indexURL: RUNTIME,
      stdLibURL: `${RUNTIME}library.zip`,
      lockFileContents: await files["pyodide-lock.json"].text(),
      _loadSnapshot: snapshot,
      _makeSnapshot: makesSnapshot,
    });
    // A snapshot holds no files.
    const extractDir = "/home/pyodide";
    pyodide.unpackArchive(await files["package.zip"].arrayBuffer(), "zip", { extractDir });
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
 * @param {Cache | null} cache
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Record<string, Blob>>}
 */
async function download(cache, onProgress) {
  /** @type {Record<string, number>} */
  const sizes = await (await fetchFromHost(`${RUNTIME}sizes.json`)).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => {
    arrived += bytes;
    onProgress(arrived / total);
  };
  const files = Object.entries(sizes).map(async ([name, size]) => {
    const cached = await cache?.match(RUNTIME + name).then((found) => found?.blob());
    if (cached?.size === size) {
      count(size);
      return [name, cached];
    }
    const file = await read(await fetchFromHost(RUNTIME + name), count);
    if (file.size !== size) throw new Error(`${name} didn’t arrive whole`);
    await cache?.put(RUNTIME + name, new Response(file)).catch(() => {});
    return [name, file];
  });
  return Object.fromEntries(await Promise.all(files));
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

/** It is async so that a missing `caches` becomes a rejection, which the caller catches. */
async function openCache() {
  return caches.open(VERSION);
}
