// Small helpers for the document. Text only ever goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MS = 4000;

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg
    .appendChild(document.createElementNS(SVG, "use"))
    .setAttribute("href", `/static/icons.svg#${name}`);
  return svg;
}

/** Shows `text` in the element, or hides the element when there is none. */
export function showText(target, text) {
  target.textContent = text ?? "";
  target.hidden = !text;
}

export function checkRadio(container, name, value) {
  const radios = [...container.querySelectorAll(`input[name="${name}"]`)];
  const match = radios.find((radio) => radio.value === value);
  if (match) match.checked = true;
}

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

let toastTimer;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}
