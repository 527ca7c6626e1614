// Every way in for a puzzle: drop, paste, pick, camera, typing, the samples and a watched folder.
// Each ends as a source, { name, bytes } or { name, text }.

import { byId, counted, dialogIsOpen, element, onPress, showText } from "./dom.js";
import { setup } from "./families.js";
import { getFile, getJson } from "./server.js";
import { recall, remember } from "./storage.js";

const MEGABYTE = 2 ** 20;
const WATCH_MS = 1000;

const typed = (text) => ({ name: "Typed board", text });

let listener; // { onSource, onProblem, isBusy }
let waiting = []; // files that came while another was being opened or worked on
let lastArrival = recall("arrival", "sessionStorage");

/** Puts the text back in front of the player, so that a slip costs no retyping. */
export function askToRetype(text, problem) {
  byId("typed").value = text;
  showText(byId("typing-problem"), problem);
  // Closing gives the focus back to where it was, which must then be in view.
  if (byId("type").offsetParent) byId("type").focus();
  byId("typing").showModal();
}

function setWaiting(files) {
  waiting = files;
  const others = files.length > 1 ? ` and ${counted(files.length - 1, "other")} are` : " is";
  byId("waiting-names").textContent = files.length ? `${files[0].name}${others} waiting.` : "";
  byId("waiting").hidden = !files.length;
}

async function takeFiles([file, ...others]) {
  setWaiting([...others, ...waiting]);
  const { onSource, onProblem } = listener;
  const limit = `${Math.round(setup.file_limit / MEGABYTE)} MB`;
  if (file.size > setup.file_limit)
    return onProblem(`${file.name} is larger than the limit of ${limit}.`);
  // Every correction sends the file again, and by then the one on disk may have changed or gone.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes) onSource({ name: file.name, bytes });
  else onProblem(`${file.name} could not be opened. Choose a picture, not a folder.`);
}

function listenForFiles() {
  for (const [button, input] of Object.entries({ pick: "picker", shoot: "camera" })) {
    onPress(byId(button), () => byId(input).click());
    byId(input).addEventListener("change", async ({ target }) => {
      if (target.files.length) await takeFiles(target.files);
      target.value = "";
    });
  }
  onPress(byId("open-waiting"), () => takeFiles([waiting.shift()]));
  onPress(byId("drop-waiting"), () => setWaiting([]));

  const veil = byId("drop-veil");
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = false;
  });
  document.addEventListener("dragleave", (event) => (veil.hidden ||= event.relatedTarget === null));
  document.addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    document.querySelector("dialog[open]")?.close();
    takeFiles(event.dataTransfer.files);
  });
}

function listenForText() {
  const numbered = setup.families.filter(({ sampler }) => sampler[0].picture);
  byId("typing-numbers").textContent = numbered
    .map(({ title, sampler }) => `${title}: ${sampler.map((s, n) => `${n + 1} ${s.name}`).join(", ")}.`)
    .join(" ");
  onPress(byId("type"), () => askToRetype(byId("typed").value, ""));
  byId("typing")
    .querySelector("form")
    .addEventListener("submit", (event) => {
      event.preventDefault();
      byId("typing").close();
      listener.onSource(typed(byId("typed").value));
    });
  document.addEventListener("paste", ({ clipboardData, target }) => {
    if (dialogIsOpen() || target.matches?.("input[type=number]")) return;
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length) takeFiles(clipboardData.files);
    else if (text.trim()) listener.onSource(typed(text));
  });
  if (/Mac|iPhone|iPad/.test(navigator.userAgent)) byId("paste-keys").textContent = "⌘V";
}

function sampleItem({ name, title }) {
  const thumbnail = element("img", { src: `/page/samples/${name}/thumbnail`, alt: "" });
  const button = element("button", {}, thumbnail, element("span", {}, title));
  onPress(button, () =>
    getFile(`samples/${name}`).then(
      (blob) => takeFiles([new File([blob], name)]),
      (error) => listener.onProblem(error.message),
    ),
  );
  return element("li", {}, button);
}

async function takeNewest() {
  const newest = document.hidden ? null : await getJson("newest");
  if (!newest || newest.id === lastArrival) return;
  const file = new File([await getFile(`newest/file/${newest.id}`)], newest.name);
  lastArrival = newest.id;
  remember("arrival", lastArrival, "sessionStorage");
  if (listener.isBusy()) setWaiting([file, ...waiting]);
  else takeFiles([file]);
}

// A server that has stopped may start again, so a failure is no reason to give up.
const watch = () =>
  takeNewest()
    .catch(() => {})
    .then(() => setTimeout(watch, WATCH_MS));

export function listenForPuzzles(handlers) {
  listener = handlers;
  listenForFiles();
  listenForText();
  byId("samples")
    .querySelector("ul")
    .replaceChildren(...setup.samples.map(sampleItem));
  byId("samples").hidden = !setup.samples.length;
  if (setup.watching) watch();
}
