// The rows under the picture that offer a choice: of board, of way out, of goal, and of names.

import { glyph } from "./board.js";
import { byId, element, onPress, range } from "./dom.js";
import { familyOf, goalTitle } from "./families.js";
import { showKeys, worded } from "./keypad.js";

let handlers;

function showRow(id, texts, chosen, choose) {
  const keys = texts.map((text, index) =>
    worded(text, () => index === chosen || choose(index), { pressed: index === chosen }),
  );
  byId(id).hidden = keys.length < 2;
  showKeys(byId(id).lastElementChild, keys);
}

function showNames({ can_rename, symbols }) {
  const named = (symbol) => element("span", {}, glyph(symbol), symbol.name);
  byId("names").hidden = !can_rename;
  if (byId("names").symbols === symbols) return;
  byId("names").symbols = symbols;
  byId("names").firstElementChild.replaceChildren(...(can_rename ? symbols : []).map(named));
}

export function showChoices({ puzzle, result }) {
  const { board, number } = puzzle.now;
  const { boards = [], repairs = [], repair, number: shownBoard } = result ?? {};
  const numbers = range(boards.length).map((index) => String(index + 1));
  showRow("boards", numbers, (number ?? shownBoard) - 1, (index) => handlers.onBoard(index + 1));
  showRow("repairs", repairs, repair, handlers.onRepair);
  const goals = board && result?.board ? familyOf(board).goals : [];
  const goal = Math.max(goals.indexOf(board?.goal), 0);
  showRow("goals", goals.map(goalTitle), goal, (index) => handlers.onGoal(goals[index]));
  showNames((result?.board && puzzle.look) ?? {});
}

/** `onBoard(number)`, `onRepair(index)`, `onGoal(name)` and `onNames()`. */
export function startChoices(given) {
  handlers = given;
  onPress(byId("names"), handlers.onNames);
}
