// Small helpers for the document. Text only ever goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MS = 4000;
const DOUBLE_TAP_MS = 400;

export const byId = (id) => document.getElementById(id);
export const range = (count) => [...Array(count).keys()];
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const dialogIsOpen = () => document.querySelector("dialog[open]") !== null;

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) => shape("svg", {}, shape("use", { href: `static/icons.svg#${name}` }));

/** Shows `text` in the element, or hides the element when there is none. */
export function showText(target, text) {
  target.textContent = text ?? "";
  target.hidden = !text;
}

/** Fills a notice's heading and paragraph. A long new text is shown from its start. */
export function showNotice(notice, { tone, headline, text }) {
  const words = notice.querySelector(".words");
  const [heading, paragraph] = words.querySelectorAll("h2, p");
  notice.dataset.tone = tone;
  if (heading.textContent === (headline ?? "") && paragraph.textContent === text) return;
  showText(heading, headline);
  paragraph.textContent = text;
  words.scrollTop = 0;
}

export function checkRadio(container, value) {
  for (const radio of container.querySelectorAll("input")) radio.checked = radio.value === value;
}

/** `choices` are [value, text]. The first of `wanted` that is among them is selected. */
export function fillSelect(select, choices, ...wanted) {
  const values = choices.map(([value]) => String(value));
  if (String(values) !== String([...select.options].map(({ value }) => value)))
    select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  select.value = wanted.map(String).find((value) => values.includes(value)) ?? values[0];
}

/** Unlike `disabled`, this leaves the focus on the button. */
export function setUsable(button, usable) {
  button.ariaDisabled = usable ? null : "true";
}

export function onPress(button, action) {
  button.addEventListener("click", () => button.ariaDisabled || action());
}

/** Runs `draw`, and calls `refocus` if that took away the element that had the focus. */
export function keepingFocus(draw, refocus) {
  const focused = document.activeElement;
  draw();
  const isGone = !focused.isConnected || focused.disabled || !focused.getClientRects().length;
  if (isGone && [focused, document.body].includes(document.activeElement)) refocus();
}

/** For a button that reveals something: the second half of a double tap must not count. */
export class Breather {
  resting = false;

  constructor(onChange) {
    this.onChange = onChange;
  }

  rest() {
    this.resting = true;
    this.onChange();
    setTimeout(() => {
      this.resting = false;
      this.onChange();
    }, DOUBLE_TAP_MS);
  }
}

/** "undo" or "redo" for Z and Shift+Z, with or without Ctrl or ⌘, and for Ctrl+Y. */
export function historyKey({ key, shiftKey, ctrlKey, altKey, target }) {
  if (altKey || dialogIsOpen() || target.matches("input[type=number], select")) return null;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return ctrlKey && key.toLowerCase() === "y" ? "redo" : null;
}

let toastTimer;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}
