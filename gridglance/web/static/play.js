// The Play view. The browser keeps the game; the server judges each move and gives the hints.

import { goTo, returnTo, whereAmI } from "./address.js";
import { DIRECTIONS, isCrossed, neighbour, notesAt } from "./board.js";
import { BoardView } from "./board-view.js";
import { postPatiently } from "./busy.js";
import { askWhyWrong, framesOf, positionOf, showRating } from "./coaching.js";
import { Breather, byId, dialogIsOpen, historyKey, keepingFocus } from "./dom.js";
import { onPress, setUsable, showText, toast } from "./dom.js";
import { familyOf } from "./families.js";
import { freshGame, isInProgress, keepGame, moveTo, recallGame } from "./game.js";
import { showGame } from "./game-view.js";
import { gestureOf } from "./gestures.js";
import { FIRST_PAGE, pageAfter, pageBefore } from "./hint-pages.js";
import { CROSS, ERASE, Typist } from "./keypad.js";
import { showLesson } from "./lesson.js";
import { startSetup } from "./new-game.js";
import { postForJson } from "./server.js";
import { onOtherTab } from "./storage.js";
import { pathOf, strays, tracedTo } from "./tracing.js";

const MOVED_ON = "This game went on in another tab, and this is where it stands now.";

const view = new BoardView(byId("game-board"), { onChoose, onTap, onTrace });
const typist = new Typist(view, put);
const breather = new Breather(render);

const games = { game: null, practice: null };
let slot = "game"; // which of them is in view
let remark = null; // { tone, text, conflicts }: shown in place of the rules until the next turn
let turns = []; // the first is under way: a quick player moves before the last has been judged
let request = new AbortController(); // of those turns

const game = () => games[slot];
const board = () => game().boards[game().at];
const gesture = () => gestureOf(board());
const takes = (mark) => familyOf(board()).marks.includes(mark);
const position = () => ({ board: board(), look: game() });
const post = (path, more) =>
  postForJson(path, { ...positionOf(position()), ...more }, { signal: request.signal });

/** Takes on the stored game if another tab has changed it. */
function catchUp(which = slot) {
  const stored = recallGame(which, games[which]);
  if (stored) games[which] = stored;
  return Boolean(stored);
}

function save(changes) {
  if (catchUp()) throw new Error(MOVED_ON);
  games[slot] = keepGame(slot, { ...game(), ...changes });
}

/** The turns that wait were meant for a board that will not come about. */
function dropTurns() {
  request.abort();
  request = new AbortController();
  turns = [];
}

async function inTurn(action) {
  if (turns.push(action) > 1) return;
  const { signal } = request;
  while (turns.length && !signal.aborted) {
    remark = null;
    byId("game-busy").hidden = false;
    byId("play-view").ariaBusy = true;
    try {
      await turns[0]();
      if (!signal.aborted) turns.shift();
    } catch (error) {
      if (signal.aborted) return;
      dropTurns();
      remark = { tone: "bad", text: error.message };
    }
    render();
  }
}

function render() {
  const [section, part] = whereAmI();
  if (section !== "play") return;
  const isSetup = !game() || part === "new";
  document.body.dataset.screen = isSetup ? "setup" : "game";
  byId("play-view").ariaBusy = turns.length > 0;
  byId("setup").hidden = !isSetup;
  byId("game").hidden = isSetup;
  byId("resume").hidden = !game() || game().finished;
  if (isSetup) return;
  const state = { remark, isBusy: turns.length > 0, isPractice: slot === "practice", put };
  keepingFocus(
    () => showGame(view, game(), state),
    () => byId("game-hint").focus(),
  );
  setUsable(byId("game-hint"), !breather.resting && !turns.includes(unfoldHint));
  setUsable(byId("play-again"), !breather.resting);
}

async function move({ action = "move", cell = null, symbol = 0 }) {
  if (game().finished) return;
  const verdict = await post("game/move", { action, cell, symbol });
  if (!verdict.accepted) {
    remark = { tone: "bad", text: verdict.reason, conflicts: verdict.conflicts };
    if (cell !== null) view.flash(cell);
    return;
  }
  const { finished } = verdict;
  save({ ...moveTo(game(), verdict.board), finished });
  if (!finished) return;
  view.chosen = null;
  // The button for another game appears under the finger that won this one.
  breather.rest();
  byId("play-again").focus();
}

function put(symbol, cell = view.chosen) {
  if (cell === null) {
    remark = { tone: "warn", text: "Pick a cell first." };
    return render();
  }
  const action = { [CROSS]: "cross", [ERASE]: "erase" }[symbol];
  inTurn(() => move({ action: action ?? (game().takingNotes ? "note" : "move"), cell, symbol }));
}

function onChoose() {
  typist.finish();
  if (game().takingNotes) render();
}

function onTap(cell, { byKey }) {
  if (gesture().pushes) inTurn(() => move({ cell }));
  else if (gesture().traces && byKey) onTrace(cell);
}

/** A line must keep up with the finger, so only a step that could matter goes to the server. */
function onTrace(cell, isDrag) {
  inTurn(async () => {
    if (game().finished || (isDrag && strays(board(), cell))) return;
    const drawn = tracedTo(board(), cell);
    const isPlain = drawn && !board().cells[cell] && drawn.length < board().cells.length;
    if (isPlain && !endsPath()) save(moveTo(game(), { ...board(), drawn }));
    else if (cell !== pathOf(board()).at(-1)) await move({ cell });
  });
}

/** Whether the path has reached the last number, past which it may not go. */
const endsPath = () => board().cells[pathOf(board()).at(-1)] === Math.max(...board().cells);

