// The card that says how it went.

import { byId, capitalised, counted, showNotice } from "./dom.js";
import { partCount } from "./hint-pages.js";

const FAILURES = {
  no_solution: ["bad", "No solution"],
  unsure: ["warn", "Hard to read"],
  unsupported: ["warn", "A different kind of puzzle"],
  unfinished: ["warn", "Not a whole puzzle yet"],
  no_board: ["warn", "No board found"],
  gave_up: ["warn", "Too hard to finish"],
};
const NO_BOARD = "If there is one in the picture, show where it is and which puzzle it holds.";
const SAID_BY_HEADLINE = /^The board has no solution( as it stands)?\. (?=.)/;

function hintHeadline({ hint }, { hintsTaken, page }) {
  const title = hintsTaken ? `hint ${hintsTaken + 1}` : "hint";
  return capitalised([title, partCount(page, hint.counts)].filter(Boolean).join(", "));
}

function summarise(result, edit) {
  const { status, mode, hint, mistakes, doubtful, suspects } = result;
  if (result.repairs.length) return ["warn", "No solution"];
  if (status in FAILURES) return FAILURES[status];
  if (hint?.is_mistake) return ["bad", "A mistake comes first"];
  if (hint) return ["hint", hintHeadline(result, edit)];
  if (mode === "mistakes" && mistakes.length)
    return ["bad", counted(mistakes.length, "wrong entry", "wrong entries")];
  if (result.entries_conflict) return ["warn", "Your entries conflict"];
  if (status === "several_solutions") return ["warn", "More than one solution"];
  if (doubtful.length || suspects.length) return ["warn", "Check the marked cells"];
  if (mode === "mistakes" && result.lost_notes.length) return ["warn", "Check your notes"];
  if (result.finished) return ["good", "Finished"];
  return ["good", mode === "answer" ? "Here is your answer" : "No mistakes"];
}

function show([tone, headline], text, ...offers) {
  showNotice(byId("verdict"), { tone, headline, text });
  for (const button of byId("verdict").querySelectorAll("button"))
    button.hidden = !offers.includes(button.id);
}

export function showVerdict(result, edit) {
  const { status, hint } = result;
  show(
    summarise(result, edit),
    status === "no_board" ? NO_BOARD : result.message.replace(SAID_BY_HEADLINE, ""),
    result.needs_corners && "rescue",
    hint?.practice && "practise",
    (result.mistakes.length || (hint?.is_mistake && edit.page.level > 1)) && "why-wrong",
  );
}

export const showWaiting = (doing) => show(["plain", "One moment"], doing);

/** Bad input stays bad, so only another failure is worth a second try. */
export function showTrouble({ message, status, name }) {
  if (name === "AbortError") show(["plain", "Cancelled"], "Your puzzle is kept.", "retry");
  else if (status === 400) show(["warn", "This board cannot be solved yet"], message);
  else show(["bad", "That did not work"], message, "retry");
}

export const showRefusedFile = (problem, earlier) =>
  show(["bad", "That file was not opened"], `${problem} This is still ${earlier}.`, "dismiss");
