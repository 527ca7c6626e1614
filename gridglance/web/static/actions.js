// The buttons that act on the puzzle in view: saving it, playing it, and asking the coach.

import { askWhyWrong, showRating, walkThrough } from "./coaching.js";
import { askForCorners } from "./corners.js";
import { approved } from "./corrections.js";
import { byId, onPress, setUsable, toast } from "./dom.js";
import { canShareFiles, copyText, saveFile, shareFile } from "./handing-out.js";
import { showLesson } from "./lesson.js";
import { askForName } from "./naming.js";
import { postForFile, postForJson } from "./server.js";

const PLAYABLE = ["solved", "several_solutions"];

export const isPlayable = (result) => PLAYABLE.includes(result?.status);

export function showActions({ puzzle, original, result, request }) {
  const settled = request || result?.status === "unfinished" ? null : result;
  const isDoubted = result?.board && (result.doubtful.length || result.status === "unsure");
  const usable = {
    correct: puzzle.now.board || puzzle.canTravel(-1),
    "carry-on": isPlayable(settled) && !settled.finished,
    "walk-through": isPlayable(settled) && !settled.finished,
    rate: settled?.status === "solved",
    download: settled?.downloadable,
    share: settled?.downloadable,
    enlarge: settled?.picture,
  };
  for (const id of ["copy", "save-sample", "approve", "remember", "why-wrong", "practise"])
    usable[id] = settled?.board;
  for (const [id, is] of Object.entries(usable)) setUsable(byId(id), is);
  for (const id of ["adjust", "save-sample"]) byId(id).hidden = !original;
  byId("share").hidden = !canShareFiles;
  byId("approve").hidden = !isDoubted;
  byId("remember").hidden = !(result?.can_learn && puzzle.isCorrected);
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

/**
 * `current()` is the sitting in view, and `details()` what the server is told of it. `edit(changes)`
 * and `place(placement)` change it. `onCarryOn` gets the makings of a game, and `onPractise` a hint's
 * `practice`.
 */
export function startActions({ current, details, edit, place, onCarryOn, onPractise }) {
  const post = (send, path, more) =>
    send(path, { ...details(), ...more }, { file: current().puzzle.file });
  const named = (ending) => `${current().puzzle.name.replace(/\.[^.]*$/, "")}.${ending}`;
  const pictureName = () => named(`${current().puzzle.mode}.png`);
  const markCorners = () => askForCorners(current().original, current().puzzle.now.board, place);

  /** With the moves of the answer that the player has followed. */
  function asItStands() {
    const { puzzle, result } = current();
    const { cells, text } = result.moves[puzzle.movesShown - 1] ?? { ...result, ...result.board };
    return { board: { ...result.board, cells }, look: result.look, text };
  }

  async function learn(name) {
    const { taken } = await post(postForJson, "look", { name });
    if (taken && !confirm(`${taken} Replace it?`)) throw new Error(taken);
    if (taken) await post(postForJson, "look", { name, replace: true });
    toast(`Gridglance will know ${name} from now on.`);
  }

  function enlarge() {
    const { picture, message } = current().result;
    showLesson(byId("headline").textContent, [{ picture, text: message }]);
  }

  function explainMistakes() {
    const { mistakes, hint } = current().result;
    askWhyWrong(asItStands(), hint ? [hint.cell] : mistakes);
  }

  onAction("rescue", markCorners);
  onAction("adjust", markCorners);
  onAction("approve", () => edit(approved(current().puzzle.now, current().result)));
  onAction("zoom", () => {});
  onAction("enlarge", enlarge);
  onAction("remember", () => askForName(learn));
  onAction("download", async () => saveFile(await post(postForFile, "download"), pictureName()));
  onAction("share", () =>
    shareFile(current().result, () => post(postForFile, "download"), pictureName()),
  );
  onAction("save-sample", async () =>
    saveFile(await post(postForFile, "sample"), named("sample.zip")),
  );
  onAction("carry-on", () => {
    const { board, look } = asItStands();
    onCarryOn({ ...current().result.game, board, look });
  });
  onAction("walk-through", () => walkThrough(asItStands()));
  onAction("rate", () => showRating(asItStands()));
  onAction("why-wrong", explainMistakes);
  onAction("practise", () => onPractise(current().result.hint.practice));
  onAction("copy", async () => {
    await copyText(`${asItStands().text}\n`);
    toast("The board is on the clipboard.");
  });
}
