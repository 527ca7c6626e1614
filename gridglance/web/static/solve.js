// The Solve view. Every change is made to the puzzle, asked about, and drawn by `render`.

import { goTo, returnTo, whereAmI } from "./address.js";
import { askForCorners } from "./corners.js";
import { byId, checkRadio, dialogIsOpen, historyKey, onPress, setUsable } from "./dom.js";
import { showText, toast } from "./dom.js";
import { approve, chooseCell, showEditor, startEditor } from "./editor.js";
import { familyOf } from "./families.js";
import { copyText, saveFile } from "./handing-out.js";
import { askToRetype, listenForPuzzles } from "./intake.js";
import { askForName } from "./naming.js";
import { Puzzle, UNTOUCHED } from "./puzzle.js";
import { postForFile, postForJson } from "./server.js";
import { cellUnder, hideProgress, showPicture, showProgress } from "./stage.js";
import { showStart } from "./start.js";
import { showStepper, startStepper } from "./stepper.js";
import { onOtherTab, recall, remember } from "./storage.js";
import { showRefusedFile, showTrouble, showVerdict, showWaiting } from "./verdict.js";

const PROMISES = {
  answer: "The whole solution, drawn on your picture.",
  hint: "One small step, and only as much of it as you ask for.",
  mistakes: "Marks any wrong entries, and gives nothing else away.",
};
const PLAYABLE = ["solved", "several_solutions"];
const READING = "Reading the board…";
const NOT_KEPT = "This browser keeps nothing for the page, so a reload would lose this puzzle.";

let mode = recall("mode") in PROMISES ? recall("mode") : "answer";
let problem = ""; // why the last file was not opened
let current = null; // the sitting whose puzzle the address names, or last named
let opening = null; // the sitting of a new puzzle, until the server has taken it

/** A puzzle, and what is known of it only while it is open. */
const sittingOf = (puzzle) => ({
  puzzle,
  original: null, // its picture with nothing drawn on
  result: null, // the server's last answer, never one for another mode
  trouble: null, // the error that came in its place
  request: null, // the AbortController of the call under way
  follows: false, // whether another tab made the last change
});

const inView = () => opening ?? (whereAmI()[1] === current?.puzzle.id ? current : null);
const isPlayable = ({ result }) => PLAYABLE.includes(result?.status);

function details({ text, now: { board, hintsTaken, page, ...said } }) {
  return { text, mode, ...said, ...page, puzzle: board?.puzzle, size: board?.size };
}

function render() {
  if (whereAmI()[0] === "play") return;
  const sitting = inView();
  const isCorrecting = whereAmI()[2] === "correct" && !opening;
  document.body.dataset.screen = !sitting ? "start" : isCorrecting ? "correct" : "result";
  checkRadio(byId("modes"), mode);
  byId("mode-promise").textContent = PROMISES[mode];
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
  showStepper({ puzzle, result, mode, busy: Boolean(request) });
  const typesEntries = mode !== "answer" && (!result || isPlayable(sitting));
  showEditor({ puzzle, result, typesEntries, picture: original });
  renderActions(sitting);
}

function renderActions(sitting) {
  const { puzzle, original, result, request } = sitting;
  const settled = request ? null : result;
  const isDoubted = result?.board && (result.doubtful.length || result.status === "unsure");
  setUsable(byId("correct"), puzzle.now.board || puzzle.canTravel(-1));
  setUsable(byId("carry-on"), settled && isPlayable(sitting) && !settled.finished);
  setUsable(byId("download"), settled?.downloadable);
  for (const id of ["copy", "save-sample", "approve", "remember"])
    setUsable(byId(id), settled?.board);
  for (const id of ["adjust", "save-sample"]) byId(id).hidden = !original;
  byId("approve").hidden = !isDoubted;
  byId("remember").hidden = !(result?.can_learn && puzzle.isCorrected);
}

async function ask(sitting, doing = "Working it out…") {
  const { puzzle } = sitting;
  sitting.request?.abort();
  const { signal } = (sitting.request = new AbortController());
  const onUpload = (share) => (share < 1 ? showProgress("Sending…", share) : showProgress(doing));
  const asked = { ...details(puzzle), with_original: !sitting.original };
  sitting.trouble = null;
  showProgress(doing);
  render();
  try {
    const result = await postForJson("result", asked, { file: puzzle.file, signal, onUpload });
    sitting.result = result;
    sitting.original = result.original ?? sitting.original;
    if (sitting.original) sitting.original.corners = result.corners;
    const { board, page } = puzzle.now;
    puzzle.amend({ board: result.board ?? board, page: result.hint?.page ?? page });
    if (result.board) puzzle.look = result.look;
  } catch (error) {
    if (signal.aborted) return;
    Object.assign(sitting, { result: null, trouble: error });
  }
  sitting.request = null;
  if (sitting === opening) return settleIn(sitting);
  if (!sitting.follows) puzzle.keep();
  render();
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
  const hasPicture = await puzzle.keepPicture();
  if (!(puzzle.keep() && hasPicture)) toast(NOT_KEPT);
  if (sitting !== opening) return;
  current?.request?.abort();
  [current, opening] = [sitting, null];
  goTo("solve", puzzle.id);
}

