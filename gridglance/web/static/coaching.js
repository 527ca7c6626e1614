// What the coach says of a position, { board, look }: its rating, its walk-through, and why an
// entry is wrong.

import { postPatiently } from "./busy.js";
import { byId, capitalised, element, onPress, toast } from "./dom.js";
import { marksOf, withEarlierLinks } from "./hint-pages.js";
import { showLesson, startLesson } from "./lesson.js";

let practise;
let rated; // the position that the rating dialog is about

export const positionOf = ({ board, look }) => ({
  board,
  names: look.symbols.map(({ name }) => name),
  colours: look.colours ?? [],
});

/** Null if it failed or was cancelled. */
const ask = (doing, route, position, more) =>
  postPatiently(doing, `coach/${route}`, { ...positionOf(position), ...more }).catch((error) =>
    toast(error.message),
  );

const linkedCells = ({ links }) =>
  links.flatMap(({ start, end }) => [...start, ...end].map(([cell]) => cell));

/** A step opens with its technique, which the headline may have said already. */
function wordsOf({ technique, reason, working }, headline = "") {
  const title = `${capitalised(technique)}: `;
  const isSaid =
    headline.toLowerCase().includes(technique.toLowerCase()) && reason.startsWith(title);
  return [isSaid ? reason.slice(title.length) : reason, working].filter(Boolean).join("\n");
}

/** One frame for each part of a step. A part of a chain closes in on its own links. */
export function framesOf(parts, look, board, { headline, marks, ...more }) {
  return parts.map((part, index) => {
    const step = withEarlierLinks(parts, index);
    const isLast = index === parts.length - 1;
    const count = parts.length > 1 ? `part ${index + 1} of ${parts.length}` : "";
    const results = [...part.removes, ...part.places].map(([cell]) => cell);
    return {
      scene: { ...look, board, step, marks: { ...marksOf(step), ...marks } },
      headline: [headline, count].filter(Boolean).join(", "),
      text: wordsOf(part, headline),
      closeIn: part.links.length ? [...linkedCells(part), ...(isLast ? results : [])] : [],
      ...more,
    };
  });
}

export async function walkThrough(position) {
  const { look } = position;
  const walk = await ask("Working out every step…", "walk", position);
  if (!walk) return;
  const frames = walk.stages.flatMap(({ board, parts, title, is_crux, practice }) => {
    const headline = is_crux ? `The crux: ${title}` : capitalised(title);
    return framesOf(parts, look, board, { headline, is_crux, practice });
  });
  const end = {
    scene: { ...look, board: walk.end },
    headline: "Solved",
    text: "That is every step.",
  };
  showLesson("Walk-through", [...frames, end]);
}

export async function askWhyWrong(position, cells) {
  const told = await ask("Looking for the reason…", "why", position, { cells });
  if (!told) return;
  const frames = told.flatMap(({ cell, title, parts }) =>
    framesOf(parts, position.look, position.board, { headline: title, marks: { wrong: [cell] } }),
  );
  showLesson("Why it is wrong", frames);
}

function techniqueItem({ name, count, practice }) {
  const label = `Practise ${name}`;
  const button = element(
    "button",
    { type: "button", class: "link", "aria-label": label },
    "Practise",
  );
  onPress(button, () => {
    byId("rating").close();
    practise(practice);
  });
  const times = element("span", { class: "aside" }, `× ${count}`);
  return element("li", {}, capitalised(name), times, practice ? button : "");
}

export async function showRating(position) {
  const rating = await ask("Rating the puzzle…", "rating", position);
  if (!rating) return;
  rated = position;
  byId("rating-title").textContent = rating.title;
  byId("rating-text").textContent = rating.text;
  byId("rating-techniques").replaceChildren(...rating.techniques.map(techniqueItem));
  byId("rating").showModal();
}

/** `onPractise` gets { puzzle, technique }. */
export function startCoaching(onPractise) {
  practise = onPractise;
  startLesson(onPractise);
  onPress(byId("rating-walk"), () => {
    byId("rating").close();
    walkThrough(rated);
  });
}
