// The board as read, and the tools that correct it. Each correction is one edit of the puzzle.

import { OPERATORS, cageOf, cellAt, glyph, isCrossed, isEntry, notesAt } from "./board.js";
import { unevenCells } from "./board.js";
import { BoardView } from "./board-view.js";
import * as corrections from "./corrections.js";
import { byId, checkRadio, element, fillSelect, range, setUsable, showText, toast } from "./dom.js";
import { familyOf } from "./families.js";
import { gestureOf } from "./gestures.js";
import { CROSS, ERASE, Typist, showKeys, symbolKeys, worded } from "./keypad.js";
import { MARKING_TOOLS } from "./marking-tools.js";
import { withNumber, withOperator } from "./markings.js";
import { showCrop } from "./stage.js";
import { strays, tracedTo } from "./tracing.js";

const PICK_FIRST = "Pick a cell first.";
const SPARE_NUMBERS = 2; // keys past the highest number on a traced board

const numberField = byId("cage-number");
const view = new BoardView(byId("reading-board"), { onChoose, onTap, onTrace });
const typist = new Typist(view, put);

let shown = null; // { puzzle, result, typesEntries, picture }, as solve.js last gave them
let onEdit;
let pen = null; // "given" or "entry", once the player has said which for an empty cell

const now = () => shown.puzzle.now;
const board = () => now().board;
const symbols = () => shown.puzzle.look.symbols;
const takes = (mark) => familyOf(board()).marks.includes(mark);
const tool = () => TOOLS[byId("tool").value];
const isDoubtful = (cell) => corrections.isDoubtful(shown.result, cell);
const allCells = () => range(board().cells.length);

/** Whether the reader cut pictures out of the screenshot, and had to guess what they are called. */
const hasGuessedNames = ({ look }) => Boolean(look?.can_rename);

const TOOLS = {
  symbols: {
    title: "Symbols",
    applies: () => true,
    keys() {
      const highest = Math.max(...board().cells) + SPARE_NUMBERS;
      const offered = gestureOf(board()).traces ? symbols().slice(0, highest) : symbols();
      return symbolKeys(offered, put, { crosses: takes("crossed") });
    },
  },
  names: {
    title: "Names",
    help: "Say what your game calls each picture.",
    applies: () => hasGuessedNames(shown.puzzle),
    keys: () => [],
  },
  entries: {
    title: "My entries",
    help: "Tap each symbol that you put in yourself.",
    applies: () => Boolean(gestureOf(board()).fills),
    // Saying it of the entries alone would let the reader take others for entries.
    keys: () => [worded("They are all givens", () => setKind(allCells(), false))],
  },
  notes: {
    title: "Notes",
    help: "A key adds or removes its note.",
    applies: () => takes("notes"),
    keys: ({ cell }) => symbolKeys(symbols(), put, { noted: notesAt(board(), cell) }),
  },
  drawn: {
    title: "My path",
    help: "Drag from the 1, or from the path’s end.",
    applies: () => takes("drawn"),
    keys: () => [worded("Clear the path", () => setPath([]))],
  },
  ...MARKING_TOOLS,
};

function set(changes, touched) {
  onEdit(corrections.withMarkings(now(), shown.result, changes, touched));
}

function mark(change, ...how) {
  const cell = view.chosen;
  if (cell === null) return toast(PICK_FIRST);
  const changes = change(board(), cell, ...how);
  const caged = cageOf({ ...board(), ...changes }, cell)?.cells ?? [];
  const across = changes.signs || changes.walls ? how : [];
  set(changes, [cell, ...across, ...caged.map((place) => cellAt(board(), place))]);
}

/** What a symbol put in the cell would be. */
function kindAt(cell) {
  if (!gestureOf(board()).fills) return "given";
  if (board().cells[cell]) return isEntry(board(), cell) ? "entry" : "given";
  const isMove = (shown.typesEntries && !isDoubtful(cell)) || takes("crossed");
  return pen ?? (isMove ? "entry" : "given");
}

