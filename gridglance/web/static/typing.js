// The dialog in which a board is typed.

import { byId, fillSelect, onPress, showText } from "./dom.js";
import { familyNamed, puzzleChoices } from "./families.js";
import { getJson } from "./server.js";

const [dialog, field, menu] = ["typing", "typed", "typing-puzzle"].map(byId);
const ANY_EXAMPLE = field.placeholder;

export const typed = (text, family) => ({ name: "Typed board", text, family });

/** Puts the text back in front of the player, so that a slip costs no retyping. */
export function askToRetype(text, problem) {
  field.value = text;
  showText(byId("typing-problem"), problem);
  // Closing gives the focus back to where it was, which must then be in view.
  if (byId("type").offsetParent) byId("type").focus();
  dialog.showModal();
}

async function showExample() {
  const { value } = menu;
  const { sampler = [] } = familyNamed(value) ?? {};
  const numbers = sampler.map(({ name }, index) => `${index + 1} is ${name}`);
  byId("typing-numbers").textContent = sampler[0]?.picture ? `${numbers.join(", ")}.` : "";
  field.placeholder = value ? "" : ANY_EXAMPLE;
  const example = value && (await getJson(`examples/${value}`).catch(() => ""));
  if (example && menu.value === value) field.placeholder = example;
}

export function startTyping(onSource) {
  fillSelect(menu, [["", "Any: tell by the board"], ...puzzleChoices()]);
  menu.addEventListener("change", showExample);
  onPress(byId("type"), () => askToRetype(field.value, ""));
  dialog.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    onSource(typed(field.value, menu.value || undefined));
  });
}
