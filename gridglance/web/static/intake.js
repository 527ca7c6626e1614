// Every way in for a puzzle: drop, paste, pick, camera, typing and the samples.
// Each ends as a source, { name, file } or { name, text }.

import { byId, element, showText } from "./dom.js";
import { getFile, getJson } from "./server.js";

const MEGABYTE = 2 ** 20;

const typed = (text) => ({ name: "Typed board", text });
const dialogIsOpen = () => document.querySelector("dialog[open]") !== null;

/** Puts the text back in front of the player, so that a slip costs no retyping. */
export function askToRetype(text, problem) {
  byId("typed").value = text;
  showText(byId("typing-problem"), problem);
  byId("typing").showModal();
}

export function listenForPuzzles({ onSource, onProblem }) {
  let fileLimit = Infinity;

  async function takeFile(file) {
    if (file.size > fileLimit) {
      onProblem(`${file.name} is larger than the limit of ${Math.round(fileLimit / MEGABYTE)} MB.`);
      return;
    }
    // Every correction sends the file again, and by then the one on disk may have changed or gone.
    const bytes = await file.arrayBuffer().catch(() => null);
    if (bytes) onSource({ name: file.name, file: new File([bytes], file.name) });
    else onProblem(`${file.name} could not be opened. Choose one picture, not a folder.`);
  }

  for (const [button, input] of [
    ["pick", "picker"],
    ["shoot", "camera"],
  ]) {
    byId(button).addEventListener("click", () => byId(input).click());
    byId(input).addEventListener("change", async ({ target }) => {
      if (target.files.length) await takeFile(target.files[0]);
      target.value = "";
    });
  }

  byId("type").addEventListener("click", () => askToRetype(byId("typed").value, ""));
  byId("typing")
    .querySelector("form")
    .addEventListener("submit", () => onSource(typed(byId("typed").value)));

  document.addEventListener("paste", ({ clipboardData }) => {
    if (dialogIsOpen()) return;
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length) takeFile(clipboardData.files[0]);
    else if (text.trim()) onSource(typed(text));
  });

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
    takeFile(event.dataTransfer.files[0]);
  });

  function sampleButton({ name, title }) {
    const thumbnail = element("img", { src: `/page/samples/${name}/thumbnail`, alt: "" });
    const button = element("button", {}, thumbnail, element("span", {}, title));
    button.addEventListener("click", () =>
      getFile(`samples/${name}`).then(
        (blob) => takeFile(new File([blob], name)),
        (error) => onProblem(error.message),
      ),
    );
    return element("li", {}, button);
  }

  getJson("setup").then(
    (setup) => {
      fileLimit = setup.file_limit;
      byId("samples")
        .querySelector("ul")
        .replaceChildren(...setup.samples.map(sampleButton));
      byId("samples").hidden = setup.samples.length === 0;
    },
    (error) => onProblem(error.message),
  );

  if (/Mac|iPhone|iPad/.test(navigator.userAgent)) byId("paste-keys").textContent = "⌘V";
}
