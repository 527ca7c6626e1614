// The Solve view. Every change is made to the puzzle, asked about, and drawn by `render`.

import { isPlayable, showActions, startActions } from "./actions.js";
import { goTo, returnTo, whereAmI } from "./address.js";
import { showChoices, startChoices } from "./choices.js";
import { isSameGrid, replaced, withMarkings } from "./corrections.js";
import { byId, checkRadio, dialogIsOpen, historyKey, keepingFocus, onPress } from "./dom.js";
import { showText, toast } from "./dom.js";
import { chooseCell, chooseTool, focusBoard, showEditor, startEditor } from "./editor.js";
import { gestureOf } from "./gestures.js";
import { listenForPuzzles } from "./intake.js";
import { Puzzle, usualMode } from "./puzzle.js";
import { postForJson } from "./server.js";
import { cellUnder, hideProgress, showBoardNumbers, showPicture, showProgress } from "./stage.js";
import { showStart } from "./start.js";
import { showStepper, startStepper } from "./stepper.js";
import { onOtherTab, remember } from "./storage.js";
import { askToRetype } from "./typing.js";
import { showRefusedFile, showTrouble, showVerdict, showWaiting } from "./verdict.js";

const PROMISES = {
  answer: "The whole solution, drawn on your picture.",
  hint: "One small step, and only as much of it as you ask for.",
  mistakes: "Marks any wrong entries, and gives nothing else away.",
};
const READING = "Reading the board…";
const OTHER_GRID =
  "These are other cells, so your corrections are set aside. Undo brings them back.";

let startMode = usualMode(); // for a puzzle that is opened from the first screen
let problem = ""; // why the last file was not opened
let current = null; // the sitting whose puzzle the address names, or last named
let opening = null; // the sitting of a new puzzle, until the server has taken it

/** A puzzle, and what is known of it only while it is open. */
const sittingOf = (puzzle) => ({
  puzzle,
  original: null, // its picture with nothing drawn on, and the `number` of the board in it
  result: null, // the server's last answer, never one for another mode
  trouble: null, // the error that came in its place
  request: null, // the AbortController of the call under way
  follows: false, // whether another tab made the last change
});

const inView = () => opening ?? (whereAmI()[1] === current?.puzzle.id ? current : null);
const modeInView = () => inView()?.puzzle.mode ?? startMode;

function details({ text, family, mode, now: { board, hintsTaken, page, ...said } }) {
  return { text, family, mode, ...said, ...page, puzzle: board?.puzzle, size: board?.size };
}

function draw() {
  const sitting = inView();
  const isCorrecting = whereAmI()[2] === "correct" && !opening;
  document.body.dataset.screen = !sitting ? "start" : isCorrecting ? "correct" : "result";
  checkRadio(byId("modes"), modeInView());
  byId("mode-promise").textContent = PROMISES[startMode];
  showText(byId("start-problem"), sitting ? "" : problem);
  byId("solve-view").ariaBusy = Boolean(sitting?.request);
  if (!sitting) return showStart();

  const { puzzle, original, result, trouble, request } = sitting;
  byId("source-name").textContent = puzzle.name;
  if (!request) hideProgress();
  if (problem) showRefusedFile(problem, puzzle.name);
  else if (trouble) showTrouble(trouble);
  else if (!result) showWaiting(puzzle.now.board ? "Working it out…" : READING);
  else if (!request) showVerdict(result, puzzle.now);
  showPicture(result?.picture ?? original, `Your puzzle. ${result?.message ?? ""}`);
  showBoardNumbers(result, turnToBoard);
  showChoices({ puzzle, result });
  showStepper({ puzzle, result, busy: Boolean(request) });
  const typesEntries = puzzle.mode !== "answer" && (!result || isPlayable(result));
  showEditor({ puzzle, result, typesEntries, picture: original });
  showActions(sitting);
}

function render() {
  if (whereAmI()[0] === "play") return;
  const wasEditing = byId("reading").contains(document.activeElement);
  keepingFocus(draw, () =>
    wasEditing ? focusBoard() : byId("verdict").focus({ preventScroll: true }),
  );
}

