// The row that walks forwards and back: through a hint, or through an answer's moves.

import { afterMove, withCell } from "./board.js";
import { BoardView } from "./board-view.js";
import { Breather, byId, onPress, setUsable } from "./dom.js";
import { familyOf } from "./families.js";
import { invitation, pageAfter, pageBefore } from "./hint-pages.js";

const levels = [...byId("hint-levels").children];
const walkView = new BoardView(byId("walk-board"));
const breather = new Breather(() => showStepper(shown));

let shown; // { puzzle, result, mode, busy }, as solve.js last gave them

const moves = () => (shown.mode === "answer" && shown.result?.moves) || [];
const followsAHint = ({ edits, at, now }) => edits[at - 1]?.hintsTaken < now.hintsTaken;

function showHint() {
  const { puzzle, result, busy } = shown;
  const { page, board } = puzzle.now;
  const hint = result?.hint;
  const text = hint ? invitation(page, hint.steps, familyOf(board)) : null;
  if (!busy || !byId("step-on").textContent) byId("step-on").textContent = text ?? "Next step";
  setUsable(byId("step-on"), hint && !busy && !breather.resting);
  setUsable(byId("step-back"), !busy && ((hint && page.level > 1) || followsAHint(puzzle)));
  levels.forEach((button, index) => {
    button.classList.toggle("reached", Boolean(hint) && index < page.level);
    setUsable(button, hint && !busy);
  });
}

function showWalk() {
  const { now, look, movesShown } = shown.puzzle;
  const board = moves().slice(0, movesShown).reduce(afterMove, now.board);
  const next = moves()[movesShown];
  walkView.show({ ...look, board, marks: { target: next ? [board.cells.indexOf(next)] : [] } });
  Object.assign(byId("walk"), { max: moves().length, value: movesShown });
  byId("step-on").textContent = next ? `Move ${look.symbols[next - 1].name}` : "Finished";
  setUsable(byId("step-on"), next);
  setUsable(byId("step-back"), movesShown);
}

export function showStepper(scene) {
  shown = scene;
  const isWalk = moves().length > 0;
  byId("stepper").hidden = !isWalk && scene.mode !== "hint";
  byId("hint-levels").hidden = isWalk;
  byId("walk").hidden = !isWalk;
  byId("walk-board").hidden = !isWalk || !scene.puzzle.movesShown;
  byId("window").hidden = !byId("walk-board").hidden;
  if (isWalk) showWalk();
  else showHint();
}

/** `turnTo(page)`, `edit(changes)`, `undo()` and `walkTo(count)` change the puzzle. */
export function startStepper({ turnTo, edit, undo, walkTo }) {
  function takeHint() {
    const { board, played, hintsTaken } = shown.puzzle.now;
    const { fills } = shown.result.hint;
    const entry = !familyOf(board).moves_pieces;
    const fill = (filled, [cell, symbol]) => withCell(filled, Number(cell), symbol, entry);
    edit({
      board: Object.entries(fills).reduce(fill, board),
      played: { ...played, ...fills },
      hintsTaken: hintsTaken + 1,
    });
  }

  onPress(byId("step-on"), () => {
    if (moves().length) return walkTo(shown.puzzle.movesShown + 1);
    const page = pageAfter(shown.puzzle.now.page, shown.result.hint.steps);
    if (page) turnTo(page);
    else takeHint();
    breather.rest();
  });
  onPress(byId("step-back"), () => {
    if (moves().length) return walkTo(shown.puzzle.movesShown - 1);
    const page = pageBefore(shown.puzzle.now.page, shown.result?.hint?.steps ?? 1);
    if (page) turnTo(page);
    else undo();
  });
  levels.forEach((button, index) => onPress(button, () => turnTo({ level: index + 1, step: 0 })));
  byId("walk").addEventListener("input", ({ target }) => walkTo(target.valueAsNumber));
}
