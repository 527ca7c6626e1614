// The dialog in which the player drags four handles onto the board's corners.

import { byId, showText } from "./dom.js";
import { fromUnitSquare, isClockwiseConvex } from "./perspective.js";

const NUDGES = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const LONG_NUDGE = 10; // screen pixels, with Shift
const LOUPE_SPAN = 40; // screen pixels that the loupe magnifies to its whole width
const FIRST_GUESS = 0.8; // of the picture's shorter side

const dialog = byId("corners");
const canvas = byId("canvas");
const image = canvas.querySelector("img");
const handles = [...canvas.querySelectorAll(".handle:not(.mover)")];
const mover = byId("mover");
const loupe = byId("loupe");
const puzzle = byId("corners-puzzle");

let picture; // { url, width, height }, the size being that of the upright original
let corners; // in the original's pixels
let zoom;
let onPlaced;

const clamp = (value, limit) => Math.min(Math.max(value, 0), limit);
const inside = ([x, y]) => [clamp(x, picture.width), clamp(y, picture.height)];
const pixelsPerScreenPixel = () => picture.width / image.getBoundingClientRect().width;

function centredSquare({ width, height }) {
  const half = (Math.min(width, height) * FIRST_GUESS) / 2;
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => [width / 2 + x * half, height / 2 + y * half]);
}

function draw() {
  const shares = corners.map(([x, y]) => [x / picture.width, y / picture.height]);
  const place = (handle, [x, y]) =>
    Object.assign(handle.style, { left: `${x * 100}%`, top: `${y * 100}%` });
  shares.forEach((share, index) => place(handles[index], share));
  place(
    mover,
    [0, 1].map((axis) => shares.reduce((sum, share) => sum + share[axis], 0) / 4),
  );
  const outline = `M${shares.join("L")}Z`;
  const usable = isClockwiseConvex(corners);
  let lattice = outline;
  if (usable) {
    const at = fromUnitSquare(shares);
    const size = Number(puzzle.value.split(" ")[1]);
    for (let line = 1; line < size; line++) {
      const share = line / size;
      lattice += `M${at(share, 0)}L${at(share, 1)}M${at(0, share)}L${at(1, share)}`;
    }
  }
  const paths = {
    shade: `M0,0H1V1H0Z${outline}`,
    halo: lattice,
    lattice,
    "top-edge": `M${shares[0]}L${shares[1]}`,
  };
  for (const [name, path] of Object.entries(paths))
    canvas.querySelector(`.${name}`).setAttribute("d", path);
  byId("corners-done").disabled = !usable;
}

// A finger hides the very spot that it is placing, so that spot is shown enlarged elsewhere.
function magnify([x, y]) {
  const context = loupe.getContext("2d");
  const side = loupe.width;
  const scale = side / (LOUPE_SPAN * pixelsPerScreenPixel());
  context.clearRect(0, 0, side, side);
  context.drawImage(
    image,
    side / 2 - x * scale,
    side / 2 - y * scale,
    picture.width * scale,
    picture.height * scale,
  );
  context.fillStyle = getComputedStyle(canvas.querySelector(".lattice")).stroke;
  context.fillRect(side / 2 - 1, 0, 2, side);
  context.fillRect(0, side / 2 - 1, side, 2);
  const [shown, frame] = [image, byId("scroller")].map((part) => part.getBoundingClientRect());
  loupe.classList.toggle("right", shown.x + x / pixelsPerScreenPixel() < frame.x + frame.width / 2);
  loupe.hidden = false;
}

/** Moves the corners at `indices` from where they were in `start`, by screen pixels. */
function move(indices, start, screenShift) {
  const [right, down] = [picture.width, picture.height].map((limit, axis) => {
    const places = indices.map((index) => start[index][axis]);
    const shift = screenShift[axis] * pixelsPerScreenPixel();
    return Math.min(Math.max(shift, -Math.min(...places)), limit - Math.max(...places));
  });
  corners = start.map(([x, y], index) =>
    indices.includes(index) ? inside([x + right, y + down]) : [x, y],
  );
  draw();
  if (indices.length === 1) magnify(corners[indices[0]]);
}

function settle() {
  loupe.hidden = true;
  showText(
    byId("corners-problem"),
    isClockwiseConvex(corners) ? "" : "The handles are crossed: give each a corner of its own.",
  );
}

function setZoom(wanted) {
  zoom = wanted;
  canvas.style.setProperty("--zoom", zoom);
  byId("further").disabled = zoom === 1;
  byId("closer").disabled = zoom > 1 && pixelsPerScreenPixel() < 1;
  mover.scrollIntoView({ block: "center", inline: "center" });
}

function makeDraggable(handle, indices) {
  let grab = null;
  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    grab = { corners, x: event.clientX, y: event.clientY };
    move(indices, corners, [0, 0]);
  });
  handle.addEventListener("pointermove", (event) => {
    if (grab) move(indices, grab.corners, [event.clientX - grab.x, event.clientY - grab.y]);
  });
  handle.addEventListener("lostpointercapture", () => {
    grab = null;
    settle();
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in NUDGES)) return;
    event.preventDefault();
    move(
      indices,
      corners,
      NUDGES[event.key].map((step) => step * (event.shiftKey ? LONG_NUDGE : 1)),
    );
  });
  handle.addEventListener("blur", () => (loupe.hidden = true));
}

handles.forEach((handle, index) => makeDraggable(handle, [index]));
makeDraggable(mover, [0, 1, 2, 3]);
byId("closer").addEventListener("click", () => setZoom(zoom * 2));
byId("further").addEventListener("click", () => setZoom(zoom / 2));
puzzle.addEventListener("change", draw);

byId("turn").addEventListener("click", () => {
  corners = [...corners.slice(1), corners[0]];
  draw();
});

dialog.querySelector("form").addEventListener("submit", () => {
  const [name, size] = puzzle.value.split(" ");
  onPlaced({ corners, puzzle: name, size: Number(size) });
});

/** Opens the dialog at what was found, if anything, and calls `placed` unless it is cancelled. */
export async function askForCorners(plainPicture, found, placed) {
  picture = plainPicture;
  onPlaced = placed;
  corners = (found.corners ?? centredSquare(picture)).map(inside);
  if (found.board) puzzle.value = `${found.board.puzzle} ${found.board.size}`;
  image.src = picture.url;
  await image.decode();
  canvas.style.setProperty("--aspect", picture.width / picture.height);
  draw();
  settle();
  dialog.showModal();
  setZoom(1);
}
