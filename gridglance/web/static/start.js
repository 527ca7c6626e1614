// What the first screen lists: the kinds of puzzle, and the player's last few.

import { byId, element, icon, showText } from "./dom.js";
import { setup } from "./families.js";
import { forgetPuzzle, recentPuzzles } from "./puzzle.js";

function recentItem({ id, name }) {
  const forget = element("button", { class: "quiet icon", "aria-label": `Forget ${name}` });
  forget.append(icon("close"));
  forget.addEventListener("click", () => {
    forgetPuzzle(id);
    showStart();
  });
  return element("li", {}, element("a", { href: `#solve/${id}` }, name), forget);
}

export function showStart() {
  const recent = recentPuzzles();
  byId("recent").hidden = !recent.length;
  byId("recent")
    .querySelector("ul")
    .replaceChildren(...recent.map(recentItem));
  byId("known").replaceChildren(...setup.families.map(({ title }) => element("li", {}, title)));
  showText(byId("watching"), setup.watching && `New screenshots in ${setup.watching} show up here.`);
}
