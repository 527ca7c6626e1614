// A hint is told page by page: where to look, each step in outline, then each step in full.
// A page is { level, step }, and `steps` is how many the hint has.

export const FIRST_PAGE = { level: 1, step: 0 };

const stepsAt = (level, steps) => (level === 1 ? 1 : steps);

/** Null after the last. */
export function pageAfter({ level, step }, steps) {
  if (step + 1 < stepsAt(level, steps)) return { level, step: step + 1 };
  return level < 3 ? { level: level + 1, step: 0 } : null;
}

/** Null before the first. */
export function pageBefore({ level, step }, steps) {
  if (step > 0) return { level, step: step - 1 };
  return level > 1 ? { level: level - 1, step: stepsAt(level - 1, steps) - 1 } : null;
}

/** What the button that leads on from `page` says; null on the last. */
export function invitation(page, steps, family) {
  const next = pageAfter(page, steps);
  if (!next) return null;
  if (next.step > 0) return "Go on";
  if (next.level === 2) return "Tell me why";
  return family.moves_pieces ? "Show the move" : "Show the symbol";
}

export const stepCount = ({ level, step }, steps) =>
  stepsAt(level, steps) > 1 ? `step ${step + 1} of ${steps}` : "";
