// Drawing a path by dragging.

import { DIRECTIONS, cellAt, neighbour, placeOf, wallBetween } from "./board.js";

const GRIP = 0.42; // of a cell, from its middle: a finger that cuts a corner enters no other cell

export const pathOf = (board) => (board.drawn ?? []).map((place) => cellAt(board, place));

/** A finger that strays over an earlier part of the path must not cut all the rest off. */
export const strays = (board, cell) => pathOf(board).slice(0, -2).includes(cell);

/** The board's `drawn` with `cell` as its end, or null if the line cannot go there in one step. */
export function tracedTo(board, cell) {
  const [path, drawn] = [pathOf(board), board.drawn ?? []];
  if (cell === path.at(-1)) return null;
  if (path.includes(cell)) return drawn.slice(0, path.indexOf(cell) + 1);
  const isNext = path.length
    ? Object.values(DIRECTIONS).some((way) => neighbour(board, path.at(-1), way) === cell)
    : board.cells[cell] === 1;
  return isNext && !wallBetween(board, path.at(-1), cell) ? [...drawn, placeOf(board, cell)] : null;
}

/** Calls `entered(cell, isDrag)` for each cell that a drag passes, while `isOn()`. */
export function followDrags(grid, size, isOn, entered) {
  let last = null; // { x, y, cell }, in cells
  function moveTo({ clientX, clientY }) {
    const { left, top, width } = grid.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((along) => (along * size) / width);
    const from = last ?? { x, y };
    // A quick finger skips cells between two events.
    const steps = Math.max(1, Math.ceil(4 * Math.hypot(x - from.x, y - from.y)));
    let cell = last?.cell;
    for (let step = 1; step <= steps; step++) {
      const spot = [from.x + ((x - from.x) * step) / steps, from.y + ((y - from.y) * step) / steps];
      const isGripped = !last || spot.every((along) => Math.abs((along % 1) - 0.5) < GRIP);
      const under = Math.floor(spot[1]) * size + Math.floor(spot[0]);
      const isInside = spot.every((along) => along >= 0 && along < size);
      if (isInside && isGripped && under !== cell) entered((cell = under), Boolean(last));
    }
    last = { x, y, cell };
  }
  grid.addEventListener("pointerdown", (event) => {
    if (!isOn() || !event.isPrimary) return;
    grid.setPointerCapture(event.pointerId);
    moveTo(event);
  });
  grid.addEventListener("pointermove", (event) => last && event.isPrimary && moveTo(event));
  grid.addEventListener("lostpointercapture", ({ target }) => target === grid && (last = null));
}
