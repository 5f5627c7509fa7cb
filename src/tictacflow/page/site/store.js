// The matches that this browser keeps. Each change is read, made and written in one transaction,
// which the browser runs one at a time for all tabs, so no tab can undo another's move.

const DATABASE = "tictacflow";
const FORMAT = 1;
const MATCHES = "matches";
const TRIES = 3;

/**
 * @typedef {{id: string, text: string}} Saved
 * @typedef {{saved?: Saved | null}} Result
 */

export class Store {
  /** Whether a match has had to be kept in memory, because storage is blocked or full. */
  failed = false;
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  /** @type {Promise<IDBDatabase | null> | null} */
  #database = null;

  /**
   * Run `work` on the stored text of a match, and keep what it saves.
   * @template {Result} T
   * @param {string} id Empty if the work needs no match.
   * @param {(stored: string | undefined, wasRead: boolean) => T} work
   * @returns {Promise<T>}
   */
  async update(id, work) {
    /** @type {T | undefined} */
    let result;
    let hasRun = false;
    const run = (/** @type {string | undefined} */ stored, wasRead = true) => {
      if (result) return result; // Only its writing is being tried again.
      hasRun = true;
      result = work(this.#unsaved.get(id) ?? stored, wasRead);
      // Held until it is safely written, so that a failed write loses nothing.
      if (result.saved) this.#unsaved.set(result.saved.id, result.saved.text);
      return result;
    };
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        this.#database ??= openDatabase().catch(() => null);
        const done = await transact(await this.#database, id, run);
        const { saved } = done;
        if (saved && this.#unsaved.get(saved.id) === saved.text) this.#unsaved.delete(saved.id);
        return done;
      } catch (error) {
        if (hasRun && !result) throw error; // The work itself failed, and not the storage.
        // A phone may drop the connection while the page sleeps, and only a new one will work.
        this.#database?.then((database) => database?.close());
        this.#database = null;
      }
    }
    const done = run(undefined, false);
    this.failed ||= !!done.saved;
    return done;
  }
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(MATCHES);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/**
 * @template {Result} T
 * @param {IDBDatabase | null} database
 * @param {string} id
 * @param {(stored: string | undefined) => T} work
 * @returns {Promise<T>}
 */
function transact(database, id, work) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("storage is blocked");
    const transaction = database.transaction(MATCHES, "readwrite");
    const matches = transaction.objectStore(MATCHES);
    const reading = matches.get(id);
    transaction.onabort = () => reject(transaction.error);
    reading.onsuccess = () => {
      try {
        const result = work(reading.result);
        if (result.saved) matches.put(result.saved.text, result.saved.id);
        transaction.oncomplete = () => resolve(result);
      } catch (error) {
        reject(error);
      }
    };
  });
}
