// A numbered board with one chosen cell, worked by touch, mouse or keyboard, and its keypad.

import { glyph, isEntry } from "./board.js";
import { element, icon } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const CLEARING_KEYS = ["0", ".", "Backspace", "Delete"];
const SPOKEN_MARKS = { doubtful: "unsure", suspect: "suspect", wrong: "wrong" };

const range = (count) => [...Array(count).keys()];

export class BoardView {
  chosen = null;
  #frame;
  #keypad;
  #handlers;
  #board;
  #symbols;
  #marks;
  #shape;
  #cells;

  /** `onSymbol(cell, symbol)` gets 0 for clearing; `onChoose()` follows every change of cell. */
  constructor(frame, keypad, handlers) {
    this.#frame = frame;
    this.#keypad = keypad;
    this.#handlers = handlers;
    frame.classList.add("board");
    keypad.classList.add("keypad");
    frame.addEventListener("keydown", (event) => this.handleKey(event));
  }

  /** `marks` maps a class name to the cells that carry it. */
  show(board, symbols, marks = {}) {
    this.#board = board;
    this.#symbols = symbols;
    this.#marks = marks;
    const shape = JSON.stringify([board.size, board.box, symbols]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      const focused = this.#frame.contains(document.activeElement);
      if (this.chosen >= board.cells.length) this.chosen = null;
      this.#buildCells();
      this.#buildKeypad();
      if (focused) this.#cells[this.chosen ?? 0].focus();
    }
    this.#paint();
  }

  choose(cell) {
    this.chosen = cell;
    if (!this.#board) return;
    this.#paint();
    this.#handlers.onChoose?.();
  }

  flash(cell) {
    const view = this.#cells[cell];
    view.classList.add("refused");
    view.addEventListener("animationend", () => view.classList.remove("refused"), { once: true });
  }

  handleKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const symbol = this.#symbolFor(event.key);
    if (event.key in ARROWS) this.#step(...ARROWS[event.key]);
    else if (symbol !== null) this.#put(symbol);
    else return;
    event.preventDefault();
  }

  #symbolFor(key) {
    const shortcuts = this.#symbols.map(({ label }) =>
      isNaN(label) ? label[0].toLowerCase() : label,
    );
    const named = shortcuts.indexOf(key.toLowerCase()) + 1;
    if (named) return named;
    if (CLEARING_KEYS.includes(key)) return 0;
    // Where no symbol goes by the key, digits count as themselves and A, B, ... as 10, 11, ...
    const symbol = key.length === 1 ? parseInt(key, 36) : NaN;
    return symbol <= this.#symbols.length ? symbol : null;
  }

  #put(symbol) {
    if (this.chosen === null) this.#handlers.onNoCell();
    else this.#handlers.onSymbol(this.chosen, symbol);
  }

  #step(down, right) {
    const { size } = this.#board;
    const row = (Math.floor(this.chosen / size) + down + size) % size;
    const column = ((this.chosen % size) + right + size) % size;
    this.#cells[this.chosen === null ? 0 : row * size + column].focus();
  }

  #buildCells() {
    const { size, box } = this.#board;
    const endsBox = (index, span) => box !== null && (index + 1) % span === 0 && index + 1 < size;
    this.#cells = range(size * size).map((cell) => {
      const [row, column] = [Math.floor(cell / size), cell % size];
      const view = element("div", { role: "gridcell", class: "cell" });
      view.classList.toggle("box-bottom", endsBox(row, box?.[0]));
      view.classList.toggle("box-right", endsBox(column, box?.[1]));
      view.style.setProperty("--wave", row + column);
      view.addEventListener("focus", () => this.choose(cell));
      view.addEventListener("click", () => this.choose(cell));
      return view;
    });
    const rows = range(size).map((row) =>
      element("div", { role: "row" }, ...this.#cells.slice(row * size, (row + 1) * size)),
    );
    const ruler = (kind) =>
      element(
        "div",
        { class: `ruler ${kind}`, "aria-hidden": "true" },
        ...range(size).map((index) => element("span", {}, index + 1)),
      );
    const grid = element("div", { role: "grid", class: "cells", "aria-label": "Board" }, ...rows);
    this.#frame.style.setProperty("--size", size);
    this.#frame.replaceChildren(
      element("div", { class: "board-frame" }, ruler("columns"), ruler("rows"), grid),
    );
  }

  #buildKeypad() {
    const key = (symbol, attributes, content) => {
      const button = element("button", attributes, content);
      button.addEventListener("click", () => this.#put(symbol));
      return button;
    };
    const keys = this.#symbols.map((symbol, index) => {
      const button = key(index + 1, { "aria-label": symbol.name }, glyph(symbol));
      // Messages call a nameless picture by its number.
      if (symbol.picture && !isNaN(symbol.label)) button.append(element("small", {}, symbol.label));
      return button;
    });
    keys.push(key(0, { class: "erase", "aria-label": "Clear the cell" }, icon("erase")));
    const rows = keys.length <= 7 ? 1 : keys.length <= 14 ? 2 : 3;
    this.#keypad.style.setProperty("--across", Math.ceil(keys.length / rows));
    this.#keypad.replaceChildren(...keys);
  }

  #paint() {
    const { size, cells } = this.#board;
    this.#cells.forEach((view, cell) => {
      const symbol = this.#symbols[cells[cell] - 1];
      if (view.dataset.symbol !== String(cells[cell])) {
        view.dataset.symbol = cells[cell];
        view.replaceChildren(symbol ? glyph(symbol) : "");
      }
      const words = [
        `Row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}: ${symbol?.name ?? "empty"}`,
      ];
      if (symbol) words.push(isEntry(this.#board, cell) ? "your entry" : "given");
      for (const [mark, marked] of Object.entries(this.#marks)) {
        if (view.classList.toggle(mark, marked.includes(cell)) && mark in SPOKEN_MARKS)
          words.push(SPOKEN_MARKS[mark]);
      }
      view.classList.toggle("entry", isEntry(this.#board, cell));
      view.classList.toggle("alike", cells[cell] > 0 && cells[cell] === cells[this.chosen]);
      view.setAttribute("aria-label", words.join(", "));
      view.setAttribute("aria-selected", cell === this.chosen);
      view.tabIndex = cell === (this.chosen ?? 0) ? 0 : -1;
    });
    const place = { rows: Math.floor(this.chosen / size), columns: this.chosen % size };
    for (const [kind, current] of Object.entries(place)) {
      this.#frame.querySelectorAll(`.${kind} span`).forEach((number, index) => {
        number.classList.toggle("current", this.chosen !== null && index === current);
      });
    }
  }
}