function put(value, cell = view.chosen) {
  if (cell === null) toast(PICK_FIRST);
  else if (value === CROSS || (value === ERASE && isCrossed(board(), cell)))
    onEdit(corrections.withCrossToggled(now(), cell));
  else if (tool() !== TOOLS.notes) setSymbol(cell, value, kindAt(cell) === "entry");
  else if (board().cells[cell]) toast("Only an empty cell has notes.");
  else onEdit(corrections.withNoteToggled(now(), cell, value));
}

const isClearPicture = (cell) =>
  hasGuessedNames(shown.puzzle) && corrections.isClearPicture(now(), shown.result, cell);

function setSymbol(cell, symbol, entered) {
  const held = board().cells[cell];
  if (held === symbol && !isDoubtful(cell)) return;
  const isNew = !held && shown.typesEntries && !isDoubtful(cell) && !(cell in now().fixes);
  if (symbol && isClearPicture(cell)) {
    const { name } = symbols()[symbol - 1];
    toast(`That picture is now ${name} everywhere. To change one cell only, clear it first.`);
    rename(cell, symbol);
  } else if (entered && (cell in now().played || isNew))
    onEdit(corrections.asPlayed(now(), cell, symbol));
  else onEdit(corrections.asShown(now(), shown.result, cell, symbol, entered));
}

function rename(cell, symbol) {
  // Until the server answers, the board keeps its pictures and only the names move.
  const [all, from, to] = [symbols(), board().cells[cell] - 1, symbol - 1];
  const pictured = (one, other) => ({ ...all[one], picture: all[other].picture });
  const swapped = all.with(from, pictured(from, to)).with(to, pictured(to, from));
  shown.puzzle.look = { ...shown.puzzle.look, symbols: swapped };
  onEdit(corrections.renamed(now(), shown.result, cell, symbol));
}

function setKind(cells, entered) {
  const changes = corrections.withKind(now(), cells, entered);
  if (changes) onEdit(changes);
}

function setPath(drawn) {
  onEdit({ board: { ...board(), drawn }, pencilled: { ...now().pencilled, drawn } });
}

function onTrace(cell, isDrag) {
  const drawn = !(isDrag && strays(board(), cell)) && tracedTo(board(), cell);
  if (drawn) setPath(drawn);
}

function onTap(cell, { byKey }) {
  const flips = tool() === TOOLS.entries || (byKey && tool() === TOOLS.symbols);
  if (flips && TOOLS.entries.applies()) setKind([cell], !isEntry(board(), cell));
  if (byKey && tool() === TOOLS.drawn) onTrace(cell);
}

function onChoose() {
  typist.finish();
  paint();
}

export const chooseCell = (cell) => view.choose(cell);
export const focusBoard = () => view.focus();

/** Each picture keeps its row, in the order of the board, while the names move. */
function paintNames() {
  const list = byId("picture-names");
  const cells = allCells().filter(isClearPicture);
  const seen = [...new Set(cells.map((cell) => board().cells[cell]))];
  while (list.children.length > seen.length) list.lastChild.remove();
  while (list.children.length < seen.length)
    list.append(element("label", {}, element("span"), element("select")));
  seen.forEach((symbol, index) => {
    const [picture, select] = list.children[index].children;
    const cell = cells.find((one) => board().cells[one] === symbol);
    const names = symbols().map(({ name }, at) => [at + 1, name]);
    picture.replaceChildren(glyph(symbols()[symbol - 1]));
    fillSelect(select, names, symbol);
    select.ariaLabel = `Name of picture ${index + 1}`;
    select.onchange = () => rename(cell, Number(select.value));
  });
}

function paintCage(cage) {
  const { operators } = familyOf(board());
  const choices = [["", "none"], ...operators.map((op) => [op, OPERATORS[op]])];
  byId("cage-word").textContent = operators.length ? "Target" : "Sum";
  fillSelect(byId("cage-operator"), choices, cage?.op ?? "");
  byId("cage-operator").hidden = !operators.length;
  if (document.activeElement !== numberField || numberField.cell !== view.chosen)
    numberField.value = cage?.sum ?? cage?.target ?? "";
  numberField.cell = view.chosen;
  numberField.disabled = byId("cage-operator").disabled = view.chosen === null;
}

