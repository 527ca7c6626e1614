// A wait during which nothing else can be done, and which the player can cancel.

import { byId } from "./dom.js";
import { postForJson } from "./server.js";

const dialog = byId("busy");

/** The answer, or null if the player cancels. */
export async function postPatiently(doing, path, details) {
  const request = new AbortController();
  const cancel = () => dialog.open || request.abort();
  byId("busy-text").textContent = doing;
  dialog.addEventListener("close", cancel);
  window.addEventListener("popstate", () => dialog.close(), { signal: request.signal });
  dialog.showModal();
  try {
    return await postForJson(path, details, { signal: request.signal });
  } catch (error) {
    if (request.signal.aborted) return null;
    throw error;
  } finally {
    dialog.removeEventListener("close", cancel);
    dialog.close();
    request.abort();
  }
}
