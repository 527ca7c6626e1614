// All that the player has brought and said about one puzzle. The browser keeps the last few.

import { FIRST_PAGE } from "./hint-pages.js";
import { patchesOf, statesOf } from "./patches.js";
import { freshId, keepBytes, keepWork, recall, recallBytes, remember } from "./storage.js";
import { upgradedPuzzle } from "./upgrades.js";

const VERSION = 2;
const MOST_KEPT = 8;
const MOST_EDITS = 200;
const MODES = ["answer", "hint", "mistakes"];

export const UNTOUCHED = {
  number: null, // which of the picture's boards it is, from 1, once the player has chosen
  placement: null, // { corners, puzzle, size, box }, from the corner dialog
  // What the picture really shows:
  names: {}, // clear cell -> the symbol that its picture is, once the player has named one
  fixes: {}, // cell -> { mark, entered }, with `confirms` where that is what was read
  kinds: {}, // cell -> whether its symbol is the player's entry
  notes: {}, // cell -> its notes
  crosses: {}, // cell -> whether it is crossed out
  markings: null, // all of them, once one has been corrected or confirmed
  confirmsMarkings: false, // whether they are just as they were read
  unchecked: [], // cells whose markings were doubted, and which no correction has touched
  // What the player has done since it was taken:
  played: {}, // cell -> symbol
  pencilled: {}, // the board's `notes`, `crossed` or `drawn`, where they have changed
  hintsTaken: 0,
  // What is shown:
  page: FIRST_PAGE, // of the open hint
  repair: 0, // which of the ways out
  board: null, // what all this amounts to: our guess, until the server has answered
};

/** The mode that the player last chose, in which a new puzzle opens. */
export const usualMode = () => MODES.find((mode) => mode === recall("mode")) ?? MODES[0];

/** [{ id, name, touched, mode, thumbnail }], the latest first. */
export function recentPuzzles() {
  const kept = recall("puzzles");
  return Array.isArray(kept) ? kept.filter((one) => one?.id) : [];
}

export function forgetPuzzle(id) {
  remember(
    "puzzles",
    recentPuzzles().filter((other) => other.id !== id),
  );
  keepWork(`puzzle.${id}`, null);
  keepBytes(id, null);
}

export class Puzzle {
  edits = [UNTOUCHED];
  at = 0;
  look = null; // { symbols, tints }
  tool = "symbols"; // of the editor
  movesShown = 0; // of an answer that is a list of moves
  followed = null; // the cells after those moves
  thumbnail = null;

  /** A picture has `bytes`. A typed board has `text`, and may have the `family` that it is of. */
  constructor({ id = freshId(), name, bytes, text, family, mode }) {
    Object.assign(this, { id, name, bytes, text, family, mode });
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
    const { placement, markings, names, fixes, kinds } = this.now;
    return Boolean(placement || markings || Object.keys({ ...names, ...fixes, ...kinds }).length);
  }

  /** A step that Undo takes back. It closes the open hint, unless `changes` has a page. */
  edit(changes) {
    const next = { ...this.now, page: FIRST_PAGE, repair: 0, ...changes };
    this.edits = [...this.edits.slice(0, this.at + 1), next].slice(-MOST_EDITS);
    this.at = this.edits.length - 1;
    this.follow(0, null);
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
    this.follow(0, null);
  }

  follow(count, cells) {
    this.movesShown = count;
    this.followed = count ? cells : null;
  }

  /** Makes the moves that the player has followed a part of the board. */
  takeFollowedMoves() {
    const cells = this.followed;
    if (cells) this.edit({ played: { ...cells }, board: { ...this.now.board, cells } });
  }

  /** Goes from board `from` of the picture to another. Each keeps its own corrections. */
  turnToBoard(number, from) {
    this.amend({ number: from });
    const earlier = this.edits.slice(0, this.at).findLast((edit) => edit.number === number);
    this.edit(earlier ?? { ...UNTOUCHED, number });
  }

  /** Takes on what is stored, which another tab may have changed. */
  catchUp() {
    try {
      const stored = upgradedPuzzle(recall(`puzzle.${this.id}`), usualMode());
      const { version, first, changes, ...kept } = stored;
      const edits = statesOf(first, changes).map((edit) => ({ ...UNTOUCHED, ...edit }));
      if (version !== VERSION || !edits[kept.at]) return false;
      const { thumbnail = null } = recentPuzzles().find(({ id }) => id === this.id) ?? {};
      Object.assign(this, kept, { edits, thumbnail });
      return true;
    } catch {
      return false;
    }
  }

  async keepPicture() {
    if (this.bytes) await keepBytes(this.id, this.bytes);
  }

  keep() {
    const { id, bytes, edits, thumbnail, ...kept } = this;
    const others = recentPuzzles().filter((other) => other.id !== id);
    const touched = edits.length > 1;
    keepWork("puzzles", [{ id, name: this.name, touched, mode: this.mode, thumbnail }, ...others]);
    // One that cost the player no work makes room first.
    if (others.length >= MOST_KEPT)
      forgetPuzzle((others.slice(1).findLast((other) => !other.touched) ?? others.at(-1)).id);
    const history = { first: edits[0], changes: patchesOf(edits) };
    keepWork(`puzzle.${id}`, { version: VERSION, ...kept, ...history });
  }
}
