// The Play view. The browser keeps the game; the server judges each move and gives the hints.

import { BoardView } from "./board-view.js";
import { byId, checkRadio, counted, toast } from "./dom.js";
import { postForJson } from "./server.js";
import { recall, remember } from "./storage.js";

const PUZZLE_NAMES = { sudoku: "Sudoku", fruit: "Fruit" };
const RULES = {
  sudoku: "Fill every row, column and box with each symbol once.",
  fruit: "Put two of each fruit in every row and column, never next to its like.",
};
const STUCK = "The board is full, but it breaks a rule. A hint will show where.";

const setup = byId("setup");
const view = new BoardView(byId("game-board"), byId("game-keys"), {
  onSymbol: (cell, symbol) => inTurn(() => move(cell, symbol)),
  onNoCell: () => render({ tone: "warn", text: "Pick a cell first." }),
});

let game = null; // { title, symbols, boards, finished, hints }, where `boards` is the undo history
let hint = null; // the server's, with the `level` reached
let turns = Promise.resolve();

const board = () => game.boards.at(-1);
const position = () => ({ board: board(), names: game.symbols.map(({ name }) => name) });

// A quick player makes the next move before the last has been judged.
function inTurn(action) {
  turns = turns.then(action).catch((error) => toast(error.message));
}

function hintMarks() {
  if (!hint) return {};
  if (hint.level === 1) return { region: hint.region };
  return {
    region: hint.region,
    evidence: hint.evidence,
    [hint.is_mistake ? "wrong" : "target"]: [hint.cell],
  };
}

function hintButtonText() {
  if (!hint) return "Hint";
  return ["Tell me why", "Show the symbol", hint.is_mistake ? "Clear it" : "Fill it in"][
    hint.level - 1
  ];
}

function standingMessage() {
  if (hint) return { tone: hint.is_mistake ? "bad" : "hint", text: hint.reasons[hint.level - 1] };
  if (!board().cells.includes(0)) return { tone: "warn", text: STUCK };
  return { tone: "plain", text: RULES[board().puzzle] };
}

function render(message = standingMessage(), conflicts = []) {
  const { finished } = game;
  const marks = { region: [], evidence: [], target: [], wrong: conflicts, ...hintMarks() };
  view.show(board(), game.symbols, marks);
  const empty = board().cells.filter((symbol) => !symbol).length;
  byId("game-title").textContent = game.title;
  byId("game-progress").textContent = finished ? "Finished" : `${counted(empty, "cell")} to go`;
  byId("game-board").classList.toggle("finished", finished);
  byId("game-message").dataset.tone = message.tone;
  byId("game-message").textContent = message.text;
  byId("game-hint").querySelector("span").textContent = hintButtonText();
  byId("undo-move").disabled = game.boards.length === 1;
  for (const id of ["game-keys", "game-tools", "game-message", "game-shortcuts"])
    byId(id).hidden = finished;
  byId("finish").hidden = !finished;
  byId("finish-message").textContent =
    `You finished it with ${game.hints ? counted(game.hints, "hint") : "no hints"}.`;
}

function changed() {
  hint = null;
  remember("game", game);
  render();
}

async function move(cell, symbol) {
  if (game.finished) return;
  const verdict = await postForJson("game/move", { ...position(), cell, symbol });
  if (!verdict.accepted) {
    render({ tone: "bad", text: verdict.reason }, verdict.conflicts);
    view.flash(cell);
    return;
  }
  game.boards.push(verdict.board);
  game.finished = verdict.finished;
  if (game.finished) view.chosen = null;
  changed();
  if (game.finished) byId("play-again").focus();
}

function undo() {
  if (game.finished || game.boards.length === 1) return;
  const undone = game.boards.pop();
  view.chosen = undone.cells.findIndex((symbol, cell) => symbol !== board().cells[cell]);
  changed();
}

async function unfoldHint() {
  if (game.finished) return;
  if (hint?.level === 3) return move(hint.cell, hint.is_mistake ? 0 : hint.value);
  if (!hint) {
    hint = { ...(await postForJson("game/hint", position())), level: 0 };
    game.hints += 1;
    remember("game", game);
  }
  hint.level += 1;
  if (hint.level === 2) view.chosen = hint.cell;
  render();
}

function showSetup(shown) {
  setup.hidden = !shown;
  byId("game").hidden = shown;
  byId("resume").hidden = !game || game.finished;
}

function start(title, first, symbols) {
  game = { title, symbols, boards: [first], finished: false, hints: 0 };
  view.chosen = null;
  changed();
  showSetup(false);
  byId("game-title").focus({ preventScroll: true });
}

async function startNew() {
  const choice = Object.fromEntries(new FormData(setup));
  remember("choice", choice);
  const made = await postForJson("game/new", choice);
  start(`${PUZZLE_NAMES[choice.puzzle]}, ${choice.level}`, made.board, made.symbols);
}

setup.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(startNew);
});
byId("resume").addEventListener("click", () => showSetup(false));
byId("new-game").addEventListener("click", () => showSetup(true));
byId("play-again").addEventListener("click", () => showSetup(true));
byId("undo-move").addEventListener("click", () => inTurn(undo));
byId("game-hint").addEventListener("click", () => inTurn(unfoldHint));

document.addEventListener("keydown", (event) => {
  if (byId("play-view").hidden || byId("game").hidden || game.finished) return;
  const key = event.key.toLowerCase();
  if (key === "z") inTurn(undo);
  else if (key === "h" && !event.ctrlKey && !event.metaKey) inTurn(unfoldHint);
  else view.handleKey(event);
});

export function carryOn(first, symbols) {
  const inProgress = game && !game.finished && game.boards.length > 1;
  if (inProgress && !confirm("This replaces the game that you are playing.")) return;
  inTurn(() => {
    start(`Your ${first.puzzle === "fruit" ? "fruit puzzle" : "Sudoku"}`, first, symbols);
    location.hash = "#play";
  });
}

export function restoreGame() {
  for (const [name, value] of Object.entries(recall("choice") ?? {}))
    checkRadio(setup, name, value);
  game = recall("game");
  try {
    if (game) render();
  } catch {
    game = null; // What was stored is damaged, or in another version's form.
  }
  showSetup(!game);
}
