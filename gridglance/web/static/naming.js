// The dialog that asks what to call a game's look.

import { byId, showText } from "./dom.js";

const dialog = byId("naming");

let onName;

dialog.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (byId("naming-done").ariaBusy) return;
  byId("naming-done").ariaBusy = "true";
  try {
    await onName(byId("look-name").value.trim());
    dialog.close();
  } catch (error) {
    showText(byId("naming-problem"), error.message);
  }
  byId("naming-done").ariaBusy = null;
});

/** The dialog stays open until `named(name)` has gone well. */
export function askForName(named) {
  onName = named;
  showText(byId("naming-problem"), "");
  dialog.showModal();
}
