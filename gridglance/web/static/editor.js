// The board as read, and the tools that correct it. Each correction is one edit of the puzzle.

import { DIRECTIONS, cageOf, cellAt, isCrossed, isEntry, neighbour, notesAt } from "./board.js";
import { regionLetter, regionsOf, signBetween, withCell, withCross, withNotes } from "./board.js";
import { BoardView, tintOf } from "./board-view.js";
import { byId, checkRadio, element, fillSelect, range, setUsable, showText, toast } from "./dom.js";
import { familyOf } from "./families.js";
import { CROSS, ERASE, Typist, showKeys, symbolKeys } from "./keypad.js";
import * as markings from "./markings.js";
import { showCrop } from "./stage.js";

const ARROWS = { Up: "↑", Left: "←", Right: "→", Down: "↓" };
const PICK_FIRST = "Pick a cell first.";

const sumField = byId("cage-sum").querySelector("input");
const view = new BoardView(byId("reading-board"), { onChoose, onTap });
const typist = new Typist(view, put);

let shown = null; // { puzzle, result, typesEntries, picture }, as solve.js last gave them
let onEdit;
let pen = null; // "given" or "entry", once the player has said which for an empty cell

const now = () => shown.puzzle.now;
const board = () => now().board;
const family = () => familyOf(board());
const tool = () => TOOLS[byId("tool").value];
const without = (byCell, cell) => (({ [cell]: _, ...others }) => others)(byCell);
const worded = (name, press, more) => ({ name, content: [element("b", {}, name)], press, ...more });

const TOOLS = {
  symbols: {
    title: "Symbols",
    applies: () => true,
    keys: () => symbolKeys(shown.puzzle.look.symbols, put, { crosses: family().takes_crosses }),
  },
  entries: {
    title: "My entries",
    help: "Tap each symbol that you put in yourself.",
    applies: () => !family().moves_pieces,
    keys: () => [worded("They are all givens", () => markEntries(board().entered, false))],
  },
  notes: {
    title: "Notes",
    help: "A key adds or removes its note.",
    applies: () => family().takes_notes,
    keys: (cell) => symbolKeys(shown.puzzle.look.symbols, put, { noted: notesAt(board(), cell) }),
  },
  cages: {
    title: "Cages",
    keys: (cell) => [
      ...sideKeys(cell, (side, other) => ({
        ...worded(`Join ${ARROWS[side]}`, () => mark(markings.inCageOf, other)),
        name: `Join the cage ${side.toLowerCase()}`,
        usable: ![undefined, cageOf(board(), cell)].includes(cageOf(board(), other)),
      })),
      worded("Own cage", () => mark(markings.inOwnCage)),
      worded("No cage", () => mark(markings.outOfCage)),
      worded("No cages at all", () => setMarkings({ cages: null })),
    ],
  },
  regions: {
    title: "Regions",
    help: "Pick a cell, then its region.",
    keys: (cell) => [
      ...range(board().size).map((index) => ({
        name: `Region ${regionLetter(index + 1)}`,
        content: [regionLetter(index + 1)],
        press: () => mark(markings.inRegion, index + 1),
        pressed: regionsOf(board())[cell] === index + 1,
        tint: tintOf(index + 1, shown.puzzle.look.tints),
      })),
      ...(family().boxes[board().size]?.length
        ? [worded("Plain boxes", () => setMarkings({ regions: null }))]
        : []),
    ],
  },
  box: {
    title: "Box shape",
    help: "Rows × columns of one box.",
    applies: () => family().boxes[board().size]?.length > 1,
    keys: () =>
      family().boxes[board().size].map((box) =>
        worded(box.join(" × "), () => setMarkings({ box, regions: null }), {
          pressed: String(box) === String(board().box),
        }),
      ),
  },
  diagonals: {
    title: "Diagonals",
    help: "Do the two long diagonals count?",
    keys: () =>
      [false, true].map((diagonals) =>
        worded(diagonals ? "Diagonals count" : "No diagonals", () => setMarkings({ diagonals }), {
          pressed: Boolean(board().diagonals) === diagonals,
        }),
      ),
  },
  signs: {
    title: "Signs",
    help: "A key steps through =, × and none.",
    keys: (cell) =>
      sideKeys(cell, (side, other) => ({
        name: `Sign ${side.toLowerCase()}`,
        content: [ARROWS[side], signBetween(board(), cell, other)?.sign.replace("x", "×") ?? ""],
        press: () => mark(markings.withNextSign, other),
        usable: other !== null,
      })),
  },
};

