// Corrections to a board's markings. Each gives the fields of the board that change.

import { cageOf, cellAt, placeOf, regionsOf, signBetween } from "./board.js";
import { range } from "./dom.js";

const NEXT_SIGN = { none: "=", "=": "x" };

export const markingsOf = ({ box, regions, cages, diagonals, signs, from_zero }) => ({
  box,
  regions,
  cages,
  diagonals,
  signs,
  from_zero,
});

export function inRegion(board, cell, region) {
  const { size } = board;
  const all = regionsOf(board).with(cell, region);
  return { box: null, regions: range(size).map((row) => all.slice(row * size, (row + 1) * size)) };
}

export function outOfCage(board, cell) {
  const cages = (board.cages ?? []).map(({ sum, cells }) => ({
    sum,
    cells: cells.filter((place) => cellAt(board, place) !== cell),
  }));
  return { cages: cages.filter(({ cells }) => cells.length) };
}

/** Its sum is a stand-in, until the player gives one. */
export const inOwnCage = (board, cell) => ({
  cages: [
    ...outOfCage(board, cell).cages,
    { sum: board.cells[cell] || 1, cells: [placeOf(board, cell)] },
  ],
});

export function inCageOf(board, cell, other) {
  const left = { ...board, ...outOfCage(board, cell) };
  const joined = cageOf(left, other);
  const grown = { ...joined, cells: [...joined.cells, placeOf(board, cell)] };
  return { cages: left.cages.map((cage) => (cage === joined ? grown : cage)) };
}

export function withSum(board, cell, sum) {
  const caged = cageOf(board, cell) ? board : { ...board, ...inOwnCage(board, cell) };
  const own = cageOf(caged, cell);
  return { cages: caged.cages.map((cage) => (cage === own ? { ...cage, sum } : cage)) };
}

/** From no sign to =, to ×, and round again. */
export function withNextSign(board, cell, other) {
  const old = signBetween(board, cell, other);
  const sign = NEXT_SIGN[old?.sign ?? "none"];
  const signs = (board.signs ?? []).filter((kept) => kept !== old);
  const cells = [placeOf(board, cell), placeOf(board, other)];
  return { signs: sign ? [...signs, { cells, sign }] : signs };
}
