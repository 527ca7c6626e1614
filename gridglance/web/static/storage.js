// What the browser remembers between visits. Where storage is refused, the page just forgets.

const PREFIX = "gridglance.";
const FILES = "files";

export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Null forgets. Returns false where a private window or a full disk refuses. */
export function remember(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(PREFIX + key);
    else window[storage].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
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
export const rememberBytes = (key, bytes) =>
  withFiles("readwrite", (files) => (bytes ? files.put(bytes, key) : files.delete(key)));

export const freshId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