function sideKeys(cell, keyFor) {
  return Object.entries(DIRECTIONS).map(([side, way]) =>
    keyFor(side, cell === null ? null : neighbour(board(), cell, way)),
  );
}

function setMarkings(changes) {
  const marked = { ...board(), ...changes };
  onEdit({ board: marked, markings: markings.markingsOf(marked) });
}

function mark(change, ...how) {
  if (view.chosen === null) toast(PICK_FIRST);
  else setMarkings(change(board(), view.chosen, ...how));
}

/** As `--set` takes it. */
function fix(symbol, entered) {
  const mark = board().from_zero ? shown.puzzle.look.symbols[symbol - 1]?.label : symbol;
  return { mark: symbol ? String(mark) : ".", entered };
}

const isDoubtful = (cell) => shown.result?.doubtful.includes(cell) ?? false;

/** What a symbol put in the cell would be. */
function kindAt(cell) {
  if (family().moves_pieces) return "given";
  if (board().cells[cell]) return isEntry(board(), cell) ? "entry" : "given";
  const isMove = (shown.typesEntries && !isDoubtful(cell)) || family().takes_crosses;
  return pen ?? (isMove ? "entry" : "given");
}

function put(value, cell = view.chosen) {
  if (cell === null) toast(PICK_FIRST);
  else if (value === CROSS) toggleCross(cell);
  else if (tool() === TOOLS.notes) toggleNote(cell, value);
  else setSymbol(cell, value, kindAt(cell) === "entry");
}

function setSymbol(cell, symbol, entered) {
  const { fixes, played } = now();
  if (symbol === ERASE && isCrossed(board(), cell)) return toggleCross(cell);
  if (board().cells[cell] === symbol && !isDoubtful(cell)) return;
  const changed = withCell(board(), cell, symbol, entered);
  // A move says nothing of the picture, so the reader must not learn from it.
  const isNew = !board().cells[cell] && shown.typesEntries && !isDoubtful(cell);
  if (entered && (cell in played || isNew))
    onEdit({ board: changed, played: { ...played, [cell]: symbol } });
  else
    onEdit({
      board: changed,
      fixes: { ...fixes, [cell]: fix(symbol, entered) },
      played: family().moves_pieces ? {} : without(played, cell),
    });
}

function markEntries(cells, entered) {
  let { board: marked, fixes, played } = now();
  for (const cell of cells.filter((one) => marked.cells[one])) {
    const symbol = marked.cells[cell];
    marked = withCell(marked, cell, symbol, entered);
    fixes = { ...fixes, [cell]: fix(symbol, entered) };
    played = without(played, cell);
  }
  if (marked !== board()) onEdit({ board: marked, fixes, played });
}

function toggleNote(cell, symbol) {
  if (board().cells[cell]) return toast("Only an empty cell has notes.");
  const old = notesAt(board(), cell);
  const toggled = old.includes(symbol) ? old.filter((one) => one !== symbol) : [...old, symbol];
  const notes = symbol === ERASE ? [] : toggled;
  onEdit({ board: withNotes(board(), cell, notes), notes: { ...now().notes, [cell]: notes } });
}

function toggleCross(cell) {
  const crossed = !isCrossed(board(), cell);
  const { fixes, played, crosses } = now();
  onEdit({
    board: withCross(withCell(board(), cell, 0), cell, crossed),
    crosses: { ...crosses, [cell]: crossed },
    fixes: { ...fixes, [cell]: fix(0, false) },
    played: without(played, cell),
  });
}

