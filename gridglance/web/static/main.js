// Starts the page, and switches between its two views by the address's #fragment.

import { byId } from "./dom.js";
import { carryOn, restoreGame } from "./play.js";
import { startSolving } from "./solve.js";

const VIEWS = ["solve", "play"];

function showView() {
  const current = location.hash === "#play" ? "play" : "solve";
  for (const view of VIEWS) {
    byId(`${view}-view`).hidden = view !== current;
    document.querySelector(`nav [href="#${view}"]`).ariaCurrent = view === current ? "page" : null;
  }
}

for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

window.addEventListener("hashchange", () => {
  showView();
  window.scrollTo(0, 0);
});

startSolving({ onCarryOn: carryOn });
restoreGame();
showView();
