// The editor's tools for markings. One applies to a puzzle that `takes` a marking of its name.
// `keys` gets the board, the chosen cell or null, the regions' `tints`, and two ways to correct:
// `mark(change, ...)` with a function of markings.js at that cell, and `set(fields)`.

import { DIRECTIONS, cageOf, neighbour, regionLetter, regionSizes, regionsOf } from "./board.js";
import { signBetween, signShown, wallBetween } from "./board.js";
import { tintOf } from "./board-view.js";
import { element } from "./dom.js";
import { familyOf, goalTitle } from "./families.js";
import { worded } from "./keypad.js";
import * as markings from "./markings.js";

const ARROWS = { Up: "↑", Left: "←", Right: "→", Down: "↓" };

const under = (text) => element("small", { class: "name" }, text);

const sideKeys = ({ board, cell }, keyFor) =>
  Object.entries(DIRECTIONS).map(([side, way]) => {
    const other = cell === null ? null : neighbour(board, cell, way);
    return { usable: other !== null, ...keyFor(side.toLowerCase(), ARROWS[side], other) };
  });

const eitherWay = (key, off, on) => (editor) =>
  [false, true].map((value) =>
    worded(value ? on : off, () => editor.set({ [key]: value }), {
      pressed: Boolean(editor.board[key]) === value,
    }),
  );

function cageKeys(editor) {
  const { board, cell, mark, set } = editor;
  return [
    ...sideKeys(editor, (side, arrow, other) => ({
      ...worded(`Join ${arrow}`, () => mark(markings.inCageOf, other)),
      name: `Join the cage ${side}`,
      usable: ![undefined, cageOf(board, cell)].includes(cageOf(board, other)),
    })),
    worded("Own cage", () => mark(markings.inOwnCage)),
    worded("No cage", () => mark(markings.outOfCage)),
    worded("Clear all", () => set({ cages: null }), { name: "No cages at all" }),
  ];
}

function regionKeys({ board, cell, tints, mark, set }) {
  const boxes = familyOf(board).boxes[board.size] ?? [];
  const keys = regionSizes(board).map((count, index) => {
    const letter = regionLetter(index + 1);
    const isUneven = boxes.length ? count !== board.size : !count;
    return {
      name: `Region ${letter}`,
      content: [letter, isUneven ? element("small", { class: "uneven" }, count) : ""],
      press: () => mark(markings.inRegion, index + 1),
      pressed: regionsOf(board)[cell] === index + 1,
      tint: tintOf(index + 1, tints),
    };
  });
  const plain = worded("Boxes", () => set({ regions: null, box: boxes[0] }), {
    name: "Plain boxes",
  });
  return boxes.length ? [...keys, plain] : keys;
}

export const MARKING_TOOLS = {
  cages: { title: "Cages", keys: cageKeys },
  regions: { title: "Regions", help: "Pick a cell, then its region.", keys: regionKeys },
  box: {
    title: "Box shape",
    help: "Rows × columns of one box.",
    applies: ({ board }) => familyOf(board).boxes[board.size]?.length > 1,
    keys: ({ board, set }) =>
      familyOf(board).boxes[board.size].map((box) =>
        worded(box.join(" × "), () => set({ box, regions: null }), {
          pressed: String(box) === String(board.box),
        }),
      ),
  },
  diagonals: {
    title: "Diagonals",
    help: "Do the two long diagonals count?",
    keys: eitherWay("diagonals", "No diagonals", "Diagonals count"),
  },
  signs: {
    title: "Signs",
    help: "A key changes the sign on that side.",
    keys: (editor) =>
      sideKeys(editor, (side, _, other) => ({
        name: `Sign ${side}`,
        content: [signShown(signBetween(editor.board, editor.cell, other)) || "·", under(side)],
        press: () => editor.mark(markings.withNextSign, other),
      })),
  },
  walls: {
    title: "Walls",
    help: "A key adds or removes the wall on that side.",
    keys: (editor) =>
      sideKeys(editor, (side, arrow, other) => ({
        name: `Wall ${side}`,
        content: [arrow, under(side)],
        press: () => editor.mark(markings.withWallToggled, other),
        pressed: Boolean(wallBetween(editor.board, editor.cell, other)),
      })),
  },
  distinct: {
    title: "Alike lines",
    help: "May two rows, or two columns, be the same?",
    keys: eitherWay("distinct", "Lines may be alike", "All lines differ"),
  },
  goal: {
    title: "Goal",
    help: "How are the tiles to end?",
    keys: ({ board, set }) =>
      familyOf(board).goals.map((goal, index) =>
        worded(goalTitle(goal), () => set({ goal }), {
          pressed: board.goal ? goal === board.goal : !index,
        }),
      ),
  },
};
