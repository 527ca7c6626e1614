// A board in the server's JSON form. A cell is row * size + column from 0, but markings, notes and
// crosses give a place, [row, column] from 1. Its `symbols` come apart: { name, label, picture }.

import { element, range } from "./dom.js";
import { familyOf } from "./families.js";

export const DIRECTIONS = { Up: [-1, 0], Left: [0, -1], Right: [0, 1], Down: [1, 0] };

export const OPERATORS = { "+": "+", "-": "−", "*": "×", "/": "÷" };

const POINTING = { "0,1": "<", "0,-1": ">", "1,0": "∧", "-1,0": "∨" }; // by the way to the larger

export const placeOf = ({ size }, cell) => [Math.floor(cell / size) + 1, (cell % size) + 1];
export const cellAt = ({ size }, [row, column]) => (row - 1) * size + column - 1;
export const holds = (board, places, cell) => places.some((place) => cellAt(board, place) === cell);

/** Null past the edge. */
export function neighbour(board, cell, [down, right]) {
  const [row, column] = placeOf(board, cell);
  const place = [row + down, column + right];
  return place.every((line) => line >= 1 && line <= board.size) ? cellAt(board, place) : null;
}

export const isEntry = (board, cell) => board.entered.includes(cell);
export const isCrossed = (board, cell) => holds(board, board.crossed ?? [], cell);
export const cageOf = (board, cell) => board.cages?.find(({ cells }) => holds(board, cells, cell));
export const notesAt = (board, cell) =>
  board.notes?.find((note) => cellAt(board, note.cell) === cell)?.values ?? [];
export const signBetween = (board, ...pair) =>
  board.signs?.find(({ cells }) => pair.every((cell) => holds(board, cells, cell)));

export const wallBetween = (board, ...pair) =>
  board.walls?.find((cells) => pair.every((cell) => holds(board, cells, cell)));

export const cageLabel = ({ sum, target, op }) => `${sum ?? target}${OPERATORS[op] ?? ""}`;

export function signShown({ sign = "", cells } = {}) {
  if (sign !== "<") return sign.replace("x", "×");
  return POINTING[[0, 1].map((axis) => cells[1][axis] - cells[0][axis])];
}

/** All but what stands in the cells. */
export const markingsOf = ({ puzzle, size, cells, entered, notes, crossed, drawn, ...rest }) =>
  rest;

/** Each cell's region or box, counted from 1; null for a board with neither. */
export function regionsOf({ size, regions, box }) {
  if (regions || !box) return regions?.flat() ?? null;
  const band = (cell) => Math.floor(cell / size / box[0]);
  const stack = (cell) => Math.floor((cell % size) / box[1]);
  return range(size * size).map((cell) => band(cell) * (size / box[1]) + stack(cell) + 1);
}

export const regionSizes = (board) =>
  range(board.size).map((index) => regionsOf(board).filter((one) => one === index + 1).length);

/** Where regions stand in for boxes: the cells of those that are too large or too small. */
export function unevenCells(board) {
  if (!board.regions || !familyOf(board).takes.includes("box")) return [];
  const sizes = regionSizes(board);
  return regionsOf(board).flatMap((region, cell) => (sizes[region - 1] === board.size ? [] : cell));
}

export const regionLetter = (region) => String.fromCharCode(64 + region);

export function withCell(board, cell, symbol, entry) {
  const others = board.entered.filter((other) => other !== cell);
  return {
    ...board,
    cells: board.cells.with(cell, symbol),
    entered: symbol && entry ? [...others, cell] : others,
  };
}

export function withNotes(board, cell, values) {
  const others = (board.notes ?? []).filter((note) => cellAt(board, note.cell) !== cell);
  return { ...board, notes: [...others, { cell: placeOf(board, cell), values }] };
}

export function withCross(board, cell, crossed) {
  const others = (board.crossed ?? []).filter((place) => cellAt(board, place) !== cell);
  return { ...board, crossed: crossed ? [...others, placeOf(board, cell)] : others };
}

export const glyph = ({ label, picture }) =>
  picture ? element("img", { src: picture, alt: "" }) : label;
