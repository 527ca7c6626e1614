// What the player says of a board, as changes to the puzzle's edit `now` (see puzzle.js).
// `result` is the server's last answer, if there is one.

import { isCrossed, isEntry, markingsOf, notesAt, withCell, withCross } from "./board.js";
import { withNotes } from "./board.js";
import { range } from "./dom.js";
import { gestureOf } from "./gestures.js";
import { without } from "./patches.js";
import { UNTOUCHED } from "./puzzle.js";

const NUDGE = 0.4; // of a cell: corners that move less leave each cell where it was

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

export const isDoubtful = (result, cell) => result?.doubtful.includes(cell) ?? false;

/** As `--set` takes it. */
function fix({ board }, symbol, entered) {
  const mark = board.from_zero ? (symbol - 1).toString(16).toUpperCase() : String(symbol);
  return { mark: symbol ? mark : ".", entered };
}

/** Notes and crosses that hints have added lie over the picture's, so a change goes to both. */
function withPencilled({ pencilled }, board, key) {
  return { board, pencilled: key in pencilled ? { ...pencilled, [key]: board[key] } : pencilled };
}

/** The picture shows `symbol` in this one cell. */
export function asShown(now, result, cell, symbol, entered) {
  const { board, fixes, kinds, played } = now;
  const confirms = board.cells[cell] === symbol && !(cell in played);
  const isMarkingDoubted = confirms && result?.doubtful_markings.includes(cell);
  return {
    ...(isMarkingDoubted && withMarkings(now, result, {}, [cell])),
    board: withCell(board, cell, symbol, entered),
    fixes: { ...fixes, [cell]: { ...fix(now, symbol, entered), confirms } },
    kinds: without(kinds, cell),
    played: gestureOf(board).pushes ? {} : without(played, cell),
  };
}

/** A move says nothing of the picture, so the reader must not learn from it. */
export const asPlayed = ({ board, played }, cell, symbol) => ({
  board: withCell(board, cell, symbol, true),
  played: { ...played, [cell]: symbol },
});

/** Null if none of the cells has a symbol. */
export function withKind(now, cells, entered) {
  let { board, fixes, kinds, played } = now;
  for (const cell of cells.filter((one) => board.cells[one])) {
    const symbol = board.cells[cell];
    board = withCell(board, cell, symbol, entered);
    if (cell in fixes || cell in played)
      fixes = { ...fixes, [cell]: { ...fixes[cell], ...fix(now, symbol, entered) } };
    else kinds = { ...kinds, [cell]: entered };
    played = without(played, cell);
  }
  return board === now.board ? null : { board, fixes, kinds, played };
}

/** `symbol` 0 rubs out all. */
export function withNoteToggled(now, cell, symbol) {
  const old = notesAt(now.board, cell);
  const toggled = old.includes(symbol) ? old.filter((one) => one !== symbol) : [...old, symbol];
  const notes = symbol ? toggled : [];
  return {
    ...withPencilled(now, withNotes(now.board, cell, notes), "notes"),
    notes: { ...now.notes, [cell]: notes },
  };
}

export function withCrossToggled(now, cell) {
  const crossed = !isCrossed(now.board, cell);
  return {
    ...withPencilled(now, withCross(withCell(now.board, cell, 0), cell, crossed), "crossed"),
    crosses: { ...now.crosses, [cell]: crossed },
    fixes: { ...now.fixes, [cell]: fix(now, 0, false) },
    played: without(now.played, cell),
  };
}

/** The doubts about other cells' markings stand until the player has seen to them too. */
export function withMarkings(now, result, changes, touched = []) {
  const board = { ...now.board, ...changes };
  const doubted = now.markings ? now.unchecked : (result?.doubtful_markings ?? []);
  return {
    board,
    markings: markingsOf(board),
    confirmsMarkings: !Object.keys(changes).length && (now.confirmsMarkings || !now.markings),
    unchecked: doubted.filter((cell) => !touched.includes(cell)),
  };
}

/** The moves, notes and crosses by which `after` differs from the board. */
export function asContinued({ board, played, pencilled }, after) {
  const moves = after.cells.flatMap((symbol, cell) =>
    symbol === board.cells[cell] ? [] : [[cell, symbol]],
  );
  const marks = ["notes", "crossed", "drawn"].filter((key) => after[key]);
  return {
    board: { ...board, ...after, regions: board.regions },
    played: { ...played, ...Object.fromEntries(moves) },
    pencilled: { ...pencilled, ...Object.fromEntries(marks.map((key) => [key, after[key]])) },
  };
}

/** Whether the screenshot plainly shows the cell's picture, so that it can stand for all like it. */
export function isClearPicture({ board, fixes, played }, result, cell) {
  const isAsRead = cell in fixes ? fixes[cell].wasClear : result && !isDoubtful(result, cell);
  return Boolean(board.cells[cell] && isAsRead && !(cell in played));
}

/** The picture in `cell` is called `symbol`, and the one that was gets its old name. */
export function renamed(now, result, cell, symbol) {
  const { board, fixes, notes, played, pencilled } = now;
  const old = board.cells[cell];
  const swapped = (one) => ({ [old]: symbol, [symbol]: old })[one] ?? one;
  const clear = range(board.cells.length).filter((one) => isClearPicture(now, result, one));
  const inNotes = (all) => all?.map((note) => ({ ...note, values: note.values.map(swapped) }));
  return {
    board: { ...board, cells: board.cells.map(swapped), notes: inNotes(board.notes) ?? null },
    names: Object.fromEntries(clear.map((one) => [one, swapped(board.cells[one])])),
    fixes: mapValues(fixes, (one) => ({ ...one, mark: String(swapped(one.mark)) })),
    notes: mapValues(notes, (values) => values.map(swapped)),
    played: mapValues(played, swapped),
    pencilled: pencilled.notes ? { ...pencilled, notes: inNotes(pencilled.notes) } : pencilled,
  };
}

/** The player's word that the whole picture was read rightly. */
export function approved(now, result) {
  const { board, fixes, played, page } = now;
  const confirmed = range(board.cells.length)
    .filter((cell) => !(cell in played || cell in fixes))
    .map((cell) => {
      const said = fix(now, board.cells[cell], isEntry(board, cell));
      return [cell, { ...said, confirms: true, wasClear: !isDoubtful(result, cell) }];
    });
  const all = { ...fixes, ...Object.fromEntries(confirmed) };
  return { ...withMarkings(now, result, {}), unchecked: [], fixes: all, page };
}

/** Whether each cell of the board is still the same cell of the picture. */
export function isSameGrid({ board }, corners, placement) {
  if (!corners || board?.puzzle !== placement.puzzle || board.size !== placement.size) return false;
  const gap = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
  const reach = (NUDGE * gap(corners[0], corners[1])) / board.size;
  return corners.every((corner, index) => gap(corner, placement.corners[index]) < reach);
}

/** Corrections mean nothing on another grid, and a confirmation was of the old reading only. */
export function replaced(now, corners, placement) {
  const { number, fixes, markings, confirmsMarkings } = now;
  if (!isSameGrid(now, corners, placement)) return { ...UNTOUCHED, number, placement };
  const boxed = markings && { ...markings, box: placement.box ?? markings.box };
  return {
    placement,
    fixes: Object.fromEntries(Object.entries(fixes).filter(([, { confirms }]) => !confirms)),
    ...(confirmsMarkings ? { markings: null, unchecked: [] } : { markings: boxed }),
  };
}
