// A numbered board with one chosen cell, worked by touch, mouse or arrow keys.

import { DIRECTIONS, cageOf, glyph, isCrossed, isEntry, neighbour, notesAt } from "./board.js";
import { cageLabel, cellAt, placeOf, regionLetter, regionsOf, signBetween } from "./board.js";
import { wallBetween } from "./board.js";
import { boardLines } from "./board-lines.js";
import { element, icon, range, shape } from "./dom.js";
import { familyOf, setup } from "./families.js";
import { gestureOf } from "./gestures.js";
import { followDrags, pathOf } from "./tracing.js";

const SPOKEN_MARKS = {
  doubtful: "unsure",
  suspect: "suspect",
  lost: "note missing",
  wrong: "wrong",
  undecided: "not decided",
  uneven: "uneven",
};
const SPOKEN_SIGNS = { "=": "same as", x: "unlike", "<": "less than", ">": "more than" };
const CANDIDATE_KINDS = ["candidates", "supposes", "removes", "places"]; // the later wins

export const tintOf = (region, tints) =>
  tints?.[region - 1] ?? setup.tints[(region - 1) % setup.tints.length];

export class BoardView {
  chosen = null;
  #frame;
  #handlers;
  #scene;
  #cells = [];
  #lines;

  /**
   * `onChoose()` follows every change of cell, `onTap(cell)` a tap, Space or Enter, and
   * `onTrace(cell, isDrag)` a press and each cell that it is dragged to.
   */
  constructor(frame, handlers = {}) {
    this.#frame = frame;
    this.#handlers = handlers;
    frame.classList.add("board");
    frame.addEventListener("keydown", (event) => {
      if (![" ", "Enter"].includes(event.key)) return this.handleArrow(event);
      event.preventDefault();
      handlers.onTap?.(this.chosen, { byKey: true });
    });
  }

