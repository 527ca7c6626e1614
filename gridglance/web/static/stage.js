// The picture with the result drawn on it, whole or close to the board, and the progress bar.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const BOARD_MARGIN = 0.035; // of the board's longer side, left around it when zoomed in
const WORTH_ZOOMING = 0.75; // share of the picture's area; a board that fills more is shown whole

const image = byId("picture");
const zoom = byId("zoom");
const progress = byId("progress");

let shown = null;
let zoomed = recall("zoomed") ?? true;

function boardArea({ picture, corners }) {
  if (!corners) return null;
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top, right, bottom] = [
    Math.min(...xs),
    Math.min(...ys),
    Math.max(...xs),
    Math.max(...ys),
  ];
  const margin = Math.max(right - left, bottom - top) * BOARD_MARGIN;
  const [x, y] = [Math.max(left - margin, 0), Math.max(top - margin, 0)];
  const width = Math.min(right + margin, picture.width) - x;
  const height = Math.min(bottom + margin, picture.height) - y;
  return width * height < picture.width * picture.height * WORTH_ZOOMING
    ? { x, y, width, height }
    : null;
}

function frame() {
  const { picture } = shown;
  const board = boardArea(shown);
  const area = (zoomed && board) || { x: 0, y: 0, width: picture.width, height: picture.height };
  byId("window").style.setProperty("--aspect", area.width / area.height);
  Object.assign(image.style, {
    left: `${(-100 * area.x) / area.width}%`,
    top: `${(-100 * area.y) / area.height}%`,
    width: `${(100 * picture.width) / area.width}%`,
  });
  zoom.hidden = !board;
  zoom.querySelector("span").textContent = zoomed ? "Whole picture" : "Zoom to board";
}

zoom.addEventListener("click", () => {
  zoomed = !zoomed;
  remember("zoomed", zoomed);
  frame();
});

export function showPicture(picture, corners, description) {
  shown = { picture, corners };
  image.src = picture.url;
  image.alt = description;
  frame();
}

export function clearPicture() {
  image.removeAttribute("src");
  zoom.hidden = true;
}

/** Without `share`, the bar only shows that work goes on. */
export function showProgress(text, share) {
  const bar = progress.querySelector("progress");
  progress.querySelector("span").textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  progress.hidden = false;
}

export function hideProgress() {
  progress.hidden = true;
}