/** The player's word that the whole picture was read rightly. */
export function approve() {
  const { cells } = board();
  const seen = range(cells.length).filter((cell) => !(cell in now().played));
  const fixes = seen.map((cell) => [cell, fix(cells[cell], isEntry(board(), cell))]);
  onEdit({
    fixes: { ...now().fixes, ...Object.fromEntries(fixes) },
    markings: markings.markingsOf(board()),
    page: now().page,
  });
}

function onTap(cell, { byKey }) {
  const flips = tool() === TOOLS.entries || (byKey && tool() === TOOLS.symbols);
  if (flips && TOOLS.entries.applies()) markEntries([cell], !isEntry(board(), cell));
}

function onChoose() {
  typist.finish();
  paint();
}

export function chooseCell(cell) {
  view.choose(cell);
}

function paint() {
  const { puzzle, result, picture } = shown;
  const tools = Object.entries(TOOLS).filter(
    ([name, { applies }]) => applies?.() ?? family().takes.includes(name),
  );
  const titles = tools.map(([name, { title }]) => [name, title]);
  fillSelect(byId("tool"), titles, byId("tool").value);

  const cage = tool() === TOOLS.cages ? cageOf(board(), view.chosen) : null;
  const marks = {
    doubtful: result?.doubtful ?? [],
    suspect: result?.suspects ?? [],
    lost: result?.lost_notes ?? [],
    wrong: result?.mistakes ?? [],
  };
  const region = cage?.cells.map((place) => cellAt(board(), place)) ?? [];
  const lettered = tool() === TOOLS.regions;
  view.show({ ...puzzle.look, board: board(), marks: { ...marks, region }, lettered });
  for (const [name, cells] of Object.entries({ ...marks, entry: board().entered }))
    byId(`legend-${name}`).hidden = !cells.length;
  byId("legend-given").hidden = !board().entered.length || Boolean(puzzle.look.symbols[0].picture);

  showKeys(byId("reading-keys"), tool().keys(view.chosen));
  showCrop(picture, board(), view.chosen);
  showText(byId("tool-help"), tool().help);
  byId("cell-kind").hidden = tool() !== TOOLS.symbols || family().moves_pieces;
  checkRadio(byId("cell-kind"), kindAt(view.chosen));
  byId("cage-sum").hidden = tool() !== TOOLS.cages;
  if (document.activeElement !== sumField) sumField.value = cage?.sum ?? "";
  sumField.disabled = view.chosen === null;
}

export function showEditor(scene) {
  if (scene.puzzle !== shown?.puzzle) {
    view.chosen = pen = null;
    byId("tool").value = "symbols";
  }
  shown = scene;
  const { puzzle } = scene;
  byId("reading").classList.toggle("blank", !board());
  byId("reading-title").textContent = puzzle.bytes ? "Board as read" : "Your board";
  setUsable(byId("undo-correction"), puzzle.canTravel(-1));
  setUsable(byId("redo-correction"), puzzle.canTravel(1));
  if (board()) paint();
}

export function startEditor(edited) {
  onEdit = edited;
  byId("tool").addEventListener("change", paint);
  byId("reading-board").addEventListener("keydown", (event) => {
    if ([TOOLS.symbols, TOOLS.notes].includes(tool()))
      typist.handleKey(event, shown.puzzle.look.symbols, family().takes_crosses);
  });
  byId("cell-kind").addEventListener("change", ({ target }) => {
    if (board().cells[view.chosen]) markEntries([view.chosen], target.value === "entry");
    else pen = target.value;
  });
  sumField.addEventListener("change", () => {
    if (sumField.value && sumField.checkValidity()) mark(markings.withSum, sumField.valueAsNumber);
    else toast("A sum is a whole number above 0.");
  });
}