function takeResult(sitting, result) {
  const { puzzle } = sitting;
  const { board, page, markings, number } = puzzle.now;
  sitting.result = result;
  if (result.original) sitting.original = { ...result.original, number };
  if (sitting.original) sitting.original.corners = result.corners;
  puzzle.thumbnail = result.thumbnail ?? puzzle.thumbnail;
  puzzle.amend({ page: result.hint?.page ?? page });
  if (!result.board) return;
  const count = Math.min(puzzle.movesShown, result.moves.length);
  puzzle.follow(count, result.moves[count - 1]?.cells);
  // The server letters regions afresh, and cannot hold markings that make no puzzle yet.
  const regions = markings?.regions ? { regions: markings.regions } : {};
  const own = result.status === "unfinished" ? markings : regions;
  const keepsTints = markings?.regions && board?.size === puzzle.look?.tints?.length;
  puzzle.amend({ board: { ...result.board, ...own } });
  puzzle.look = keepsTints ? { ...result.look, tints: puzzle.look.tints } : result.look;
}

async function ask(sitting, doing = "Working it out…") {
  const { puzzle, original } = sitting;
  sitting.request?.abort();
  const { signal } = (sitting.request = new AbortController());
  const onUpload = (share) => (share < 1 ? showProgress("Sending…", share) : showProgress(doing));
  const with_original = Boolean(puzzle.bytes) && original?.number !== puzzle.now.number;
  const with_thumbnail = !puzzle.thumbnail || with_original;
  const asked = { ...details(puzzle), with_original, with_thumbnail };
  sitting.trouble = null;
  showProgress(doing);
  render();
  try {
    takeResult(
      sitting,
      await postForJson("result", asked, { file: puzzle.file, signal, onUpload }),
    );
  } catch (error) {
    if (signal.aborted) return;
    Object.assign(sitting, { result: null, trouble: error });
  }
  sitting.request = null;
  if (sitting === opening) return settleIn(sitting);
  if (!sitting.follows) puzzle.keep();
  render();
}

function cancel() {
  const sitting = inView();
  if (!sitting?.request) return;
  const { signal } = sitting.request;
  sitting.request.abort();
  Object.assign(sitting, { request: null, result: null, trouble: signal.reason });
  if (sitting === opening) settleIn(sitting);
  else render();
}

async function settleIn(sitting) {
  const { puzzle, trouble } = sitting;
  // A stray paste or a bad file must not cost the player the puzzle that they were on.
  if ([400, 413].includes(trouble?.status)) {
    opening = null;
    if (puzzle.bytes) return complain(trouble.message);
    render();
    return askToRetype(puzzle.text, trouble.message);
  }
  await puzzle.keepPicture();
  puzzle.keep();
  if (sitting !== opening) return;
  current?.request?.abort();
  [current, opening] = [sitting, null];
  goTo("solve", puzzle.id);
}

/** False if the player turned to something else before it was kept or refused. */
async function open(source) {
  const mode = modeInView();
  if (whereAmI()[0] === "play") goTo("solve");
  opening?.request?.abort();
  problem = "";
  const sitting = (opening = sittingOf(new Puzzle({ ...source, mode })));
  const asking = ask(sitting, READING);
  window.scrollTo(0, 0);
  byId("verdict").focus({ preventScroll: true });
  await asking;
  return !sitting.request;
}

function complain(text) {
  if (whereAmI()[0] === "play") goTo("solve");
  problem = text;
  render();
}

/** Makes one change to the puzzle in view. */
function change(making, doing) {
  problem = "";
  current.follows = false;
  making(current.puzzle);
  current.puzzle.keep();
  ask(current, doing);
}

const edit = (changes) => change((puzzle) => puzzle.edit(changes));

function travel(steps) {
  if (inView() !== current || !current?.puzzle.canTravel(steps)) return;
  change((puzzle) => puzzle.travel(steps));
}

function place(placement) {
  const { puzzle, original } = current;
  const corners = puzzle.now.placement?.corners ?? original.corners;
  const { fixes, played, markings } = puzzle.now;
  const hasWork = markings || Object.keys({ ...fixes, ...played }).length;
  if (hasWork && !isSameGrid(puzzle.now, corners, placement)) toast(OTHER_GRID);
  current.result = null;
  puzzle.thumbnail = null;
  change(() => puzzle.edit(replaced(puzzle.now, corners, placement)), READING);
}

