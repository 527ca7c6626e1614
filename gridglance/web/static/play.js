// The Play view. The browser keeps the game; the server judges each move and gives the hints.

import { goTo, returnTo, whereAmI } from "./address.js";
import { DIRECTIONS, isCrossed, neighbour, notesAt } from "./board.js";
import { BoardView } from "./board-view.js";
import { Breather, byId, capitalised, counted, historyKey, onPress, setUsable } from "./dom.js";
import { dialogIsOpen, showNotice, showText } from "./dom.js";
import { familyOf, nounOf, rulesOf } from "./families.js";
import { freshGame, isInProgress, keepGame, recallGame } from "./game.js";
import { FIRST_PAGE, invitation, pageAfter, pageBefore, stepCount } from "./hint-pages.js";
import { CROSS, ERASE, Typist, showKeys, symbolKeys } from "./keypad.js";
import { startSetup } from "./new-game.js";
import { postForJson } from "./server.js";
import { onOtherTab } from "./storage.js";

const STUCK = "The board is full, but it breaks a rule. A hint will show where.";
const MOVED_ON = "This game went on in another tab, and this is where it stands now.";

const view = new BoardView(byId("game-board"), { onChoose, onTap });
const typist = new Typist(view, put);
const breather = new Breather(render);

let game = null;
let remark = null; // { tone, text, conflicts }: shown in place of the rules until the next turn
let takingNotes = false;
let turns = []; // the first is under way: a quick player moves before the last has been judged

const board = () => game.boards.at(-1);
const family = () => familyOf(board());
const position = () => ({ board: board(), names: game.symbols.map(({ name }) => name) });

/** Takes on the stored game if another tab has changed it. */
function catchUp() {
  const stored = recallGame();
  if (!stored || stored.stamp === game?.stamp) return false;
  game = stored;
  return true;
}

function save(changes) {
  if (catchUp()) throw new Error(MOVED_ON);
  game = keepGame({ ...game, ...changes });
}

async function inTurn(action) {
  if (turns.push(action) > 1) return;
  while (turns.length) {
    remark = null;
    byId("game-busy").hidden = false;
    byId("play-view").ariaBusy = true;
    try {
      await turns[0]();
      turns.shift();
    } catch (error) {
      // The moves that wait were meant for a board that has not come about.
      turns = [];
      remark = { tone: "bad", text: error.message };
    }
    render();
  }
}

function hintScene() {
  const { page, region, cell, is_mistake, outlines, steps } = game.hint;
  const step = page.level === 1 ? { region } : (page.level === 2 ? outlines : steps)[page.step];
  const isLast = page.level > 1 && page.step === steps.length - 1;
  const marks = {
    region: step.region,
    evidence: [...(step.cells ?? []), ...(step.evidence ?? [])].filter((one) => one !== cell),
    [is_mistake ? "wrong" : "target"]: isLast ? [cell] : [],
  };
  const count = stepCount(page, steps.length);
  const notice = {
    tone: is_mistake ? "bad" : "hint",
    headline: count && `${capitalised(count)}.`,
    text: step.reason ?? game.hint.where,
  };
  return { step, marks, notice };
}

function hintButtonText() {
  const { hint } = game;
  if (!hint) return "Hint";
  const last = family().moves_pieces ? "Move it" : hint.is_mistake ? "Clear it" : "Fill it in";
  return invitation(hint.page, hint.steps.length, family()) ?? last;
}

function progress() {
  if (game.finished) return "Finished";
  if (family().moves_pieces) return counted(game.boards.length - 1, "move");
  const empty = board().cells.filter((symbol) => !symbol).length;
  if (family().takes_crosses) return `${board().cells.length - empty} placed`;
  return `${counted(empty, "cell")} to go`;
}

function renderGame() {
  const { finished, symbols, tints, hint } = game;
  const standing = board().cells.includes(0)
    ? { tone: "plain", text: rulesOf(board()) }
    : { tone: "warn", text: STUCK };
  const { step, marks, notice } = hint ? hintScene() : { marks: {}, notice: standing };
  if (remark?.conflicts) marks.wrong = remark.conflicts;
  view.show({ board: board(), symbols, tints, marks, step });
  showNotice(byId("game-notice"), remark ?? notice);
  takingNotes &&= family().takes_notes;
  const noted = takingNotes ? notesAt(board(), view.chosen) : null;
  showKeys(byId("game-keys"), symbolKeys(symbols, put, { crosses: family().takes_crosses, noted }));

  byId("game-title").textContent = game.title;
  byId("game-progress").textContent = progress();
  byId("game-board").classList.toggle("finished", finished);
  byId("game-busy").hidden = !turns.length;
  byId("game-hint").textContent = hintButtonText();
  byId("take-notes").hidden = !family().takes_notes;
  byId("take-notes").ariaPressed = takingNotes;
  setUsable(byId("game-hint"), !breather.resting && !turns.includes(unfoldHint));
  setUsable(byId("hint-back"), hint);
  setUsable(byId("undo-move"), game.boards.length > 1);
  setUsable(byId("redo-move"), game.undone.length);
  for (const id of ["game-tools", "game-notice"]) byId(id).hidden = finished;
  for (const id of ["game-keys", "game-shortcuts"])
    byId(id).hidden = finished || family().moves_pieces;
  byId("finish").hidden = !finished;
  byId("finish-message").textContent =
    `You finished it with ${game.hints ? counted(game.hints, "hint") : "no hints"}.`;
}