/** An arrow moves the piece that can go that way, or draws the path on. */
function steer([down, right]) {
  const end = pathOf(board()).at(-1) ?? board().cells.indexOf(1);
  const cell = gesture().pushes
    ? neighbour(board(), board().cells.indexOf(0), [-down, -right])
    : neighbour(board(), end, [down, right]);
  return cell === null ? null : move({ cell });
}

function travel(steps) {
  const [before, at] = [board(), game().at + steps];
  if (game().finished || !(at in game().boards)) return;
  save({ at, hint: null });
  const state = (one, cell) => String([one.cells[cell], notesAt(one, cell), isCrossed(one, cell)]);
  const changed = before.cells.findIndex((_, cell) => state(before, cell) !== state(board(), cell));
  if (changed >= 0) view.chosen = changed;
}

async function unfoldHint() {
  const { hint, hints, finished } = game();
  const page = hint && pageAfter(hint.page, hint.counts);
  if (finished) return;
  if (!hint) {
    save({ hint: { ...(await post("game/hint")), page: FIRST_PAGE }, hints: hints + 1 });
  } else if (page) {
    save({ hint: { ...hint, page } });
    if (page.step === hint.counts[page.level - 1] - 1) view.chosen = hint.cell;
  } else {
    await move(hint.move);
  }
}

function foldHint() {
  const { hint } = game();
  const page = hint && pageBefore(hint.page, hint.counts);
  save({ hint: page && { ...hint, page } });
}

function pressHint() {
  if (byId("game-hint").ariaDisabled) return;
  inTurn(unfoldHint);
  breather.rest();
}

function enlargeHint() {
  const { steps, page, practice } = game().hint;
  showLesson("Hint", framesOf(steps, game(), board(), { practice }), page.step);
}

const toggleNotes = () =>
  takes("notes") && inTurn(() => save({ takingNotes: !game().takingNotes }));

function mayReplaceGame() {
  catchUp("game");
  return !isInProgress(games.game) || confirm("This replaces the game that you are playing.");
}

/** `made` has a title, a board and its look, and may have more for the game to keep. */
function start(which, { title, board: first, look, ...more }) {
  dropTurns();
  games[which] = keepGame(which, { ...freshGame(title, first, look), ...more });
  view.chosen = remark = null;
}

async function order(choice) {
  if (!mayReplaceGame()) return;
  showText(byId("setup-problem"), "");
  const made = await postPatiently("Making your puzzle…", "game/new", choice).catch((error) =>
    showText(byId("setup-problem"), error.message),
  );
  if (!made) return;
  start("game", made);
  returnTo("play");
}

/** `practice` is { puzzle, technique }. */
export async function practise(practice) {
  const made = await postPatiently("Finding a position…", "coach/practice", practice).catch(
    (error) => toast(error.message),
  );
  if (!made) return;
  start("practice", { ...made, practice });
  goTo("play", "practice");
}

export function carryOn(made) {
  if (!mayReplaceGame()) return;
  start("game", made);
  goTo("play");
}

function handleKey(event) {
  if (document.body.dataset.screen !== "game" || game().finished || dialogIsOpen()) return;
  const key = event.ctrlKey || event.metaKey || event.altKey ? "" : event.key;
  const [asked, way] = [historyKey(event), DIRECTIONS[key.replace("Arrow", "")]];
  if (asked) inTurn(() => travel(asked === "undo" ? -1 : 1));
  else if (key.toLowerCase() === "h") event.repeat || pressHint();
  else if (key.toLowerCase() === "n") toggleNotes();
  else if (gesture().fills) {
    view.handleArrow(event);
    typist.handleKey(event, game().symbols, takes("crossed"));
  } else if (way) {
    event.preventDefault();
    inTurn(() => steer(way));
  }
}

/** Draws whatever the address names. */
export function showPlaying() {
  const before = document.body.dataset.screen;
  const named = whereAmI()[1] === "practice" ? "practice" : "game";
  if (named !== slot) {
    dropTurns();
    [slot, view.chosen] = [named, null];
  }
  remark = null;
  showText(byId("setup-problem"), "");
  catchUp();
  render();
  const heading = { game: "game-title", setup: "setup-title" }[document.body.dataset.screen];
  const isFocusLost = !document.activeElement.offsetParent;
  if (heading && before && isFocusLost) byId(heading).focus({ preventScroll: true });
}

export function startPlaying() {
  const presses = {
    resume: () => returnTo("play"),
    "new-game": () => goTo("play", "new"),
    "leave-practice": () => returnTo(...(history.state?.from ?? "play").split("/")),
    "play-again": () => (slot === "game" ? goTo("play", "new") : practise(game().practice)),
    "undo-move": () => inTurn(() => travel(-1)),
    "redo-move": () => inTurn(() => travel(1)),
    "hint-back": () => inTurn(foldHint),
    "game-hint": pressHint,
    "game-enlarge": enlargeHint,
    "game-practise": () => practise(game().hint.practice),
    "game-why": () => askWhyWrong(position(), [game().hint.cell]),
    "game-rate": () => showRating(position()),
    "game-cancel": () => (dropTurns(), render()),
    "take-notes": toggleNotes,
  };
  startSetup(order);
  for (const [id, action] of Object.entries(presses)) onPress(byId(id), action);
  // Before the board's own, so that an arrow can move a piece instead of the choice.
  document.addEventListener("keydown", handleKey, { capture: true });
  onOtherTab(() => turns.length || (catchUp() && render()));
}
