// The card that says how it went, and unfolds a hint.

import { byId, counted } from "./dom.js";

const UNFOLDING = ["Tell me why", "Show the symbol", "Next step"];
const FAILURES = {
  no_solution: ["bad", "No solution"],
  unsure: ["warn", "Hard to read"],
  unsupported: ["warn", "A different kind of puzzle"],
  no_board: ["warn", "No board found"],
  gave_up: ["warn", "Too hard to finish"],
};
const NEEDS_CORNERS = ["no_board", "unsupported", "unsure"];
const NO_BOARD = "If there is one in the picture, show where it is and which puzzle it holds.";

function summarise(result, mode, step) {
  const { status, hint, mistakes, doubtful, suspects } = result;
  if (status in FAILURES) return FAILURES[status];
  if (hint?.is_mistake) return ["bad", "A mistake comes first"];
  if (hint) return ["hint", step > 1 ? `Hint ${step}` : "Hint"];
  if (mode === "mistakes" && mistakes.length)
    return ["bad", counted(mistakes.length, "wrong entry", "wrong entries")];
  if (result.entries_conflict) return ["warn", "Your entries conflict"];
  if (status === "several_solutions") return ["warn", "More than one solution"];
  if (doubtful.length || suspects.length) return ["warn", "Check the marked cells"];
  if (result.finished) return ["good", "Finished"];
  return ["good", mode === "answer" ? "Here is your answer" : "No mistakes"];
}

function show([tone, headline], message, action = null) {
  byId("verdict").dataset.tone = tone;
  byId("headline").textContent = headline;
  byId("message").textContent = message;
  for (const id of ["hint-controls", "rescue", "retry"]) byId(id).hidden = id !== action;
}

export function showVerdict(result, mode, step) {
  const message = result.status === "no_board" ? NO_BOARD : result.message;
  const action = result.hint
    ? "hint-controls"
    : NEEDS_CORNERS.includes(result.status)
      ? "rescue"
      : null;
  show(summarise(result, mode, step), message, action);
  if (!result.hint) return;
  byId("unfold").textContent = UNFOLDING[result.hint.level - 1];
  [...byId("hint-levels").children].forEach((name, index) =>
    name.classList.toggle("reached", index < result.hint.level),
  );
}

export const showWaiting = () => show(["plain", "One moment"], "Looking for the board.");
export const showTrouble = (message) => show(["bad", "That did not work"], message, "retry");