function paint() {
  const { puzzle, result, picture } = shown;
  const editor = { board: board(), cell: view.chosen, tints: puzzle.look.tints, mark, set };
  const tools = Object.entries(TOOLS).filter(
    ([name, { applies }]) => applies?.(editor) ?? familyOf(board()).takes.includes(name),
  );
  const titles = tools.map(([name, { title }]) => [name, title]);
  fillSelect(byId("tool"), titles, puzzle.tool);

  const cage = tool() === TOOLS.cages ? cageOf(board(), view.chosen) : null;
  const marks = {
    doubtful: result?.doubtful ?? [],
    suspect: result?.suspects ?? [],
    lost: result?.lost_notes ?? [],
    wrong: result?.mistakes ?? [],
    undecided: result?.undecided ?? [],
    uneven: unevenCells(board()),
  };
  const region = cage?.cells.map((place) => cellAt(board(), place)) ?? [];
  const [lettered, traces] = [tool() === TOOLS.regions, tool() === TOOLS.drawn];
  view.show({ ...puzzle.look, board: board(), marks: { ...marks, region }, lettered, traces });
  for (const [name, cells] of Object.entries({ ...marks, entry: board().entered }))
    byId(`legend-${name}`).hidden = !cells.length;
  byId("legend-given").hidden = !board().entered.length || Boolean(symbols()[0].picture);

  const isNaming = tool() === TOOLS.names;
  showKeys(byId("reading-keys"), tool().keys({ ...editor, cell: view.chosen }));
  showCrop(isNaming ? null : picture, board(), view.chosen);
  showText(byId("tool-help"), tool().help);
  byId("reading-keys").hidden = isNaming;
  byId("picture-names").hidden = !isNaming;
  if (isNaming) paintNames();
  byId("cell-kind").hidden = tool() !== TOOLS.symbols || !gestureOf(board()).fills;
  checkRadio(byId("cell-kind"), kindAt(view.chosen));
  byId("cage-fields").hidden = tool() !== TOOLS.cages;
  paintCage(cage);
}

export function showEditor(scene) {
  if (scene.puzzle !== shown?.puzzle) view.chosen = pen = null;
  shown = scene;
  const { puzzle } = scene;
  byId("reading").classList.toggle("blank", !board());
  byId("reading-title").textContent = puzzle.bytes ? "Board as read" : "Your board";
  setUsable(byId("undo-correction"), puzzle.canTravel(-1));
  setUsable(byId("redo-correction"), puzzle.canTravel(1));
  if (board()) paint();
}

export function chooseTool(name) {
  shown.puzzle.tool = name;
  shown.puzzle.keep();
  paint();
}

export function startEditor(edited) {
  onEdit = edited;
  byId("tool").addEventListener("change", ({ target }) => chooseTool(target.value));
  // The keyboard goes on working the board after a key of the screen has been pressed.
  byId("reading").addEventListener("keydown", (event) => {
    if (!board() || event.target.matches("select, input[type=number]")) return;
    if (!event.target.matches("input")) view.handleArrow(event);
    if ([TOOLS.symbols, TOOLS.notes].includes(tool()))
      typist.handleKey(event, symbols(), takes("crossed"));
  });
  byId("cell-kind").addEventListener("change", ({ target }) => {
    if (board().cells[view.chosen]) setKind([view.chosen], target.value === "entry");
    else pen = target.value;
  });
  numberField.addEventListener("change", () => {
    if (numberField.value && numberField.checkValidity())
      mark(withNumber, numberField.valueAsNumber);
    else toast("A cage’s number is a whole one, and not below 0.");
  });
  byId("cage-operator").addEventListener("change", ({ target }) =>
    mark(withOperator, target.value || null),
  );
}