  /**
   * `scene` has `board` and `symbols`, and may have `tints` for the regions, `marks` (a class name
   * -> its cells), a hint's `step`, `lettered` to name each cell's region, and `traces` to
   * follow drags.
   */
  show(scene) {
    this.#scene = { marks: {}, ...scene, step: scene.step ?? {} };
    if (scene.board.cells.length !== this.#cells.length) this.#build();
    this.#frame.dataset.gesture = familyOf(scene.board).gesture;
    this.#frame.classList.toggle("tracing", Boolean(scene.traces));
    this.#frame.classList.toggle("caged", Boolean(scene.board.cages?.length));
    this.#frame.style.setProperty("--across", this.#across);
    this.#lines.replaceChildren(...boardLines(scene.board, this.#scene.step, this.#across));
    this.#paint();
  }

  choose(cell) {
    this.chosen = cell;
    this.#paint();
    this.#handlers.onChoose?.();
  }

  focus() {
    this.#cells[this.chosen ?? 0]?.focus({ preventScroll: true });
  }

  elementOf(cell) {
    return this.#cells[cell];
  }

  flash(cell) {
    const view = this.#cells[cell];
    view.classList.add("refused");
    view.addEventListener("animationend", () => view.classList.remove("refused"), { once: true });
  }

  /** Shows the first digit of a number that is still being typed; "" takes it away. */
  showTyped(cell, text) {
    this.#cells[cell].dataset.typed = text;
  }

  handleArrow(event) {
    const way = DIRECTIONS[event.key.replace("Arrow", "")];
    if (!way || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { board } = this.#scene;
    const [row, column] = placeOf(board, this.chosen).map(
      (line, axis) => (line - 1 + way[axis] + board.size) % board.size,
    );
    this.#cells[this.chosen === null ? 0 : row * board.size + column].focus();
  }

  get #across() {
    return Math.ceil(Math.sqrt(this.#scene.symbols.length));
  }

  #build() {
    const { size } = this.#scene.board;
    this.chosen = null;
    this.#cells = range(size * size).map((cell) => {
      const view = element("div", { role: "gridcell", class: "cell" });
      view.style.setProperty("--wave", Math.floor(cell / size) + (cell % size));
      view.addEventListener("focus", () => this.choose(cell));
      view.addEventListener("click", () => {
        this.choose(cell);
        this.#handlers.onTap?.(cell, { byKey: false });
      });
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
    const viewBox = `0 0 ${size} ${size}`;
    this.#lines = shape("svg", { class: "lines", viewBox, "aria-hidden": "true" });
    const grid = element("div", { role: "grid", class: "cells", "aria-label": "Board" }, ...rows);
    followDrags(grid, size, () => this.#scene.traces, this.#handlers.onTrace);
    this.#frame.style.setProperty("--size", size);
    this.#frame.replaceChildren(
      element("div", { class: "board-frame" }, ruler("columns"), ruler("rows"), grid, this.#lines),
    );
  }

  #paint() {
    const { board, marks, tints, lettered } = this.#scene;
    const regions = regionsOf(board);
    // Where regions stand in for boxes, their walls say enough.
    const tinted = lettered || (board.regions && !familyOf(board).takes.includes("box"));
    this.#frame.classList.toggle("tinted", Boolean(tinted));
    this.#cells.forEach((view, cell) => {
      this.#fill(view, cell);
      const held = board.cells[cell];
      const kinds = Object.keys(marks).filter((mark) => marks[mark].includes(cell));
      if (view.matches(".refused")) kinds.push("refused");
      if (isEntry(board, cell)) kinds.push("entry");
      if (held && held === board.cells[this.chosen]) kinds.push("alike");
      view.className = ["cell", ...kinds].join(" ");
      view.style.backgroundColor = tinted ? tintOf(regions[cell], tints) : "";
      view.dataset.region = lettered ? regionLetter(regions[cell]) : "";
      view.ariaLabel = [...this.#spoken(cell), ...kinds.map((kind) => SPOKEN_MARKS[kind])]
        .filter(Boolean)
        .join(", ");
      view.ariaSelected = cell === this.chosen;
      view.tabIndex = cell === (this.chosen ?? 0) ? 0 : -1;
    });
    ["rows", "columns"].forEach((kind, axis) => {
      const current = this.chosen === null ? 0 : placeOf(board, this.chosen)[axis];
      this.#frame.querySelectorAll(`.${kind} span`).forEach((number, index) => {
        number.classList.toggle("current", index + 1 === current);
      });
    });
  }

  #fill(view, cell) {
    const { board, symbols, step } = this.#scene;
    const symbol = symbols[board.cells[cell] - 1];
    const notes = Object.fromEntries(notesAt(board, cell).map((value) => [value, "noted"]));
    if (gestureOf(board).traces) {
      view.shown = null;
      return view.replaceChildren();
    }
    for (const kind of CANDIDATE_KINDS)
      for (const [own, value] of step?.[kind] ?? []) if (own === cell) notes[value] = kind;
    const crossed = isCrossed(board, cell);
    // A chain's links end on the notes, so there they must stay.
    const placed = !step.links?.length && step.places?.find(([own]) => own === cell)?.[1];
    const shown = JSON.stringify([symbol?.label, notes, crossed, placed]);
    // Replacing what is under the finger would cost the tap.
    if (view.shown === shown && view.symbols === symbols) return;
    Object.assign(view, { shown, symbols });
    const slots = symbols.map((noted, index) =>
      element("i", { class: notes[index + 1] ?? "" }, notes[index + 1] ? glyph(noted) : ""),
    );
    if (symbol) view.replaceChildren(glyph(symbol));
    else if (placed)
      view.replaceChildren(element("span", { class: "placed" }, glyph(symbols[placed - 1])));
    else if (crossed) view.replaceChildren(icon("close"));
    else if (Object.keys(notes).length)
      view.replaceChildren(element("span", { class: "notes" }, ...slots));
    else view.replaceChildren();
  }

  *#spoken(cell) {
    const { board, symbols } = this.#scene;
    const [row, column] = placeOf(board, cell);
    const symbol = symbols[board.cells[cell] - 1];
    const notes = symbol ? [] : notesAt(board, cell).map((value) => symbols[value - 1]?.name);
    yield `Row ${row}, column ${column}: ${symbol?.name ?? "empty"}`;
    if (symbol && gestureOf(board).fills) yield isEntry(board, cell) ? "your entry" : "given";
    if (pathOf(board).includes(cell)) yield `step ${pathOf(board).indexOf(cell) + 1} of the path`;
    if (!symbol && isCrossed(board, cell)) yield "crossed";
    if (notes.length) yield `notes ${notes.join(" ")}`;
    if (board.regions) yield `region ${regionLetter(board.regions[row - 1][column - 1])}`;
    if (cageOf(board, cell)) yield `cage of ${cageLabel(cageOf(board, cell))}`;
    const hasEdges = board.signs?.length || board.walls?.length;
    for (const [name, way] of hasEdges ? Object.entries(DIRECTIONS) : []) {
      const [other, side] = [neighbour(board, cell, way), name.toLowerCase()];
      const { sign, cells } = signBetween(board, cell, other) ?? {};
      const isLarger = sign === "<" && cellAt(board, cells[1]) === cell;
      if (sign) yield `${SPOKEN_SIGNS[isLarger ? ">" : sign]} ${side}`;
      if (wallBetween(board, cell, other)) yield `wall ${side}`;
    }
  }
}
