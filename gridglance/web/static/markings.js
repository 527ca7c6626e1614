// Corrections to a board's markings. Each gives the fields of the board that change.

import { cageOf, cellAt, placeOf, regionsOf, signBetween, wallBetween } from "./board.js";
import { range } from "./dom.js";
import { familyOf } from "./families.js";
import { isSame } from "./patches.js";

export function inRegion(board, cell, region) {
  const { size } = board;
  const all = regionsOf(board).with(cell, region);
  return { box: null, regions: range(size).map((row) => all.slice(row * size, (row + 1) * size)) };
}

export function outOfCage(board, cell) {
  const cages = (board.cages ?? []).map((cage) => ({
    ...cage,
    cells: cage.cells.filter((place) => cellAt(board, place) !== cell),
  }));
  return { cages: cages.filter(({ cells }) => cells.length) };
}

const numberKey = (board) => (familyOf(board).operators.length ? "target" : "sum");

/** Its number is a stand-in, until the player gives one. */
export function inOwnCage(board, cell) {
  const cage = { [numberKey(board)]: board.cells[cell] || 1, cells: [placeOf(board, cell)] };
  return { cages: [...outOfCage(board, cell).cages, cage] };
}

export function inCageOf(board, cell, other) {
  const left = { ...board, ...outOfCage(board, cell) };
  const joined = cageOf(left, other);
  const grown = { ...joined, cells: [...joined.cells, placeOf(board, cell)] };
  return { cages: left.cages.map((cage) => (cage === joined ? grown : cage)) };
}

function withCageChanged(board, cell, changes) {
  const caged = cageOf(board, cell) ? board : { ...board, ...inOwnCage(board, cell) };
  const own = cageOf(caged, cell);
  return { cages: caged.cages.map((cage) => (cage === own ? { ...cage, ...changes } : cage)) };
}

export const withNumber = (board, cell, number) =>
  withCageChanged(board, cell, { [numberKey(board)]: number });
export const withOperator = (board, cell, op) => withCageChanged(board, cell, { op });

/** From no sign through each of the puzzle's, one that points in both ways, and round again. */
export function withNextSign(board, cell, other) {
  const cells = [cell, other].sort((a, b) => a - b).map((one) => placeOf(board, one));
  const round = familyOf(board).signs.flatMap((sign) =>
    (sign === "<" ? [cells, cells.toReversed()] : [cells]).map((ends) => ({ cells: ends, sign })),
  );
  const old = signBetween(board, cell, other);
  const at = round.findIndex((one) => one.sign === old?.sign && isSame(one.cells, old.cells));
  const others = (board.signs ?? []).filter((kept) => kept !== old);
  return { signs: [...others, ...round.slice(at + 1, at + 2)] };
}

export function withWallToggled(board, cell, other) {
  const [old, walls] = [wallBetween(board, cell, other), board.walls ?? []];
  const ends = [placeOf(board, cell), placeOf(board, other)];
  return { walls: old ? walls.filter((wall) => wall !== old) : [...walls, ends] };
}
