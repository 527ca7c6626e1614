// Putting a symbol in a cell: the keys on the screen, and those of a keyboard.

import { glyph } from "./board.js";
import { element, icon, onPress, setUsable } from "./dom.js";

export const ERASE = 0;
export const CROSS = -1;

const CLEARING_KEYS = ["0", ".", "Backspace", "Delete"];
const SECOND_DIGIT_MS = 1000;
const MOST_IN_A_ROW = 6;

/** A key is { name, content, press }, and may have `pressed`, `usable` and `tint`. */
export function showKeys(pad, keys) {
  pad.classList.add("keypad");
  const rows = Math.min(Math.ceil(keys.length / MOST_IN_A_ROW), keys.length > 18 ? 3 : 2);
  pad.style.setProperty("--across", Math.ceil(keys.length / rows));
  // The buttons stay, so that the focus and a finger on its way down stay with them.
  while (pad.children.length > keys.length) pad.lastChild.remove();
  while (pad.children.length < keys.length) {
    const button = pad.appendChild(element("button"));
    onPress(button, () => button.press());
  }
  keys.forEach(({ name, content, press, pressed, usable = true, tint }, index) => {
    const button = pad.children[index];
    const fresh = element("span", {}, ...content);
    if (!fresh.isEqualNode(button.firstChild)) button.replaceChildren(fresh);
    Object.assign(button, { press, ariaLabel: name, ariaPressed: pressed ?? null });
    button.style.backgroundColor = tint ?? "";
    setUsable(button, usable);
  });
}

export const worded = (name, press, more) => ({
  name,
  content: [element("b", {}, name)],
  press,
  ...more,
});

/** `put` gets a symbol, ERASE or CROSS. `noted` are the symbols to show as pressed, if any can be. */
export function symbolKeys(symbols, put, { crosses = false, noted = null }) {
  const key = (value, name, ...content) => ({ name, content, press: () => put(value) });
  return [
    ...symbols.map((symbol, index) => {
      // Messages call a picture by its name, or else by its number.
      const kind = isNaN(symbol.label) ? "name" : "number";
      const label = symbol.picture ? element("small", { class: kind }, symbol.label) : "";
      const pressed = noted?.includes(index + 1);
      return { ...key(index + 1, symbol.name, glyph(symbol), label), pressed };
    }),
    ...(crosses ? [key(CROSS, "Cross out", icon("close"))] : []),
    key(ERASE, "Clear the cell", icon("erase")),
  ];
}

/** Turns key presses into symbols. On a large board, 1 waits a moment for a second digit. */
export class Typist {
  #view;
  #put;
  #begun = null; // { cell, number, timer }

  constructor(view, put) {
    this.#view = view;
    this.#put = put;
  }

  finish() {
    const begun = this.#take();
    if (begun) this.#put(begun.number, begun.cell);
  }

  handleKey(event, symbols, crosses) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const longer = this.#begun && /^\d$/.test(key) && this.#begun.number * 10 + Number(key);
    if (longer && longer <= symbols.length) {
      event.preventDefault();
      return this.#put(longer, this.#take().cell);
    }
    this.finish();
    const symbol = crosses && key === "x" ? CROSS : symbolFor(key, symbols);
    if (symbol === null) return;
    event.preventDefault();
    const cell = this.#view.chosen;
    const mayGoOn = symbol > 0 && key === String(symbol) && symbol * 10 <= symbols.length;
    if (!mayGoOn || cell === null) return this.#put(symbol, cell);
    this.#begun = { cell, number: symbol, timer: setTimeout(() => this.finish(), SECOND_DIGIT_MS) };
    this.#view.showTyped(cell, key);
  }

  #take() {
    const begun = this.#begun;
    this.#begun = null;
    if (begun) {
      clearTimeout(begun.timer);
      this.#view.showTyped(begun.cell, "");
    }
    return begun;
  }
}

function symbolFor(key, symbols) {
  const shortcuts = symbols.map(({ label }) => (isNaN(label) ? label[0].toLowerCase() : label));
  const named = shortcuts.indexOf(key) + 1;
  if (named) return named;
  if (CLEARING_KEYS.includes(key)) return ERASE;
  // Where no symbol goes by the key, digits count as themselves and A, B, ... as 10, 11, ...
  const symbol = key.length === 1 ? parseInt(key, 36) : NaN;
  return symbol <= symbols.length ? symbol : null;
}
