// The board as read, and the player's corrections to it.

import { isEntry, withCell } from "./board.js";
import { BoardView } from "./board-view.js";
import { byId, checkRadio, toast } from "./dom.js";

export class Corrections {
  #history = []; // of { board, doubtful }, the first being what was read
  #result;
  #view;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    this.#view = new BoardView(byId("reading-board"), byId("reading-keys"), {
      onSymbol: (cell, symbol) => this.#correct(cell, symbol, isEntry(this.board, cell)),
      onChoose: () => this.#showKind(),
      onNoCell: () => toast("Pick a cell first."),
    });
    byId("cell-kind").addEventListener("change", ({ target }) =>
      this.#setKind(target.value === "entry"),
    );
    byId("reading-board").addEventListener("keydown", (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      this.#setKind(!isEntry(this.board, this.#view.chosen));
    });
    byId("approve").addEventListener("click", () =>
      this.#push({ board: this.board, doubtful: [] }),
    );
    byId("undo-correction").addEventListener("click", () => {
      this.#history.pop();
      this.#changed();
    });
  }

  get board() {
    return this.#history.at(-1)?.board ?? null;
  }

  /** What the server should take in place of its own reading, or null while that stands. */
  get correction() {
    return this.#history.length > 1 ? this.#history.at(-1) : null;
  }

  /** Starts afresh, and returns a function that brings the old corrections back. */
  setAside() {
    const history = this.#history;
    this.#history = [];
    this.#view.chosen = null;
    byId("reading").hidden = true;
    return () => (this.#history = history);
  }

  show(result) {
    this.#result = result;
    byId("reading").hidden = !result.board;
    if (!result.board) return;
    this.#history[0] ??= { board: result.board, doubtful: result.doubtful };
    byId("reading-title").textContent = result.from_image ? "Board as read" : "Your board";
    this.#paint();
  }

  #setKind(entry) {
    const cell = this.#view.chosen;
    if (this.board.cells[cell]) this.#correct(cell, this.board.cells[cell], entry);
  }

  #correct(cell, symbol, entry) {
    const { board, doubtful } = this.#history.at(-1);
    const unchanged = board.cells[cell] === symbol && isEntry(board, cell) === entry;
    if (unchanged && !doubtful.includes(cell)) return;
    this.#push({
      board: withCell(board, cell, symbol, entry),
      doubtful: doubtful.filter((other) => other !== cell),
    });
  }

  #push(state) {
    this.#history.push(state);
    this.#changed();
  }

  #changed() {
    this.#paint();
    this.#onChange();
  }

  #paint() {
    const { board, doubtful } = this.#history.at(-1);
    const marks = { doubtful, wrong: this.#result.mistakes, suspect: this.#result.suspects };
    this.#view.show(board, this.#result.symbols, marks);
    for (const [mark, cells] of Object.entries(marks))
      byId(`legend-${mark}`).hidden = !cells.length;
    byId("approve").hidden = !doubtful.length && this.#result.status !== "unsure";
    byId("undo-correction").disabled = !this.correction;
    this.#showKind();
  }

  #showKind() {
    const cell = this.#view.chosen;
    const filled = Boolean(this.board.cells[cell]);
    byId("cell-kind").disabled = !filled;
    for (const radio of byId("cell-kind").elements) radio.checked = false;
    if (filled)
      checkRadio(byId("cell-kind"), "kind", isEntry(this.board, cell) ? "entry" : "given");
  }
}
