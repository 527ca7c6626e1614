// All that the player has brought and said about one puzzle. The browser keeps the last few.

import { FIRST_PAGE } from "./hint-pages.js";
import { freshId, recall, recallBytes, remember, rememberBytes } from "./storage.js";

const VERSION = 1;
const MOST_KEPT = 8;
const MOST_EDITS = 200;

export const UNTOUCHED = {
  placement: null, // { corners, puzzle, size, box }, from the corner dialog
  fixes: {}, // cell -> { mark, entered }: what the picture really shows
  notes: {}, // cell -> its notes
  crosses: {}, // cell -> whether it is crossed out
  markings: null, // all of them, once one has been corrected
  played: {}, // cell -> symbol: the moves made since the picture was taken
  hintsTaken: 0,
  page: FIRST_PAGE, // of the open hint
  board: null, // what all this amounts to: our guess, until the server has answered
};

/** [{ id, name, touched }], the latest first. */
export function recentPuzzles() {
  const kept = recall("puzzles");
  return Array.isArray(kept) ? kept.filter((one) => one?.id) : [];
}

export function forgetPuzzle(id) {
  remember(
    "puzzles",
    recentPuzzles().filter((other) => other.id !== id),
  );
  remember(`puzzle.${id}`, null);
  rememberBytes(id, null);
}

export class Puzzle {
  edits = [UNTOUCHED];
  at = 0;
  look = null; // { symbols, tints }
  movesShown = 0; // of an answer that is a list of moves

  /** A picture has `bytes`, and a typed board `text`. */
  constructor({ id = freshId(), name, bytes, text }) {
    Object.assign(this, { id, name, bytes, text });
  }

  /** Null if the browser no longer has it. */
  static async recall(id) {
    const puzzle = new Puzzle({ id });
    if (!puzzle.catchUp()) return null;
    if (puzzle.text === undefined) puzzle.bytes = await recallBytes(id);
    return (puzzle.text ?? puzzle.bytes) ? puzzle : null;
  }

  get now() {
    return this.edits[this.at];
  }

  get file() {
    return this.bytes && new File([this.bytes], this.name);
  }

  get isCorrected() {
    const { placement, markings, fixes } = this.now;
    return Boolean(placement || markings || Object.keys(fixes).length);
  }

  /** A step that Undo takes back. It closes the open hint, unless `changes` has a page. */
  edit(changes) {
    const next = { ...this.now, page: FIRST_PAGE, ...changes };
    this.edits = [...this.edits.slice(0, this.at + 1), next].slice(-MOST_EDITS);
    this.at = this.edits.length - 1;
    this.movesShown = 0;
  }

  /** A change that is no step of its own. */
  amend(changes) {
    this.edits[this.at] = { ...this.now, ...changes };
  }

  canTravel(steps) {
    return this.at + steps in this.edits;
  }

  travel(steps) {
    this.at += steps;
    this.movesShown = 0;
  }

  /** Takes on what is stored, which another tab may have changed. */
  catchUp() {
    const { version, ...kept } = recall(`puzzle.${this.id}`) ?? {};
    const isSound = version === VERSION && Boolean(kept.edits?.[kept.at]);
    if (isSound) Object.assign(this, kept);
    return isSound;
  }

  /** False if the browser refuses. */
  async keepPicture() {
    return !this.bytes || (await rememberBytes(this.id, this.bytes)) !== null;
  }

  keep() {
    const { id, name, text, edits, at, look, movesShown } = this;
    const others = recentPuzzles().filter((other) => other.id !== id);
    const touched = edits.length > 1;
    remember("puzzles", [{ id, name, touched }, ...others]);
    // One that cost the player no work makes room first.
    if (others.length >= MOST_KEPT)
      forgetPuzzle((others.slice(1).findLast((other) => !other.touched) ?? others.at(-1)).id);
    return remember(`puzzle.${id}`, { version: VERSION, name, text, edits, at, look, movesShown });
  }
}
