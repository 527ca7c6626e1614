// Stands in for the server: gives each request in turn to the worker that runs the reader.

import { ServerError } from "../static/server.js";
import { recall, remember } from "../static/storage.js";
import { announce } from "./bar.js";
import { FIXED_PATHS } from "./built.js";
import { asPng, isForeign } from "./decoding.js";
import { newWorker } from "./early.js";

const GRACE_MS = 2000; // for a cancelled request to end by itself; a restart takes about as long
const ADVICE = "Close other apps, or crop the picture, and try again.";
const DIED = `The reader ran out of memory or broke down, and has been restarted. ${ADVICE}`;
const PAGE_DIED = `Gridglance was closed while it worked, probably for lack of memory. ${ADVICE}`;
const CANNOT_START = "The reader could not start. It needs an up-to-date browser and free memory.";

const queue = []; // { request, settle }
let worker = null;
let isAtHand = false;
let isReady = false;
let running = null;

// Most browsers end the whole page when memory runs out, and then only this mark is left.
const markWorking = () =>
  remember("working", running && !document.hidden ? true : null, "sessionStorage");
if (recall("working", "sessionStorage"))
  announce("died", PAGE_DIED, { tone: "warn", actions: { OK: null } });
markWorking();
document.addEventListener("visibilitychange", markWorking);
window.addEventListener("pagehide", () => remember("working", null, "sessionStorage"));

function proceed() {
  if (isAtHand && !worker && queue.length) startEngine();
  if (isReady && !running && queue.length) {
    running = queue.shift();
    worker.postMessage(running.request);
  }
  markWorking();
}

function stop() {
  worker.terminate();
  worker = running = null;
  isReady = false;
}

function restart() {
  stop();
  startEngine();
  markWorking();
}

function onDeath() {
  if (isReady) {
    running?.settle({ status: 500, message: DIED });
    return restart();
  }
  // The next request tries again.
  stop();
  for (const { settle } of queue.splice(0)) settle({ status: 0, message: CANNOT_START });
}

function onMessage({ data }) {
  if (data === "died") return onDeath();
  if (data === "ready") isReady = true;
  else running.settle(data);
  running = null;
  proceed();
}

export function startEngine() {
  isAtHand = true;
  if (worker) return;
  const started = newWorker();
  worker = started.worker;
  started.first.then((message) => {
    worker.onmessage = onMessage;
    worker.onerror = onDeath;
    onMessage(message);
  });
}

// Python cannot be interrupted from here: that takes shared memory, which a static host denies.
function cancel(job) {
  if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
  else setTimeout(() => running === job && restart(), GRACE_MS);
}

function replyTo(request, signal) {
  signal?.throwIfAborted();
  return new Promise((settle, reject) => {
    const job = { request, settle };
    signal?.addEventListener("abort", () => {
      cancel(job);
      reject(signal.reason);
    });
    queue.push(job);
    proceed();
  });
}

async function fixedReply(path) {
  const response = await fetch(`page/${path}`).catch(() => null);
  if (response?.ok) return response.blob();
  throw new ServerError("That part of Gridglance is not downloaded yet. Check the connection.", 0);
}

/** As server.js sends to the server. */
export async function ask(method, path, form, { signal } = {}) {
  if (method === "GET" && FIXED_PATHS.includes(path)) return fixedReply(path);
  const given = form?.get("image");
  const png = given && (await isForeign(given)) ? await asPng(given) : undefined;
  const request = { method, path, details: form?.get("details") ?? "", file: png ?? given };
  const { status, message, body } = await replyTo(request, signal);
  if (status === 200) return body;
  if (status === 400 && png === null)
    throw new ServerError(`This browser cannot open ${given.name}. Save it as PNG or JPEG.`, status);
  throw new ServerError(message, status);
}
