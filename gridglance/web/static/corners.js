// The dialog in which the player drags four handles onto the board's corners.

import { byId, fillSelect, onPress, setUsable, showText } from "./dom.js";
import { familyNamed, puzzleChoices, sizeChoices } from "./families.js";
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
const [puzzle, size, box] = ["puzzle", "size", "box"].map((name) => byId(`corners-${name}`));

let picture; // { url, width, height, corners }, the size being that of the upright original
let corners; // in the original's pixels
let zoom;
let lastHeld; // the handle that zooming keeps in view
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

const chosenBox = () => (box.value ? box.value.split(",").map(Number) : null);

function linesEvery([rows, columns], shares) {
  const at = fromUnitSquare(shares);
  let lines = "";
  for (let line = 1; line < size.value; line++) {
    const share = line / size.value;
    if (line % columns === 0) lines += `M${at(share, 0)}L${at(share, 1)}`;
    if (line % rows === 0) lines += `M${at(0, share)}L${at(1, share)}`;
  }
  return lines;
}

/** Each menu offers what the one before it allows. */
function fillMenus(wanted) {
  fillSelect(puzzle, puzzleChoices(), wanted.puzzle);
  const family = familyNamed(puzzle.value);
  fillSelect(size, sizeChoices(family.sizes), wanted.size, family.default_size);
  const boxes = family.boxes[size.value] ?? [];
  const shapes = boxes.map((shape) => [shape, `Boxes ${shape.join(" × ")}`]);
  fillSelect(box, [["", "Boxes as seen"], ...(boxes.length > 1 ? shapes : [])], wanted.box);
  box.hidden = boxes.length < 2;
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
  const lattice = outline + (usable ? linesEvery([1, 1], shares) : "");
  const paths = {
    shade: `M0,0H1V1H0Z${outline}`,
    halo: lattice,
    lattice,
    boxes: usable && chosenBox() ? linesEvery(chosenBox(), shares) : "",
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
  setUsable(byId("further"), zoom > 1);
  setUsable(byId("closer"), zoom === 1 || pixelsPerScreenPixel() >= 1);
  lastHeld.scrollIntoView({ block: "center", inline: "center" });
}

function makeDraggable(handle, indices) {
  let grab = null;
  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    lastHeld = handle;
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
    const shift = NUDGES[event.key].map((step) => step * (event.shiftKey ? LONG_NUDGE : 1));
    move(indices, corners, shift);
    handle.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  handle.addEventListener("focus", () => (lastHeld = handle));
  handle.addEventListener("blur", () => (loupe.hidden = true));
}

handles.forEach((handle, index) => makeDraggable(handle, [index]));
makeDraggable(mover, [0, 1, 2, 3]);
onPress(byId("closer"), () => setZoom(zoom * 2));
onPress(byId("further"), () => setZoom(zoom / 2));
dialog.addEventListener("change", ({ target }) => {
  fillMenus({ puzzle: puzzle.value, size: target === puzzle ? null : size.value, box: box.value });
  draw();
});

byId("turn").addEventListener("click", () => {
  corners = [...corners.slice(1), corners[0]];
  draw();
});

dialog.querySelector("form").addEventListener("submit", () => {
  onPlaced({ corners, puzzle: puzzle.value, size: Number(size.value), box: chosenBox() });
});

/** Opens the dialog at what was found, if anything, and calls `placed` unless it is cancelled. */
export async function askForCorners(plainPicture, board, placed) {
  picture = plainPicture;
  onPlaced = placed;
  corners = (picture.corners ?? centredSquare(picture)).map(inside);
  lastHeld = mover;
  fillMenus(board ?? {});
  image.src = picture.url;
  await image.decode();
  canvas.style.setProperty("--aspect", picture.width / picture.height);
  draw();
  settle();
  dialog.showModal();
  setZoom(1);
}
