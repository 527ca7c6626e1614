// The picture with the result drawn on it, whole or close to the board; the crop of one cell; and
// the progress bar. A picture is { url, width, height, corners }.

import { placeOf } from "./board.js";
import { byId, element, onPress } from "./dom.js";
import { fromUnitSquare } from "./perspective.js";
import { recall, remember } from "./storage.js";

const BOARD_MARGIN = 0.035; // of the board's longer side, left around it when zoomed in
const WORTH_ZOOMING = 0.75; // share of the picture's area; a board that fills more is shown whole
const CROP_MARGIN = 0.2; // of a cell, shown around it

const image = byId("picture");
const badges = byId("board-numbers");
const zoom = byId("zoom");
const progress = byId("progress");
const original = new Image();

let shown = null;
let zoomed = recall("zoomed") ?? true;

function boardArea(picture) {
  const { corners } = picture;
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
  const picture = shown;
  const board = boardArea(picture);
  const area = (zoomed && board) || { x: 0, y: 0, width: picture.width, height: picture.height };
  byId("window").style.setProperty("--aspect", area.width / area.height);
  Object.assign(image.style, {
    left: `${(-100 * area.x) / area.width}%`,
    top: `${(-100 * area.y) / area.height}%`,
    width: `${(100 * picture.width) / area.width}%`,
  });
  Object.assign(badges.style, {
    left: image.style.left,
    top: image.style.top,
    width: image.style.width,
    aspectRatio: picture.width / picture.height,
  });
  zoom.hidden = !board;
  zoom.querySelector("span").textContent = zoomed ? "Whole picture" : "Zoom to board";
}

zoom.addEventListener("click", () => {
  zoomed = !zoomed;
  remember("zoomed", zoomed);
  frame();
});

/** Null clears it. */
export function showPicture(picture, description) {
  image.alt = description;
  if (picture?.url !== shown?.url) {
    if (picture) image.src = picture.url;
    else image.removeAttribute("src");
  }
  shown = picture;
  if (picture) frame();
  else zoom.hidden = true;
}

/** Numbers the picture's other boards, each with a button that calls `choose(number)`. */
export function showBoardNumbers(result, choose) {
  const badge = (middle, index) => {
    const button = element("button", { tabindex: -1 }, index + 1);
    button.style.left = `${(100 * middle[0]) / shown.width}%`;
    button.style.top = `${(100 * middle[1]) / shown.height}%`;
    onPress(button, () => choose(index + 1));
    return button;
  };
  const middles = result?.picture?.corners ? result.boards : [];
  badges.replaceChildren(
    ...middles.flatMap((middle, at) =>
      middle && at + 1 !== result.number ? badge(middle, at) : [],
    ),
  );
}

/** The cell of a board of `size` that a click on the picture met, if any. */
export function cellUnder({ clientX, clientY }, size) {
  if (!shown?.corners) return null;
  const { left, top, width } = image.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top].map((along) => (along * shown.width) / width);
  const at = fromUnitSquare(shown.corners);
  const gaps = Array.from({ length: size * size }, (_, cell) => {
    const [row, column] = placeOf({ size }, cell);
    const [centreX, centreY] = at((column - 0.5) / size, (row - 0.5) / size);
    return Math.hypot(x - centreX, y - centreY);
  });
  const [[firstX, firstY], [nextX, nextY]] = [at(0, 0), at(1 / size, 0)];
  const nearest = Math.min(...gaps);
  return nearest < Math.hypot(nextX - firstX, nextY - firstY) ? gaps.indexOf(nearest) : null;
}

/** Draws the cell upright, as the untouched `picture` shows it. */
export function showCrop(picture, board, cell) {
  const canvas = byId("cell-crop");
  const context = canvas.getContext("2d");
  canvas.hidden = !picture?.corners;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  original.onload = null;
  if (canvas.hidden || cell === null) return;
  if (original.src !== picture.url) original.src = picture.url;
  if (!original.complete) {
    original.onload = () => showCrop(picture, board, cell);
    return;
  }
  const [row, column] = placeOf(board, cell);
  const at = fromUnitSquare(picture.corners);
  const [near, far] = [-1 - CROP_MARGIN, CROP_MARGIN];
  const corner = (u, v) => at((column + u) / board.size, (row + v) / board.size);
  const [[x, y], right, down] = [corner(near, near), corner(far, near), corner(near, far)];
  const toPicture = new DOMMatrix([right[0] - x, right[1] - y, down[0] - x, down[1] - y, x, y]);
  context.setTransform(toPicture.scale(1 / canvas.width).inverse());
  context.drawImage(original, 0, 0, picture.width, picture.height);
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
