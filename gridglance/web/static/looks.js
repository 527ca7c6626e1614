// The remembered games: their list, and their files in and out.

import { byId, element, icon, showText } from "./dom.js";
import { saveFile } from "./handing-out.js";
import { getJson, postForFile, postForJson } from "./server.js";

const HELP =
  "After you correct a board, “Remember this game” keeps its look here. " +
  "Export one to use it on another phone or computer.";

const list = element("ul");
const state = element("p", { class: "aside", role: "status" });
const problem = element("p", { class: "notice", "data-tone": "bad", role: "alert", hidden: "" });
const picker = element("input", { id: "look-picker", type: "file", multiple: "", hidden: "" });

function button(attributes, content, act) {
  const made = element("button", { type: "button", ...attributes }, content);
  made.addEventListener("click", act);
  return made;
}

/** Does `change`, which may fail, and lists the looks as they then are. */
async function showAfter(change) {
  const complain = (error) => showText(problem, error.message);
  showText(problem, "");
  await change().catch(complain);
  await getJson("looks").then((names) => {
    list.replaceChildren(...names.map(lookItem));
    showText(state, names.length ? "" : "None yet.");
  }, complain);
}

function lookItem(name) {
  const save = async () => saveFile(await postForFile("looks/export", { name }), `${name}.json`);
  const forget = async () => confirm(`Forget ${name}?`) && postForJson("looks/forget", { name });
  return element(
    "li",
    {},
    element("span", {}, name),
    button({ class: "quiet", "aria-label": `Export ${name}` }, "Export", () => showAfter(save)),
    button({ class: "quiet icon", "aria-label": `Forget ${name}` }, icon("close"), () =>
      showAfter(forget),
    ),
  );
}

async function importLook(file) {
  const name = file.name.replace(/\.json$/i, "");
  const { taken } = await postForJson("looks/import", { name }, { file });
  if (taken && confirm(`${taken} Replace it?`))
    await postForJson("looks/import", { name, replace: true }, { file });
}

async function importPicked() {
  const faults = [];
  for (const file of picker.files) await importLook(file).catch((e) => faults.push(e.message));
  picker.value = "";
  if (faults.length) throw new Error(faults.join(" "));
}

export function startLooks() {
  const buttons = element(
    "div",
    { class: "buttons" },
    button({}, "Import", () => picker.click()),
    button({ class: "primary" }, "Done", () => dialog.close()),
  );
  const heading = element("h2", { id: "looks-title" }, "Remembered games");
  const help = element("p", { class: "aside" }, HELP);
  const form = element("form", { method: "dialog" }, heading, help, list, state, problem, buttons);
  const dialog = element("dialog", { id: "looks", "aria-labelledby": heading.id }, form, picker);
  document.body.append(dialog);
  picker.addEventListener("change", () => showAfter(importPicked));
  byId("start-links").append(
    button({ class: "quiet" }, "Remembered games", () => {
      showText(state, "One moment…");
      dialog.showModal();
      showAfter(async () => {});
    }),
  );
}