function render() {
  const [section, part] = whereAmI();
  if (section !== "play") return;
  const isSetup = !game || part === "new";
  document.body.dataset.screen = isSetup ? "setup" : "game";
  byId("play-view").ariaBusy = turns.length > 0;
  byId("setup").hidden = !isSetup;
  byId("game").hidden = isSetup;
  byId("resume").hidden = !game || game.finished;
  showText(byId("setup-problem"), isSetup && remark?.text);
  if (!isSetup) renderGame();
}

async function move(action, cell, symbol = 0) {
  if (game.finished) return;
  const verdict = await postForJson("game/move", { ...position(), action, cell, symbol });
  if (!verdict.accepted) {
    remark = { tone: "bad", text: verdict.reason, conflicts: verdict.conflicts };
    view.flash(cell);
    return;
  }
  const { finished } = verdict;
  save({ boards: [...game.boards, verdict.board], undone: [], hint: null, finished });
  if (!finished) return;
  view.chosen = null;
  render();
  byId("play-again").focus();
}

function put(value, cell = view.chosen) {
  if (cell === null) {
    remark = { tone: "warn", text: "Pick a cell first." };
    return render();
  }
  const action = { [CROSS]: "cross", [ERASE]: "erase" }[value] ?? (takingNotes ? "note" : "move");
  inTurn(() => move(action, cell, value));
}

function onChoose() {
  typist.finish();
  if (takingNotes) render();
}

function onTap(cell) {
  if (family().moves_pieces) inTurn(() => move("move", cell));
}

/** An arrow moves the piece that can go that way. */
function push([down, right]) {
  const cell = neighbour(board(), board().cells.indexOf(0), [-down, -right]);
  return cell === null ? null : move("move", cell);
}

function travel(steps) {
  const line = [...game.boards, ...game.undone];
  const [before, count] = [board(), game.boards.length + steps];
  if (game.finished || count < 1 || count > line.length) return;
  save({ boards: line.slice(0, count), undone: line.slice(count), hint: null });
  const state = (one, cell) => String([one.cells[cell], notesAt(one, cell), isCrossed(one, cell)]);
  const changed = before.cells.findIndex((_, cell) => state(before, cell) !== state(board(), cell));
  if (changed >= 0) view.chosen = changed;
}

async function unfoldHint() {
  const { hint, hints, finished } = game;
  const page = hint && pageAfter(hint.page, hint.steps.length);
  if (finished) return;
  if (!hint) {
    const found = await postForJson("game/hint", position());
    save({ hint: { ...found, page: FIRST_PAGE }, hints: hints + 1 });
  } else if (page) {
    save({ hint: { ...hint, page } });
    if (page.step === hint.steps.length - 1) view.chosen = hint.cell;
  } else {
    await move(hint.is_mistake ? "erase" : "move", hint.cell, hint.value);
  }
}

function foldHint() {
  const page = game.hint && pageBefore(game.hint.page, game.hint.steps.length);
  save({ hint: page && { ...game.hint, page } });
}

function pressHint() {
  if (byId("game-hint").ariaDisabled) return;
  inTurn(unfoldHint);
  breather.rest();
}

function toggleNotes() {
  takingNotes = !takingNotes;
  render();
}

function mayReplaceGame() {
  catchUp();
  return !isInProgress(game) || confirm("This replaces the game that you are playing.");
}

function start(title, first, look) {
  game = keepGame(freshGame(title, first, look));
  view.chosen = remark = null;
  takingNotes = false;
}

function order(choice) {
  if (turns.length || !mayReplaceGame()) return;
  inTurn(async () => {
    const made = await postForJson("game/new", choice);
    const noun = nounOf(made.board);
    start(`${capitalised(noun)}, ${choice.level}`, made.board, made.look);
    if (whereAmI()[0] === "play") returnTo("play");
  });
}

function handleKey(event) {
  if (document.body.dataset.screen !== "game" || game.finished || dialogIsOpen()) return;
  const key = event.ctrlKey || event.metaKey || event.altKey ? "" : event.key;
  const [asked, way] = [historyKey(event), DIRECTIONS[key.replace("Arrow", "")]];
  if (asked) inTurn(() => travel(asked === "undo" ? -1 : 1));
  else if (key.toLowerCase() === "h") event.repeat || pressHint();
  else if (key.toLowerCase() === "n") toggleNotes();
  else if (!family().moves_pieces) {
    view.handleArrow(event);
    typist.handleKey(event, game.symbols, family().takes_crosses);
  } else if (way) {
    event.preventDefault();
    inTurn(() => push(way));
  }
}

export function carryOn(first, look) {
  if (!mayReplaceGame()) return;
  start(`Your ${nounOf(first)}`, first, look);
  goTo("play");
}

/** Draws whatever the address names. */
export function showPlaying() {
  const before = document.body.dataset.screen;
  remark = null;
  catchUp();
  render();
  const heading = { game: "game-title", setup: "setup-title" }[document.body.dataset.screen];
  const isFocusLost = !document.activeElement.offsetParent;
  if (heading && before && isFocusLost) byId(heading).focus({ preventScroll: true });
}

export function startPlaying() {
  startSetup(order);
  onPress(byId("resume"), () => returnTo("play"));
  onPress(byId("new-game"), () => goTo("play", "new"));
  onPress(byId("play-again"), () => goTo("play", "new"));
  onPress(byId("undo-move"), () => inTurn(() => travel(-1)));
  onPress(byId("redo-move"), () => inTurn(() => travel(1)));
  onPress(byId("hint-back"), () => inTurn(foldHint));
  onPress(byId("game-hint"), pressHint);
  onPress(byId("take-notes"), toggleNotes);
  // Before the board's own, so that an arrow can move a piece instead of the choice.
  document.addEventListener("keydown", handleKey, { capture: true });
  onOtherTab(() => turns.length || (catchUp() && render()));
}
