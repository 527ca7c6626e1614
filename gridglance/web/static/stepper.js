// The row that walks forwards and back: through a hint, or through an answer's moves.

import { BoardView } from "./board-view.js";
import { asContinued } from "./corrections.js";
import { Breather, byId, onPress, setUsable } from "./dom.js";
import { gestureOf } from "./gestures.js";
import { invitation, pageAfter, pageBefore } from "./hint-pages.js";

const levels = [...byId("hint-levels").children];
const walkView = new BoardView(byId("walk-board"));
const breather = new Breather(() => showStepper(shown));

let shown; // { puzzle, result, busy }, as solve.js last gave them

/** Each is { cell, name } of the piece, and the board's { cells, text } once it has moved. */
const moves = () => shown.result?.moves ?? [];
const followsAHint = ({ edits, at, now }) => edits[at - 1]?.hintsTaken < now.hintsTaken;

function showHint() {
  const { puzzle, result, busy } = shown;
  const { page } = puzzle.now;
  const hint = result?.hint;
  const text = hint ? invitation(page, hint, gestureOf(result.board)) : null;
  if (!busy || !byId("step-on").textContent) byId("step-on").textContent = text ?? "Next step";
  setUsable(byId("step-on"), hint && !busy && !breather.resting);
  setUsable(byId("step-back"), !busy && ((hint && page.level > 1) || followsAHint(puzzle)));
  levels.forEach((button, index) => {
    button.classList.toggle("reached", Boolean(hint) && index < page.level);
    setUsable(button, hint && !busy);
  });
}

function showWalk() {
  const { movesShown } = shown.puzzle;
  const next = moves()[movesShown];
  Object.assign(byId("walk"), { max: moves().length, value: movesShown });
  byId("walk-count").textContent = `${movesShown} of ${moves().length}`;
  byId("step-on").textContent = next ? `Move ${next.name}` : "Finished";
  setUsable(byId("step-on"), next && !shown.busy);
  setUsable(byId("step-back"), movesShown && !shown.busy);
}

/** The page draws the board itself where no picture shows it as it now stands. */
function showOwnBoard() {
  const { puzzle, result } = shown;
  const { now, look, followed, movesShown } = puzzle;
  const isNeeded = Boolean(now.board && (followed || (result && !result.picture)));
  byId("walk-board").hidden = !isNeeded;
  byId("window").hidden = isNeeded;
  if (!isNeeded) return;
  const target = moves()
    .slice(movesShown, movesShown + 1)
    .map(({ cell }) => cell);
  const board = { ...now.board, cells: followed ?? now.board.cells };
  walkView.show({ ...look, board, marks: { target } });
}

export function showStepper(scene) {
  shown = scene;
  const isWalk = moves().length > 0;
  const isStuck = scene.result?.repairs.length > 0;
  byId("stepper").hidden = !isWalk && (scene.puzzle.mode !== "hint" || isStuck);
  byId("hint-levels").hidden = isWalk;
  byId("walk-slider").hidden = !isWalk;
  showOwnBoard();
  if (isWalk) showWalk();
  else showHint();
}

/** `turnTo(page)`, `edit(changes)`, `undo()` and `follow(count, cells)` change the puzzle. */
export function startStepper({ turnTo, edit, undo, follow }) {
  const walkTo = (count) => follow(count, moves()[count - 1]?.cells);

  onPress(byId("step-on"), () => {
    if (moves().length) return walkTo(shown.puzzle.movesShown + 1);
    const [{ now }, { hint }] = [shown.puzzle, shown.result];
    const page = pageAfter(now.page, hint.counts);
    if (page) turnTo(page);
    else edit({ ...asContinued(now, hint.after), hintsTaken: now.hintsTaken + 1 });
    breather.rest();
  });
  onPress(byId("step-back"), () => {
    if (moves().length) return walkTo(shown.puzzle.movesShown - 1);
    const hint = shown.result?.hint;
    const page = hint && pageBefore(shown.puzzle.now.page, hint.counts);
    if (page) turnTo(page);
    else undo();
  });
  levels.forEach((button, index) => onPress(button, () => turnTo({ level: index + 1, step: 0 })));
  byId("walk").addEventListener("input", ({ target }) => walkTo(target.valueAsNumber));
}
