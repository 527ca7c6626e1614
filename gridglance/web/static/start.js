// What the first screen lists: the kinds of puzzle, and the player's last few.

import { byId, element, icon } from "./dom.js";
import { otherTitles, setup } from "./families.js";
import { forgetPuzzle, recentPuzzles } from "./puzzle.js";

const OPENS_AT = { answer: "Answer", hint: "Hint", mistakes: "Check my entries" };

function recentItem({ id, name, mode, thumbnail }) {
  const forget = element("button", { class: "quiet icon", "aria-label": `Forget ${name}` });
  forget.append(icon("close"));
  forget.addEventListener("click", () => {
    forgetPuzzle(id);
    showStart();
    (byId("recent").querySelector("a") ?? byId("pick")).focus();
  });
  const picture = thumbnail ? element("img", { src: thumbnail, alt: "" }) : icon("scan");
  const words = element("span", {}, name, element("small", {}, OPENS_AT[mode] ?? ""));
  return element("li", {}, element("a", { href: `#solve/${id}` }, picture, words), forget);
}

export function showStart() {
  const recent = recentPuzzles();
  byId("recent").hidden = !recent.length;
  byId("recent")
    .querySelector("ul")
    .replaceChildren(...recent.map(recentItem));
  const titles = setup.families.flatMap((family) => [family.title, ...otherTitles(family)]);
  byId("known").replaceChildren(...titles.map((title) => element("li", {}, title)));
}
