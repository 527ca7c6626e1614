// All that lies over a board's cells, as SVG in which a cell is one unit wide.

import { DIRECTIONS, cageLabel, cellAt, holds, neighbour, placeOf, regionsOf } from "./board.js";
import { range, shape } from "./dom.js";
import { gestureOf } from "./gestures.js";
import { pathOf } from "./tracing.js";

const CAGE_INSET = 0.075;
const SIGN_RADIUS = 0.15;
const SIGN_STROKES = {
  "=": "M-.07-.035h.14M-.07.035h.14",
  x: "M-.06-.06l.12.12M-.06.06l.12-.12",
  "<": "M.06-.1L-.07 0L.06.1",
};
const LINK_GAP = 0.13; // between a link's end and the middle of its candidate

const path = (kind, pieces) => shape("path", { class: kind, d: pieces.join("") });
const cornerOf = ({ size }, cell) => [cell % size, Math.floor(cell / size)];

const middleOf = (board, cell) => cornerOf(board, cell).map((along) => along + 0.5);
const hasThickCages = (board) => board.cages?.some((cage) => "target" in cage);

/** The line between two neighbours. */
function edge(board, ...pair) {
  const [x, y] = cornerOf(board, Math.max(...pair));
  return `M${x} ${y}${Math.abs(pair[0] - pair[1]) === 1 ? "v1" : "h1"}`;
}

function borders(board) {
  const cageAt = (cell) => board.cages.findIndex(({ cells }) => holds(board, cells, cell));
  const regions = hasThickCages(board)
    ? range(board.size ** 2).map(cageAt)
    : (regionsOf(board) ?? []);
  const pieces = regions.flatMap((region, cell) => {
    const [x, y] = cornerOf(board, cell);
    const differs = (way) => (regions[neighbour(board, cell, way)] ?? region) !== region;
    return [
      differs(DIRECTIONS.Right) ? `M${x + 1} ${y}v1` : "",
      differs(DIRECTIONS.Down) ? `M${x} ${y + 1}h1` : "",
    ];
  });
  return path("borders", pieces);
}

// Each open side of a cell gives one stroke, which stops short of a corner or reaches round it.
function cageSide(board, cells, cell, [down, right]) {
  const inside = (way) => holds(board, cells, neighbour(board, cell, way));
  if (inside([down, right])) return "";
  const [x, y] = cornerOf(board, cell);
  const out = 0.5 - CAGE_INSET;
  const ends = [-1, 1].map((sense) => {
    const along = [right * sense, down * sense];
    const turns = inside([along[0] + down, along[1] + right]);
    const reach = inside(along) ? 0.5 + turns * CAGE_INSET : out;
    return [x + 0.5 + right * out + along[1] * reach, y + 0.5 + down * out + along[0] * reach];
  });
  return `M${ends.join("L")}`;
}

function cages(board) {
  const pieces = (hasThickCages(board) ? [] : (board.cages ?? [])).flatMap(({ cells }) =>
    cells.flatMap((place) =>
      Object.values(DIRECTIONS).map((way) => cageSide(board, cells, cellAt(board, place), way)),
    ),
  );
  return path("cages", pieces);
}

function sum(board, cage) {
  const [x, y] = cornerOf(board, Math.min(...cage.cells.map((place) => cellAt(board, place))));
  return shape("text", { class: "sum", x: x + 0.05, y: y + 0.27 }, cageLabel(cage));
}

function sign({ cells: [first, second], sign }) {
  const [y, x] = [0, 1].map((axis) => (first[axis] + second[axis] - 1) / 2);
  const turn = sign === "<" ? Math.atan2(second[0] - first[0], second[1] - first[1]) : 0;
  const parts = [shape("circle", { r: SIGN_RADIUS }), shape("path", { d: SIGN_STROKES[sign] })];
  const transform = `translate(${x} ${y}) rotate(${(turn * 180) / Math.PI})`;
  return shape("g", { class: "sign", transform }, ...parts);
}

const line = (board, cells) =>
  cells.length ? `M${cells.map((cell) => middleOf(board, cell)).join("L")}h0` : "";

/** What a step says: its links, and the ways that a path must and cannot go. */
const reasoning = (board, across, { links = [], joins = [], cuts = [] }) => [
  path(
    "trail onward",
    joins.map((pair) => line(board, pair)),
  ),
  path(
    "cuts",
    cuts.map((pair) => edge(board, ...pair)),
  ),
  ...links.map((one) => link(board, across, one)),
];

/** The path, and the stretch that a step adds to it. */
function trail(board, { places = [] }) {
  const drawn = pathOf(board);
  const stretch = places.filter(([, place]) => place).map(([cell]) => cell);
  const onward = stretch.length ? [drawn.at(-1) ?? board.cells.indexOf(1), ...stretch] : [];
  return [path("trail", [line(board, drawn)]), path("trail onward", [line(board, onward)])];
}

/** The numbers stand on top of the path, so they are drawn here. */
const waypoints = (board) =>
  board.cells.flatMap((number, cell) => {
    const parts = [shape("circle", { r: 0.32 }), shape("text", { y: 0.13 }, number)];
    const transform = `translate(${middleOf(board, cell)})`;
    return number ? shape("g", { class: "waypoint", transform }, ...parts) : [];
  });

/** Each set of cells gets one outline. */
function shaded(board, cells) {
  const places = cells.map((cell) => placeOf(board, cell));
  const sides = (cell) =>
    Object.values(DIRECTIONS).map((way) => cageSide(board, places, cell, way));
  return path("shaded", cells.flatMap(sides));
}

function link(board, across, { start, end, strong }) {
  const middle = (candidates) =>
    [0, 1].map((axis) => {
      const spots = candidates.map(([cell, symbol]) => {
        if (!symbol) return middleOf(board, cell)[axis];
        const slot = cornerOf({ size: across }, symbol - 1)[axis];
        return cornerOf(board, cell)[axis] + (slot + 0.5) / across;
      });
      return spots.reduce((total, spot) => total + spot) / spots.length;
    });
  const [[x1, y1], [x2, y2]] = [middle(start), middle(end)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  const tip = length - LINK_GAP;
  return shape("path", {
    class: strong ? "link" : "link weak",
    d: `M${LINK_GAP} 0H${tip}m-.1-.06l.1.06-.1.06`,
    transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
  });
}

/** `across` is the number of notes in one line of a cell. */
export function boardLines(board, step, across) {
  const { size } = board;
  const { traces } = gestureOf(board);
  const at = (place) => cellAt(board, place);
  const lines = range(size - 1).map((index) => `M${index + 1} 0v${size}M0 ${index + 1}h${size}`);
  return [
    path("grid", lines),
    path("diagonals", board.diagonals ? [`M0 0L${size} ${size}M${size} 0L0 ${size}`] : []),
    borders(board),
    ...(traces ? trail(board, step) : []),
    path(
      "walls",
      (board.walls ?? []).map((ends) => edge(board, ...ends.map(at))),
    ),
    ...(step.shaded ?? []).map((cells) => shaded(board, cells)),
    cages(board),
    ...(board.cages ?? []).map((cage) => sum(board, cage)),
    ...(board.signs ?? []).map(sign),
    shape("g", { class: "earlier" }, ...reasoning(board, across, step.earlier ?? {})),
    ...reasoning(board, across, step),
    ...(traces ? waypoints(board) : []),
  ];
}
