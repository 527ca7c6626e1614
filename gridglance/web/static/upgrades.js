// What earlier releases stored, brought to today's form.

import { patchesOf } from "./patches.js";

/** The page may now lie under any path. */
const relative = (symbols) =>
  symbols.map((symbol) => ({ ...symbol, picture: symbol.picture?.replace(/^\//, "") ?? null }));

/** It led to one move, which the server is told, since today it might take a smaller step. */
const upgradedHint = (hint) => ({
  ...hint,
  counts: [1, hint.outlines.length, hint.steps.length],
  action: hint.is_mistake ? "Clear it" : "Make the move",
  move: { action: hint.is_mistake ? "erase" : "move", cell: hint.cell, symbol: hint.value },
});

/** Before version 3, a game held the whole board for each move. The first had no version. */
export function upgradedGame(game) {
  if (game.version >= 3) return game;
  const { boards, undone = [], symbols, hint, ...rest } = game;
  return {
    stamp: "",
    tints: null,
    ...rest,
    version: 3,
    symbols: relative(symbols),
    first: boards[0],
    moves: patchesOf([...boards, ...undone]),
    at: boards.length - 1,
    hint: hint ? upgradedHint(hint) : null,
  };
}

/** Version 1 held each edit whole, and had no mode of its own: `mode` was that of all puzzles. */
export function upgradedPuzzle(puzzle, mode) {
  if (puzzle.version >= 2) return puzzle;
  const { edits, look, ...rest } = puzzle;
  const isHinted = edits.some(({ hintsTaken, page }) => hintsTaken || page.level > 1);
  return {
    ...rest,
    version: 2,
    mode: isHinted && mode === "answer" ? "hint" : mode,
    look: look && { ...look, symbols: relative(look.symbols) },
    first: edits[0],
    changes: patchesOf(edits),
  };
}