function open(source) {
  if (whereAmI()[0] === "play") goTo("solve");
  opening?.request?.abort();
  problem = "";
  opening = sittingOf(new Puzzle(source));
  ask(opening, READING);
  window.scrollTo(0, 0);
  byId("verdict").focus({ preventScroll: true });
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
  const { board, markings } = current.puzzle.now;
  // Corrections are made cell by cell, so they mean nothing on another grid. Undo has them still.
  const isSameGrid = board?.puzzle === placement.puzzle && board.size === placement.size;
  const boxed = markings && placement.box ? { markings: { ...markings, box: placement.box } } : {};
  const changes = { ...(isSameGrid ? boxed : UNTOUCHED), placement };
  current.result = null;
  change((puzzle) => puzzle.edit(changes), READING);
}

const post = (send, path, more) =>
  send(path, { ...details(current.puzzle), ...more }, { file: current.puzzle.file });

async function save(path, ending) {
  const stem = current.puzzle.name.replace(/\.[^.]*$/, "");
  saveFile(await post(postForFile, path), `${stem}.${ending}`);
}

/** Runs a button's action one at a time, and says so if it fails. */
function onAction(id, action) {
  const button = byId(id);
  onPress(button, async () => {
    if (button.ariaBusy) return;
    if (byId("more").matches(":popover-open")) byId("more").hidePopover();
    button.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      toast(error.message);
    }
    button.ariaBusy = null;
  });
}

function startActions(onCarryOn) {
  const markCorners = () => askForCorners(current.original, current.puzzle.now.board, place);
  const learn = async (name) => {
    const { taken } = await post(postForJson, "look", { name });
    if (taken && !confirm(`${taken} Replace it?`)) throw new Error(taken);
    if (taken) await post(postForJson, "look", { name, replace: true });
    toast(`Gridglance will know ${name} from now on.`);
  };
  onAction("rescue", markCorners);
  onAction("adjust", markCorners);
  onAction("approve", approve);
  onAction("zoom", () => {});
  onAction("remember", () => askForName(learn));
  onAction("download", () => save("download", `${mode}.png`));
  onAction("save-sample", () => save("sample", "sample.zip"));
  onAction("carry-on", () => onCarryOn(current.result.board, current.puzzle.look));
  onAction("copy", async () => {
    await copyText(`${current.result.text}\n`);
    toast("The board is on the clipboard.");
  });
}

function startCorrecting() {
  // A wide screen shows the editor all the time.
  const goToEditor = () =>
    byId("correct").offsetParent && goTo("solve", current.puzzle.id, "correct");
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
    const cell = board && !familyOf(board).moves_pieces ? cellUnder(event, board.size) : null;
    if (cell === null) return;
    goToEditor();
    chooseCell(cell);
  });
  document.addEventListener("keydown", (event) => {
    const asked = whereAmI()[0] === "solve" && historyKey(event);
    if (asked) travel(asked === "undo" ? -1 : 1);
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

export function startSolving({ onCarryOn }) {
  listenForPuzzles({
    onSource: open,
    onProblem: complain,
    isBusy: () =>
      dialogIsOpen() ||
      byId("reading").contains(document.activeElement) ||
      !["start", "result"].includes(document.body.dataset.screen),
  });
  byId("modes").addEventListener("change", ({ target }) => {
    mode = target.value;
    problem = "";
    remember("mode", mode);
    // Whatever becomes of the request, a solution must not stay on under Hint.
    for (const sitting of [current, opening].filter(Boolean)) {
      sitting.result = null;
      ask(sitting);
    }
    render();
  });
  onPress(byId("start-over"), () => {
    goTo("solve");
    byId("pick").focus();
  });
  onPress(byId("retry"), () => ask(current, "Trying again…"));
  onPress(byId("dismiss"), () => complain(""));
  startStepper({
    edit,
    undo: () => travel(-1),
    turnTo: (page) => change((puzzle) => puzzle.amend({ page }), "Thinking…"),
    walkTo(count) {
      current.puzzle.movesShown = count;
      current.puzzle.keep();
      render();
    },
  });
  startCorrecting();
  startActions(onCarryOn);
  onOtherTab((key) => {
    if (key !== `puzzle.${current?.puzzle.id}` || !current.puzzle.catchUp()) return;
    // Storing the answer too would wake the other tab, and that one this.
    current.follows = true;
    ask(current);
  });
}
