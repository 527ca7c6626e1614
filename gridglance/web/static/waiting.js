// The files that came while another was being opened or worked on. They outlast a reload.

import { byId, counted, onPress, setUsable } from "./dom.js";
import { freshId, keepBytes, keepWork, onOtherTab, recall, recallBytes } from "./storage.js";

let queue = recall("waiting") ?? []; // { id, name }, with the `problem` of one that has no bytes
let opening = null; // the one that stays in the queue until its puzzle has been kept
let listener;
const held = new Map(); // id -> bytes, for as long as storage may not have them

const listed = () => queue.filter(({ id }) => id !== opening?.id);

function show() {
  const [first, ...others] = listed();
  const verb = others.length ? ` and ${counted(others.length, "other")} are` : " is";
  byId("waiting-name").textContent = first?.name ?? "";
  byId("waiting-others").textContent = `${verb} waiting.`;
  byId("waiting").hidden = !first;
  setUsable(byId("open-waiting"), !opening);
}

function setQueue(files) {
  queue = files;
  keepWork("waiting", queue.length ? queue : null);
  show();
}

function drop(files) {
  for (const { id } of files) {
    held.delete(id);
    keepBytes(id, null);
  }
  setQueue(queue.filter(({ id }) => !files.some((file) => file.id === id)));
}

/** `sources` are { name, bytes } or { name, problem }. They go before those that already wait. */
export async function putAside(sources) {
  if (!sources.length) return;
  const files = sources.map(({ name, problem }) => ({ id: freshId(), name, problem }));
  files.forEach(({ id }, index) => held.set(id, sources[index].bytes));
  await Promise.all(files.map(({ id }) => keepBytes(id, held.get(id))));
  setQueue([...files, ...queue]);
}

export async function openWaiting() {
  if (opening || !queue.length) return;
  const { id, name, problem } = (opening = queue[0]);
  show();
  const bytes = held.get(id) ?? (await recallBytes(id));
  if (!bytes) listener.onProblem(problem ?? `This browser no longer has ${name}.`);
  const isDealtWith = !bytes || (await listener.onSource({ name, bytes }));
  opening = null;
  drop(isDealtWith ? [{ id }] : []);
}

export function startWaiting(handlers) {
  listener = handlers;
  onPress(byId("open-waiting"), openWaiting);
  onPress(byId("drop-waiting"), () => drop(listed()));
  onOtherTab((key) => {
    if (key !== "waiting") return;
    queue = recall("waiting") ?? [];
    show();
  });
  show();
}
