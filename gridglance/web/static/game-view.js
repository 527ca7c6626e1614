// Draws a game: its board, its open hint, and the controls that apply.

import { notesAt } from "./board.js";
import { byId, capitalised, counted, setUsable, showNotice } from "./dom.js";
import { familyOf } from "./families.js";
import { gestureOf } from "./gestures.js";
import { invitation, marksOf, partCount, withEarlierLinks } from "./hint-pages.js";
import { showKeys, symbolKeys } from "./keypad.js";

const STUCK = "The board is full, but it breaks a rule. A hint will show where.";

/** A board view's `step` and `marks`, and the `notice` to go with them. */
function hintScene({ page, counts, where, region, cell, is_mistake, outlines, steps }) {
  const told = page.level === 2 ? outlines : steps;
  const step = page.level === 1 ? { region, reason: where } : withEarlierLinks(told, page.step);
  const isLast = page.level > 1 && page.step === told.length - 1;
  const count = partCount(page, counts);
  return {
    step,
    marks: marksOf(step, isLast ? cell : null, is_mistake ? "wrong" : "target"),
    notice: {
      tone: is_mistake ? "bad" : "hint",
      headline: count && `${capitalised(count)}.`,
      text: [step.reason, step.working].filter(Boolean).join("\n"),
    },
  };
}

function plainScene({ opening, rules, at }, board) {
  const isStuck = gestureOf(board).fills && !board.cells.includes(0);
  const text = (!at && opening) || rules || familyOf(board).how_to_play;
  return { marks: {}, notice: isStuck ? { tone: "warn", text: STUCK } : { tone: "plain", text } };
}

/** `remark` stands in place of the rules or the hint, and `put` gets the keys that are pressed. */
export function showGame(view, game, { remark, isBusy, isPractice, put }) {
  const { title, finished, symbols, tints, hint, hints, at, moves, takingNotes } = game;
  const board = game.boards[at];
  const gesture = gestureOf(board);
  const takes = (mark) => familyOf(board).marks.includes(mark);
  const { step, marks, notice } = hint ? hintScene(hint) : plainScene(game, board);
  if (remark?.conflicts) marks.wrong = remark.conflicts;
  view.show({ board, symbols, tints, marks, step, traces: gesture.traces && !finished });
  showNotice(byId("game-notice"), remark ?? notice);
  const noted = takingNotes ? notesAt(board, view.chosen) : null;
  const keys = gesture.fills ? symbolKeys(symbols, put, { crosses: takes("crossed"), noted }) : [];
  showKeys(byId("game-keys"), keys);

  const texts = {
    "game-title": title,
    "game-progress": finished ? "Finished" : gesture.progress(board, at),
    "game-hint": hint ? invitation(hint.page, hint, gesture) : "Hint",
    "game-gesture": gesture.keys,
    "play-again": isPractice ? "Practise again" : "Play another",
    "finish-message": `You finished it with ${hints ? counted(hints, "hint") : "no hints"}.`,
  };
  const isTold = Boolean(hint) && hint.page.level > 1 && !remark;
  const shown = {
    "game-busy": isBusy,
    "take-notes": takes("notes"),
    "game-tools": !finished,
    "game-notice": !finished,
    "game-shortcuts": !finished,
    "game-keys": !finished && keys.length,
    "game-practise": isTold && hint.practice,
    "game-why": isTold && hint.is_mistake,
    "game-enlarge": isTold && hint.page.level === 3 && !hint.is_mistake,
    "new-game": !isPractice,
    "leave-practice": isPractice,
    finish: finished,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  for (const [id, is] of Object.entries(shown)) byId(id).hidden = !is;
  byId("game-board").classList.toggle("finished", finished);
  byId("take-notes").ariaPressed = Boolean(takingNotes);
  setUsable(byId("hint-back"), hint);
  setUsable(byId("undo-move"), at > 0);
  setUsable(byId("redo-move"), at < moves.length);
}
