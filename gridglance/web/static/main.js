// Starts the page, and shows the view that the address names.

import { followAddress, whereAmI } from "./address.js";
import { byId, showText } from "./dom.js";
import { loadSetup } from "./families.js";
import { carryOn, showPlaying, startPlaying } from "./play.js";
import { showSolving, startSolving } from "./solve.js";

function showView() {
  const current = whereAmI()[0] === "play" ? "play" : "solve";
  for (const view of ["solve", "play"]) {
    byId(`${view}-view`).hidden = view !== current;
    byId(`to-${view}`).ariaCurrent = view === current ? "page" : null;
  }
  showSolving();
  showPlaying();
  window.scrollTo(0, 0);
}

for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

loadSetup().then(
  () => {
    startSolving({ onCarryOn: carryOn });
    startPlaying();
    followAddress(showView);
  },
  (error) => showText(byId("page-problem"), error.message),
);
