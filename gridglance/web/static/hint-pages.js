// A hint is told page by page: where to look, why, and then in full, a chain link by link.
// A page is { level, step }, and `counts` says how many pages each of the three levels has.

export const FIRST_PAGE = { level: 1, step: 0 };

/** Null after the last. */
export function pageAfter({ level, step }, counts) {
  if (step + 1 < counts[level - 1]) return { level, step: step + 1 };
  return level < counts.length ? { level: level + 1, step: 0 } : null;
}

/** Null before the first. */
export function pageBefore({ level, step }, counts) {
  if (step > 0) return { level, step: step - 1 };
  return level > 1 ? { level: level - 1, step: counts[level - 2] - 1 } : null;
}

/** What the button that leads on from `page` says. On the last, it takes the hint. */
export function invitation(page, { counts, action, cell }, gesture) {
  const next = pageAfter(page, counts);
  if (!next) return action;
  if (next.step > 0) return "Go on";
  if (next.level === 2) return "Tell me why";
  return cell === null ? "Show it all" : gesture.reveal;
}

export const partCount = ({ level, step }, counts) =>
  counts[level - 1] > 1 ? `part ${step + 1} of ${counts[level - 1]}` : "";

/** The marks of a board view for one step, which ends at `cell` if that is to be shown. */
export const marksOf = (step, cell = null, kind = "target") => ({
  region: [...(step.region ?? []), ...(step.shaded ?? []).flat()],
  evidence: [...(step.cells ?? []), ...(step.evidence ?? [])].filter((one) => one !== cell),
  [kind]: cell === null ? [] : [cell],
});

/** Step `index` of a chain that is told in parts, with the links that came before it. */
export function withEarlierLinks(steps, index) {
  const before = (key) => steps.slice(0, index).flatMap((step) => step[key] ?? []);
  const earlier = { links: before("links"), joins: before("joins"), cuts: before("cuts") };
  return { ...steps[index], earlier };
}
