// Every way in for a puzzle: drop, paste, pick, camera, typing, the samples and a watched folder.
// Each ends as a source, { name, bytes } or { name, text }.

import { byId, dialogIsOpen, element, onPress } from "./dom.js";
import { setup } from "./families.js";
import { getFile } from "./server.js";
import { startTyping, typed } from "./typing.js";
import { putAside, startWaiting } from "./waiting.js";
import { watchFolder } from "./watching.js";

const MEGABYTE = 2 ** 20;

let listener; // { onSource, onProblem, isBusy }

/** A source, or else { name, problem }. */
async function sourceOf(file) {
  const { name, size } = file;
  const limit = `${Math.round(setup.file_limit / MEGABYTE)} MB`;
  if (size > setup.file_limit)
    return { name, problem: `${name} is larger than the limit of ${limit}.` };
  // Every correction sends the file again, and by then the one on disk may have changed or gone.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes) return { name, bytes };
  return { name, problem: `${name} could not be opened. Choose a picture, not a folder.` };
}

async function takeFiles(files) {
  const [first, ...others] = await Promise.all([...files].map(sourceOf));
  if (first.bytes) listener.onSource(first);
  else listener.onProblem(first.problem);
  await putAside(others);
}

/** A touch screen has no Ctrl+V. */
async function takeClipboard() {
  const [item] = await navigator.clipboard.read();
  const type = item.types.find((one) => one.startsWith("image/")) ?? "text/plain";
  const blob = await item.getType(type);
  if (type === "text/plain") listener.onSource(typed(await blob.text()));
  else takeFiles([new File([blob], type.replace("/", "."))]);
}

function listenForFiles() {
  for (const [button, input] of Object.entries({ pick: "picker", shoot: "camera" })) {
    onPress(byId(button), () => byId(input).click());
    byId(input).addEventListener("change", async ({ target }) => {
      if (target.files.length) await takeFiles(target.files);
      target.value = "";
    });
  }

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

function listenForPastes() {
  byId("paste").hidden = !navigator.clipboard?.read;
  onPress(byId("paste"), () =>
    takeClipboard().catch(() => listener.onProblem("No picture or board could be pasted.")),
  );
  document.addEventListener("paste", ({ clipboardData, target }) => {
    if (dialogIsOpen() || target.matches?.("input[type=number]")) return;
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length) takeFiles(clipboardData.files);
    else if (text.trim()) listener.onSource(typed(text));
  });
  if (/Mac|iPhone|iPad/.test(navigator.userAgent)) byId("paste-keys").textContent = "⌘V";
}

function sampleItem({ name, title }) {
  const thumbnail = element("img", { src: `page/thumbnails/${name}`, alt: "" });
  const button = element("button", {}, thumbnail, element("span", {}, title));
  onPress(button, () =>
    getFile(`samples/${name}`).then(
      (blob) => takeFiles([new File([blob], name)]),
      (error) => listener.onProblem(error.message),
    ),
  );
  return element("li", {}, button);
}

export function listenForPuzzles(handlers) {
  listener = handlers;
  listenForFiles();
  listenForPastes();
  startTyping(handlers.onSource);
  startWaiting(handlers);
  byId("samples")
    .querySelector("ul")
    .replaceChildren(...setup.samples.map(sampleItem));
  byId("samples").hidden = !setup.samples.length;
  if (setup.watching) watchFolder(handlers.isBusy);
}
