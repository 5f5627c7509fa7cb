// The studies that this browser keeps. They are in IndexedDB, since a library may be megabytes.

import { warnOfStorage } from "../shared/storage.js";

/** @import {Kept} from "./types.js" */

const [DATABASE, STUDIES] = ["tictacflow-studies", "studies"];
const FORMAT = 1;

/** @type {Map<string, Kept>} What the browser refused to store. It lasts as long as the tab. */
const unsaved = new Map();

/**
 * Each use opens the database afresh, since a phone may close it while the page sleeps.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(studies: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STUDIES, { keyPath: "id" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(STUDIES, mode);
        const request = work(transaction.objectStore(STUDIES));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/**
 * Store a study, unless another tab has stored it since it was `last` changed.
 * @param {Kept} study
 * @param {number} [last]
 * @returns {Promise<boolean>} False if another tab has.
 */
export async function keepStudy(study, last) {
  let isLatest = true;
  try {
    await transact("readwrite", (studies) => {
      const reading = studies.get(study.id);
      reading.onsuccess = () => {
        isLatest = !reading.result || reading.result.changed === last || unsaved.has(study.id);
        if (isLatest) studies.put(study);
      };
      return reading;
    });
    unsaved.delete(study.id);
  } catch {
    unsaved.set(study.id, study);
    warnOfStorage();
  }
  return isLatest;
}

/**
 * @param {string} id
 * @returns {Promise<Kept | undefined>}
 */
export async function findStudy(id) {
  return unsaved.get(id) ?? transact("readonly", (studies) => studies.get(id));
}

/** @returns {Promise<Kept[]>} The latest first. */
export async function allStudies() {
  /** @type {Kept[]} */
  const stored = await transact("readonly", (studies) => studies.getAll()).catch(() => []);
  const all = [...unsaved.values(), ...stored.filter(({ id }) => !unsaved.has(id))];
  return all.sort((one, other) => other.changed - one.changed);
}

/** @param {string} id */
export async function removeStudy(id) {
  if (!unsaved.delete(id)) await transact("readwrite", (studies) => studies.delete(id));
}
