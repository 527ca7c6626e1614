// The game in progress, which all tabs share through the browser's storage.
// { version, stamp, title, symbols, tints, boards, undone, finished, hints, hint }, where `boards`
// is the undo history, and `hint` the server's with the `page` reached.

import { familyOf } from "./families.js";
import { freshId, recall, remember } from "./storage.js";

const VERSION = 2;

/** Version 0.1 stored no version, and none of these. Its boards are still of today's form. */
const SINCE_FIRST_RELEASE = { version: VERSION, stamp: "", tints: null, undone: [], hint: null };

const isBoard = (board) =>
  board?.cells?.length === board?.size ** 2 && Array.isArray(board.entered) && familyOf(board);

/** Null where there is none, or what is stored is damaged. */
export function recallGame() {
  const game = { ...SINCE_FIRST_RELEASE, ...recall("game") };
  const lists = [game.boards, game.undone, game.symbols];
  const isSound = lists.every(Array.isArray) && game.boards.length && game.boards.every(isBoard);
  return game.version === VERSION && isSound ? game : null;
}

export function keepGame(game) {
  const stamped = { ...game, stamp: freshId() };
  // Where nothing can be stored, what is there must not pass for another tab's move.
  return remember("game", stamped) ? stamped : { ...game, stamp: recallGame()?.stamp };
}

export const freshGame = (title, board, look) => ({
  ...SINCE_FIRST_RELEASE,
  ...look,
  title,
  boards: [board],
  finished: false,
  hints: 0,
});

export const isInProgress = (game) => Boolean(game && !game.finished && game.boards.length > 1);
