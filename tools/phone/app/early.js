// Starts the first worker before the page's styles and scripts have loaded.

/** `first` is what it says first, which may come before anything else listens. */
function started() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const first = new Promise((resolve) => {
    worker.onmessage = resolve;
    worker.onerror = () => resolve({ data: "died" });
  });
  return { worker, first };
}

const waiting = navigator.serviceWorker?.controller ? [started()] : [];

export const newWorker = () => waiting.pop() ?? started();
