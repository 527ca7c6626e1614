// A board as the server sends it: { puzzle, size, box, cells, entered }, where a cell is
// row * size + column from 0. Its `symbols` come apart, as a list of { name, label, picture }.

import { element } from "./dom.js";

export const isEntry = (board, cell) => board.entered.includes(cell);

export function withCell(board, cell, symbol, entry) {
  const others = board.entered.filter((other) => other !== cell);
  return {
    ...board,
    cells: board.cells.map((old, index) => (index === cell ? symbol : old)),
    entered: symbol && entry ? [...others, cell] : others,
  };
}

export const glyph = ({ label, picture }) =>
  picture ? element("img", { src: picture, alt: "" }) : label;
