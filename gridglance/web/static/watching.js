// The screenshots of a watched folder. All tabs share one mark of how many have been taken.

import { byId, showText, toast } from "./dom.js";
import { getFile, getJson } from "./server.js";
import { recall, remember } from "./storage.js";
import { openWaiting, putAside } from "./waiting.js";

const POLL_MS = 1000;
const BURST_MS = 5000; // a screenshot that follows another this closely came together with it
const NO_SERVER = "Gridglance is not answering, so no folder is being watched.";

let mark = null; // as stored, for where storage is refused
let isFirstLook = true;
let lastArrival = -Infinity;

function say(text, isWatching) {
  const hasEnded = !isWatching && byId("watching").dataset.live === "true";
  byId("watching").dataset.live = isWatching;
  showText(byId("watching"), text);
  if (hasEnded) toast(text);
}

const takenOf = (run) =>
  Math.max(...[mark, recall("arrivals")].map((one) => (one?.run === run ? one.taken : 0)));

async function fetched(run, number, name) {
  try {
    return [{ name, bytes: await (await getFile(`arrivals/${run}/${number}`)).arrayBuffer() }];
  } catch (error) {
    if (error.status !== 404) throw error;
    return []; // It has been deleted since.
  }
}

async function takeArrivals(isBusy) {
  const watch = await getJson("arrivals");
  if (!watch) return say("No folder is being watched any more.", false);
  const { run, folder, ended, names } = watch;
  say(ended ?? `New screenshots in ${folder} show up here.`, !ended);
  const [from, sources] = [takenOf(run), []];
  for (let number = from; number < names.length; number++)
    sources.push(...(await fetched(run, number, names[number])));
  // What came before this tab was opened is offered, and does not take the tab over.
  const mayOpen = !isFirstLook && !isBusy() && performance.now() - lastArrival > BURST_MS;
  isFirstLook = false;
  if (from === names.length || from !== takenOf(run)) return;
  lastArrival = performance.now();
  mark = { run, taken: names.length };
  await putAside(sources);
  remember("arrivals", mark);
  if (mayOpen && sources.length) openWaiting();
}

/** A server that has stopped may start again, so a failure is no reason to give up. */
export async function watchFolder(isBusy) {
  // The server keeps the list, so a hidden tab misses nothing, and leaves it to one in view.
  if (!document.hidden) await takeArrivals(isBusy).catch(() => say(NO_SERVER, false));
  setTimeout(() => watchFolder(isBusy), POLL_MS);
}
