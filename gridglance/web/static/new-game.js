// The form that orders a new game. Its menus come from the server's families.

import { glyph } from "./board.js";
import { byId, capitalised, element, fillSelect } from "./dom.js";
import { familyNamed, goalTitle, otherTitles, setup, sizeChoices } from "./families.js";
import { recall, remember } from "./storage.js";

const form = byId("setup");

const chosen = () => Object.fromEntries(new FormData(form));

function radio(name, value, checked, ...content) {
  const input = Object.assign(element("input", { type: "radio", name, value }), { checked });
  return element("label", {}, input, element("span", {}, ...content));
}

function puzzleChoice(family, checked) {
  const { name, title, sampler, gesture, operators, signs } = family;
  const symbols = sampler.map((symbol) => element("b", {}, glyph(symbol)));
  const kind = operators.length ? "caged" : signs.includes("<") ? "unequal" : "";
  const marks = { class: `sampler ${kind}`, "data-gesture": gesture, "aria-hidden": "true" };
  const titles = [title, ...otherTitles(family)].map((text) => element("strong", {}, text));
  return radio("puzzle", name, checked, element("i", marks, ...symbols), ...titles);
}

/** Each menu offers only what can be made with the choices before it. */
function fillMenus({ puzzle, size, variant, level, goal }) {
  const family = familyNamed(puzzle);
  const variants = family.new_variants.map(({ name }) => [name, capitalised(name)]);
  fillSelect(byId("setup-variant"), variants, variant);
  const offered = family.new_variants[byId("setup-variant").selectedIndex].levels;
  fillSelect(byId("setup-size"), sizeChoices(Object.keys(offered)), size, family.default_size);
  const goals = family.goals.map((name) => [name, goalTitle(name)]);
  fillSelect(byId("setup-goal"), goals, goal);
  byId("setup-variant").hidden = variants.length < 2;
  byId("setup-goal").hidden = goals.length < 2;
  const levels = offered[byId("setup-size").value];
  const wanted = levels.includes(level) ? level : levels.at(family.levels.includes(level) ? -1 : 0);
  byId("setup-levels").replaceChildren(
    ...levels.map((name) => radio("level", name, name === wanted, capitalised(name))),
  );
  const extra = family.variants.find(({ name }) => name === byId("setup-variant").value);
  byId("setup-rules").textContent = `${family.how_to_play} ${extra?.how_to_play ?? ""}`;
}

/** `onOrder` gets { puzzle, size, variant, level, goal }. */
export function startSetup(onOrder) {
  const last = recall("choice") ?? {};
  const first = familyNamed(last.puzzle) ?? setup.families[0];
  byId("setup-puzzles").replaceChildren(
    ...setup.families.map((family) => puzzleChoice(family, family === first)),
  );
  fillMenus({ ...last, puzzle: first.name });
  form.addEventListener("change", ({ target: { name } }) => {
    if (name === "puzzle") fillMenus({ ...chosen(), size: null });
    if (name === "variant" || name === "size") fillMenus(chosen());
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember("choice", chosen());
    onOrder(chosen());
  });
}
