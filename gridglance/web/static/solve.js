// The Solve view: holds what the player has said about a puzzle, and asks again whenever it changes.

import { withCell } from "./board.js";
import { askForCorners } from "./corners.js";
import { Corrections } from "./corrections.js";
import { byId, checkRadio, showText, toast } from "./dom.js";
import { copyText, saveFile } from "./handing-out.js";
import { askToRetype, listenForPuzzles } from "./intake.js";
import { postForFile, postForJson } from "./server.js";
import { clearPicture, hideProgress, showPicture, showProgress } from "./stage.js";
import { recall, remember } from "./storage.js";
import { showTrouble, showVerdict, showWaiting } from "./verdict.js";

const PROMISES = {
  answer: "The whole solution, drawn on your picture.",
  hint: "One small step, and only as much of it as you ask for.",
  mistakes: "Marks any wrong entries, and gives nothing else away.",
};
const PLAYABLE = ["solved", "several_solutions"];

const view = byId("solve-view");
const corrections = new Corrections(startHintsAfresh);

let mode = recall("mode") in PROMISES ? recall("mode") : "answer";
let puzzle = null; // { source, placement, level, steps, result }
let pending = null; // the AbortController of the request under way

const stem = () => puzzle.source.name.replace(/\.[^.]*$/, "");
const withFile = () => ({ file: puzzle.source.file });

function details() {
  const { source, placement, level, steps } = puzzle;
  return { text: source.text, placement, correction: corrections.correction, mode, level, steps };
}

function setBusy(request) {
  pending?.abort();
  pending = request;
  view.ariaBusy = request !== null;
  if (!request) hideProgress();
}

function render() {
  view.dataset.stage = puzzle ? "result" : "start";
  byId("source-name").textContent = puzzle?.source.name ?? "";
  const result = puzzle?.result;
  byId("download").hidden = !result?.downloadable;
  byId("carry-on").hidden = !PLAYABLE.includes(result?.status) || result.finished;
  byId("copy").hidden = !result?.board;
  byId("adjust").hidden = !(result?.from_image && result.board);
  byId("save-sample").hidden = byId("adjust").hidden;
}

/** Resolves to the error that the server gave for bad input, if it did. */
async function ask(doing) {
  setBusy(new AbortController());
  const { signal } = pending;
  const onUpload = (share) => (share < 1 ? showProgress("Sending…", share) : showProgress(doing));
  showProgress(doing);
  try {
    const result = await postForJson("result", details(), { ...withFile(), signal, onUpload });
    puzzle.result = result;
    showPicture(result.picture, result.corners, `Your puzzle. ${result.message}`);
    showVerdict(result, mode, puzzle.steps.length + 1);
    corrections.show(result);
    render();
    return null;
  } catch (error) {
    if (signal.aborted) return null;
    showTrouble(error.message);
    return error.status === 400 ? error : null;
  } finally {
    if (!signal.aborted) setBusy(null);
  }
}

function startHintsAfresh() {
  Object.assign(puzzle, { level: 1, steps: [] });
  ask("Working it out…");
}

function startOver() {
  setBusy(null);
  puzzle = null;
  showText(byId("start-problem"), "");
  render();
}

async function begin(source, placement = null) {
  location.hash = "#solve";
  window.scrollTo(0, 0);
  const before = { puzzle, restoreCorrections: corrections.setAside() };
  puzzle = { source, placement, level: 1, steps: [], result: null };
  clearPicture();
  showWaiting();
  render();
  byId("verdict").focus({ preventScroll: true });
  const refusal = await ask("Reading the board…");
  if (!refusal) return;
  // A stray paste or a bad file must not cost the player the puzzle that they were on.
  if (before.puzzle?.result) {
    puzzle = before.puzzle;
    before.restoreCorrections();
    await ask("Working it out…");
  } else {
    startOver();
  }
  if (source.text) askToRetype(source.text, refusal.message);
  else complain(refusal.message);
}

function complain(problem) {
  if (puzzle || view.hidden) toast(problem);
  else showText(byId("start-problem"), problem);
}

function unfold() {
  const { hint } = puzzle.result;
  if (pending) return;
  if (hint.step) puzzle.steps.push(hint.step);
  puzzle.level = hint.step ? 1 : hint.level + 1;
  ask("Thinking…");
}

async function markCorners() {
  const { source, result } = puzzle;
  const picture = await postForJson("picture", {}, withFile());
  await askForCorners(picture, result, (placement) => begin(source, placement));
}

async function save(path, ending) {
  const name = `${stem()}.${ending}`;
  saveFile(await postForFile(path, details(), withFile()), name);
}

async function copy() {
  await copyText(`${puzzle.result.text}\n`);
  toast("The board is on the clipboard.");
}

/** Runs a button's action one at a time, and says so if it fails. */
function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      toast(error.message);
    }
    button.ariaBusy = null;
  });
}

function showMode() {
  checkRadio(byId("modes"), "mode", mode);
  byId("mode-promise").textContent = PROMISES[mode];
}

export function startSolving({ onCarryOn }) {
  listenForPuzzles({ onSource: begin, onProblem: complain });
  byId("modes").addEventListener("change", ({ target }) => {
    mode = target.value;
    remember("mode", mode);
    showMode();
    if (puzzle) startHintsAfresh();
  });
  byId("start-over").addEventListener("click", () => {
    startOver();
    byId("pick").focus();
  });
  byId("unfold").addEventListener("click", unfold);
  byId("retry").addEventListener("click", () => ask("Trying again…"));
  onPress("rescue", markCorners);
  onPress("adjust", markCorners);
  onPress("download", () => save("download", `${mode}.png`));
  onPress("save-sample", () => save("sample", "sample.zip"));
  onPress("copy", copy);
  onPress("carry-on", () => {
    const board = puzzle.steps.reduce(
      (stepped, [cell, symbol]) => withCell(stepped, cell, symbol, true),
      corrections.board,
    );
    onCarryOn(board, puzzle.result.symbols);
  });
  showMode();
}
