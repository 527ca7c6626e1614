// The game in progress, which all tabs share through the browser's storage. A practice is kept in
// a `slot` of its own, so that it costs no game.
// { version, stamp, title, symbols, tints, moves, at, finished, hints, hint, takingNotes }, where
// `moves` are the patches from the first board on, `at` is how many of them are not undone, and
// `hint` is the server's with the `page` reached. In memory it also has all the `boards`.

import { familyOf } from "./families.js";
import { patchBetween, statesOf } from "./patches.js";
import { freshId, keepWork, recall } from "./storage.js";
import { upgradedGame } from "./upgrades.js";

const VERSION = 3;

const isBoard = (board) =>
  board?.cells?.length === board?.size ** 2 && Array.isArray(board.entered) && familyOf(board);

/** Null where there is none, what is stored is damaged, or it is the game `known`. */
export function recallGame(slot, known = null) {
  const stored = recall(slot);
  if (!stored || (stored.stamp ?? "") === known?.stamp) return null;
  try {
    const { first, ...game } = upgradedGame(stored);
    const boards = statesOf(first, game.moves);
    const isSound = boards.every(isBoard) && game.at in boards && Array.isArray(game.symbols);
    return game.version === VERSION && isSound ? { ...game, boards } : null;
  } catch {
    return null;
  }
}

export function keepGame(slot, { boards, ...game }) {
  const stamp = freshId();
  if (keepWork(slot, { ...game, stamp, first: boards[0] })) return { ...game, boards, stamp };
  // Where nothing can be stored, what is there must not pass for another tab's move.
  return { ...game, boards, stamp: recall(slot)?.stamp ?? "" };
}

export const freshGame = (title, board, { symbols, tints, colours }) => ({
  version: VERSION,
  title,
  symbols,
  tints,
  colours,
  boards: [board],
  moves: [],
  at: 0,
  finished: false,
  hints: 0,
  hint: null,
  takingNotes: false,
});

/** What changes in the game when a move leads to `board`. */
export const moveTo = ({ boards, moves, at }, board) => ({
  boards: [...boards.slice(0, at + 1), board],
  moves: [...moves.slice(0, at), patchBetween(boards[at], board)],
  at: at + 1,
  hint: null,
});

export const isInProgress = (game) => Boolean(game && !game.finished && game.at > 0);
