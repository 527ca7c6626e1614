// Starts the page, and shows the view that the address names.

import { followAddress, whereAmI } from "./address.js";
import { startCoaching } from "./coaching.js";
import { byId, showText } from "./dom.js";
import { loadSetup } from "./families.js";
import { startLooks } from "./looks.js";
import { carryOn, practise, showPlaying, startPlaying } from "./play.js";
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

// The views fill the screen, less the bars that come and go above them.
new ResizeObserver(([{ contentRect }]) =>
  document.body.style.setProperty("--bars", `${contentRect.height}px`),
).observe(byId("bars"));

loadSetup().then(
  () => {
    startSolving({ onCarryOn: carryOn, onPractise: practise });
    startCoaching(practise);
    startPlaying();
    startLooks();
    followAddress(showView);
    document.documentElement.dataset.started = "";
  },
  (error) => showText(byId("page-problem"), error.message),
);