function turnToBoard(number) {
  const { puzzle, result } = current;
  change(() => puzzle.turnToBoard(number, puzzle.now.number ?? result.number), READING);
}

function chooseMode(mode) {
  const sitting = inView();
  startMode = mode;
  problem = "";
  remember("mode", mode);
  if (!sitting) return render();
  // Whatever becomes of the request, a solution must not stay on under Hint.
  sitting.result = null;
  sitting.puzzle.mode = mode;
  if (sitting === opening) ask(sitting);
  else change((puzzle) => puzzle.takeFollowedMoves());
}

// A wide screen shows the editor all the time.
const goToEditor = () =>
  byId("correct").offsetParent && goTo("solve", current.puzzle.id, "correct");

function startCorrecting() {
  startEditor(edit);
  onPress(byId("correct"), () => {
    goToEditor();
    byId("done").focus();
  });
  onPress(byId("done"), () => returnTo("solve", current.puzzle.id));
  onPress(byId("undo-correction"), () => travel(-1));
  onPress(byId("redo-correction"), () => travel(1));
  byId("picture").addEventListener("click", (event) => {
    const board = inView()?.puzzle.now.board;
    const cell = board && !gestureOf(board).pushes ? cellUnder(event, board.size) : null;
    if (cell === null) return byId("enlarge").click();
    goToEditor();
    chooseCell(cell);
  });
  document.addEventListener("keydown", (event) => {
    const asked = whereAmI()[0] === "solve" && historyKey(event);
    if (asked) travel(asked === "undo" ? -1 : 1);
  });
  startChoices({
    onBoard: turnToBoard,
    onRepair: (repair) => change((puzzle) => puzzle.amend({ repair })),
    onGoal(goal) {
      current.puzzle.takeFollowedMoves();
      edit(withMarkings(current.puzzle.now, current.result, { goal }));
    },
    onNames() {
      goToEditor();
      chooseTool("names");
      byId("picture-names").querySelector("select")?.focus();
    },
  });
}

/** Draws whatever the address names. */
export async function showSolving() {
  const [view, id] = whereAmI();
  opening?.request?.abort();
  opening = null;
  problem = "";
  if (view !== "play" && !id) {
    current?.request?.abort();
    current = null;
  } else if (view !== "play" && id !== current?.puzzle.id) {
    const puzzle = await Puzzle.recall(id);
    if (whereAmI()[1] !== id) return;
    if (!puzzle) {
      returnTo("solve");
      return complain("This browser no longer has that puzzle.");
    }
    current?.request?.abort();
    current = sittingOf(puzzle);
    ask(current);
  }
  byId("to-solve").hash = view === "play" && current ? `solve/${current.puzzle.id}` : "solve";
  const wasCorrecting = document.body.dataset.screen === "correct";
  render();
  if (wasCorrecting) byId("correct").focus();
}

export function startSolving({ onCarryOn, onPractise }) {
  listenForPuzzles({
    onSource: open,
    onProblem: complain,
    isBusy: () =>
      Boolean(opening) ||
      dialogIsOpen() ||
      byId("reading").contains(document.activeElement) ||
      !["start", "result"].includes(document.body.dataset.screen),
  });
  byId("modes").addEventListener("change", ({ target }) => chooseMode(target.value));
  onPress(byId("start-over"), () => {
    goTo("solve");
    byId("pick").focus();
  });
  onPress(byId("retry"), () => ask(current, "Trying again…"));
  onPress(byId("cancel"), cancel);
  onPress(byId("dismiss"), () => complain(""));
  startStepper({
    edit,
    undo: () => travel(-1),
    turnTo: (page) => change((puzzle) => puzzle.amend({ page }), "Thinking…"),
    follow(count, cells) {
      current.puzzle.follow(count, cells);
      current.puzzle.keep();
      render();
    },
  });
  startCorrecting();
  const asked = { current: () => current, details: () => details(current.puzzle) };
  startActions({ ...asked, edit, place, onCarryOn, onPractise });
  onOtherTab((key) => {
    const mode = current?.puzzle.mode;
    if (key !== `puzzle.${current?.puzzle.id}` || !current.puzzle.catchUp()) return;
    if (current.puzzle.mode !== mode) current.result = null;
    // Storing the answer too would wake the other tab, and that one this.
    current.follows = true;
    ask(current);
  });
}
