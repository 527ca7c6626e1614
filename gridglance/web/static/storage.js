// What the browser remembers between visits.

import { byId } from "./dom.js";

const PREFIX = "gridglance.";
const FILES = "files";

const unkept = new Set();

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Null forgets. Returns false where a private window or a full disk refuses. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** For the player's work: a warning stands for as long as any of it is not stored. */
export function keepWork(key, value) {
  return noted(key, remember(key, value) || value === null);
}

function noted(key, isKept) {
  unkept[isKept ? "delete" : "add"](key);
  byId("unsaved").hidden = !unkept.size;
  return isKept;
}

/** Calls `changed(key)` when another tab has remembered something. */
export function onOtherTab(changed) {
  window.addEventListener("storage", ({ key }) => changed(key?.slice(PREFIX.length)));
}

// Pictures are too large for localStorage.
function withFiles(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("gridglance");
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(FILES, mode);
      const request = use(transaction.objectStore(FILES));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => null);
}

export const recallBytes = (key) => withFiles("readonly", (files) => files.get(key));

/** Null forgets. */
export async function keepBytes(key, bytes) {
  const write = (files) => (bytes ? files.put(bytes, key) : files.delete(key));
  noted(`${FILES}.${key}`, (await withFiles("readwrite", write)) !== null || !bytes);
}

export const freshId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
