// The form that orders a new game. Its menus come from the server's families.

import { glyph } from "./board.js";
import { byId, capitalised, element, fillSelect } from "./dom.js";
import { familyNamed, setup, sizeChoices } from "./families.js";
import { recall, remember } from "./storage.js";

const form = byId("setup");

const chosen = () => Object.fromEntries(new FormData(form));

function radio(name, value, checked, ...content) {
  const input = Object.assign(element("input", { type: "radio", name, value }), { checked });
  return element("label", {}, input, element("span", {}, ...content));
}

function puzzleChoice({ name, title, sampler, moves_pieces }, checked) {
  const symbols = sampler.map((symbol) => element("b", {}, glyph(symbol)));
  const kind = moves_pieces ? "sampler tiles" : "sampler";
  const art = element("i", { class: kind, "aria-hidden": "true" }, ...symbols);
  return radio("puzzle", name, checked, art, element("strong", {}, title));
}

function fillMenus({ puzzle, size, variant, level }) {
  const family = familyNamed(puzzle);
  const variants = family.new_variants.map(({ name }) => [name, capitalised(name)]);
  const wanted = family.levels.includes(level) ? level : family.levels[0];
  fillSelect(byId("setup-variant"), variants, variant);
  const { sizes } = family.new_variants[byId("setup-variant").selectedIndex];
  fillSelect(byId("setup-size"), sizeChoices(sizes), size, family.default_size);
  byId("setup-variant").hidden = variants.length < 2;
  byId("setup-levels").replaceChildren(
    ...family.levels.map((name) => radio("level", name, name === wanted, capitalised(name))),
  );
  const extra = family.variants.find(({ name }) => name === byId("setup-variant").value);
  byId("setup-rules").textContent = `${family.how_to_play} ${extra?.how_to_play ?? ""}`;
}

/** `onOrder` gets { puzzle, size, variant, level }. */
export function startSetup(onOrder) {
  const last = recall("choice") ?? {};
  const first = familyNamed(last.puzzle) ?? setup.families[0];
  byId("setup-puzzles").replaceChildren(
    ...setup.families.map((family) => puzzleChoice(family, family === first)),
  );
  fillMenus({ ...last, puzzle: first.name });
  form.addEventListener("change", ({ target: { name } }) => {
    if (name === "puzzle") fillMenus({ ...chosen(), size: null });
    if (name === "variant") fillMenus(chosen());
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember("choice", chosen());
    onOrder(chosen());
  });
}
