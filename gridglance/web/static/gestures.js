// What differs between the three ways of making a move: filling a cell from the keypad, pushing a
// tile, and tracing a line. The server says which of them a puzzle is played by.

import { counted } from "./dom.js";
import { familyOf } from "./families.js";

const filled = (board) => board.cells.filter(Boolean).length;

const GESTURES = {
  fill: {
    fills: true,
    reveal: "Show the symbol",
    keys: "Arrow keys move, digits fill, Delete clears",
    progress: (board) =>
      familyOf(board).marks.includes("crossed")
        ? `${filled(board)} placed`
        : `${counted(board.cells.length - filled(board), "cell")} to go`,
  },
  push: {
    pushes: true,
    reveal: "Show the move",
    keys: "Arrow keys slide a tile",
    progress: (_, moves) => counted(moves, "move"),
  },
  trace: {
    traces: true,
    reveal: "Show the way",
    keys: "Drag or use the arrow keys to draw",
    progress: (board) =>
      `${counted(board.cells.length - (board.drawn?.length ?? 0), "cell")} to go`,
  },
};

export const gestureOf = (board) => GESTURES[familyOf(board).gesture];
