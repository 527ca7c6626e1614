// The dialog that shows steps one at a time, large and zoomable, with a slider through them.
// A frame has `text`, and a `picture` or else a board view's `scene`. It may have a `headline`,
// `is_crux`, a `practice`, and the cells to `closeIn` on.

import { BoardView } from "./board-view.js";
import { byId, element, onPress, setUsable, showNotice } from "./dom.js";
import { Zoomer } from "./zooming.js";

const dialog = byId("lesson");
const slider = byId("lesson-slider");
const view = new BoardView(byId("lesson-board"));
const zoomer = new Zoomer(byId("lesson-scroller"), byId("lesson-further"), byId("lesson-closer"));

let frames = [];

const at = () => slider.valueAsNumber;
const crux = () => frames.findIndex(({ is_crux }) => is_crux);

function turnTo(index) {
  slider.value = index;
  const { picture, scene, headline, text, is_crux, practice, closeIn = [] } = frames[at()];
  byId("lesson-picture").hidden = !picture;
  byId("lesson-board").hidden = !scene;
  if (picture) {
    byId("lesson-picture").src = picture.url;
    byId("lesson-picture").style.setProperty("--aspect", picture.width / picture.height);
  } else {
    view.chosen = null;
    view.show(scene);
  }
  const tone = is_crux ? "warn" : "hint";
  showNotice(byId("lesson-notice"), { tone, headline, text });
  slider.ariaValueText = byId("lesson-count").textContent = `${at() + 1} of ${frames.length}`;
  byId("lesson-practise").hidden = !practice;
  setUsable(byId("lesson-back"), at() > 0);
  setUsable(byId("lesson-on"), at() < frames.length - 1);
  zoomer.closeIn(closeIn.map((cell) => view.elementOf(cell)));
}

export function showLesson(title, given, first = 0) {
  frames = given;
  slider.max = frames.length - 1;
  byId("lesson-title").textContent = title;
  byId("lesson-steps").hidden = frames.length < 2;
  byId("lesson-crux").hidden = crux() < 0;
  const ticks = frames.flatMap(({ is_crux }, value) =>
    is_crux ? element("option", { value }) : [],
  );
  byId("lesson-ticks").replaceChildren(...ticks);
  dialog.showModal();
  turnTo(first);
}

/** `onPractise` gets a frame's `practice`. */
export function startLesson(onPractise) {
  slider.addEventListener("input", () => turnTo(at()));
  onPress(byId("lesson-back"), () => turnTo(at() - 1));
  onPress(byId("lesson-on"), () => turnTo(at() + 1));
  onPress(byId("lesson-crux"), () => turnTo(crux()));
  onPress(byId("lesson-practise"), () => {
    dialog.close();
    onPractise(frames[at()].practice);
  });
}
