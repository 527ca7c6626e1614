// What the open page of a game's hint shows.

import { capitalised } from "./dom.js";
import { marksOf, partCount, withEarlierLinks } from "./hint-pages.js";

/** A board view's `step` and `marks`, and the `notice` to go with them. */
export function hintScene({ page, counts, where, region, cell, is_mistake, outlines, steps }) {
  const told = page.level === 2 ? outlines : steps;
  const step = page.level === 1 ? { region, reason: where } : withEarlierLinks(told, page.step);
  const isLast = page.level > 1 && page.step === told.length - 1;
  const count = partCount(page, counts);
  return {
    step,
    marks: marksOf(step, isLast ? cell : null, is_mistake ? "wrong" : "target"),
    notice: {
      tone: is_mistake ? "bad" : "hint",
      headline: count && `${capitalised(count)}.`,
      text: [step.reason, step.working].filter(Boolean).join("\n"),
    },
  };
}
