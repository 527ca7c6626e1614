// The first download and the updates, as the player sees them.

import { element } from "../static/dom.js";
import { announce, withdraw } from "./bar.js";

export const HOME = new URL("..", import.meta.url).href;

const DOWNLOADING = "Downloading the reader, once. After this it works offline.";
const BROKEN = "The download stopped. Check the connection and the free space; it will carry on.";
const ONLINE_ONLY = "This browser cannot keep Gridglance here, so it needs the network to start.";
const NOT_ALONE = "To update, first close Gridglance’s other windows.";

const workers = navigator.serviceWorker;
const register = () => workers.register(`${HOME}service-worker.js`);

/** Whether the service worker could do it. */
function order(worker, what) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(what, [port2]);
  });
}

const reaches = (worker, state) =>
  new Promise((resolve) => {
    const look = () => {
      if (worker.state === state) resolve(true);
      if (worker.state === "redundant") resolve(false);
    };
    worker.addEventListener("statechange", look);
    look();
  });

async function withProgress(work) {
  const channel = new BroadcastChannel(`gridglance progress ${HOME}`);
  const meter = element("progress", { "aria-label": "Download" });
  channel.onmessage = ({ data }) => {
    if (!meter.isConnected) announce("download", DOWNLOADING).append(meter);
    meter.value = data;
  };
  try {
    return await work();
  } finally {
    channel.close();
    withdraw("download");
  }
}

async function isKeptWhole(registration) {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  return Boolean(worker) && (await reaches(worker, "activated")) && order(worker, "keep");
}

const chanceToRetry = () =>
  new Promise((retry) => {
    announce("download", BROKEN, { tone: "warn", actions: { "Try again": retry } });
    window.addEventListener("online", retry, { once: true });
  }).then(() => withdraw("download"));

function offerUpdate(worker, text = "A new version is ready.") {
  const update = async () => {
    if (!(await order(worker, "update"))) offerUpdate(worker, NOT_ALONE);
    else if (await reaches(worker, "activated")) location.reload();
  };
  announce("update", text, { canWait: true, actions: { Update: update } });
}

function watchForUpdates(registration) {
  const offer = async (worker) => {
    if (worker && (await reaches(worker, "installed"))) offerUpdate(worker);
  };
  offer(registration.waiting ?? registration.installing);
  registration.addEventListener("updatefound", () => offer(registration.installing));
  // An app on the home screen is seldom loaded afresh, which is when browsers look.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

export async function keepOffline({ onEngineAtHand, onReady }) {
  if (workers?.controller) onEngineAtHand();
  let registration;
  try {
    registration = (workers.controller && (await workers.getRegistration())) || (await register());
  } catch {
    announce("download", ONLINE_ONLY, { canWait: true, actions: { OK: null } });
    return onEngineAtHand();
  }
  if (registration.active) watchForUpdates(registration);
  const isFirstVisit = !registration.active;
  while (!(await withProgress(() => isKeptWhole(registration)))) {
    await chanceToRetry();
    registration = await register().catch(() => registration);
  }
  if (isFirstVisit) watchForUpdates(registration);
  onEngineAtHand();
  document.documentElement.dataset.offline = "ready";
  navigator.storage?.persist?.();
  onReady();
}
