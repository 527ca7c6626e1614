// All that lies over a board's cells, as SVG in which a cell is one unit wide.

import { DIRECTIONS, cellAt, holds, neighbour, regionsOf } from "./board.js";
import { range, shape } from "./dom.js";

const CAGE_INSET = 0.075;
const SIGN_RADIUS = 0.15;
const LINK_GAP = 0.13; // between a link's end and the middle of its candidate

const path = (kind, pieces) => shape("path", { class: kind, d: pieces.join("") });
const cornerOf = ({ size }, cell) => [cell % size, Math.floor(cell / size)];

function walls(board) {
  const regions = regionsOf(board) ?? [];
  const pieces = regions.flatMap((region, cell) => {
    const [x, y] = cornerOf(board, cell);
    const differs = (way) => (regions[neighbour(board, cell, way)] ?? region) !== region;
    return [
      differs(DIRECTIONS.Right) ? `M${x + 1} ${y}v1` : "",
      differs(DIRECTIONS.Down) ? `M${x} ${y + 1}h1` : "",
    ];
  });
  return path("walls", pieces);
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
  const pieces = (board.cages ?? []).flatMap(({ cells }) =>
    cells.flatMap((place) =>
      Object.values(DIRECTIONS).map((way) => cageSide(board, cells, cellAt(board, place), way)),
    ),
  );
  return path("cages", pieces);
}

function sum(board, cage) {
  const [x, y] = cornerOf(board, Math.min(...cage.cells.map((place) => cellAt(board, place))));
  return shape("text", { class: "sum", x: x + 0.05, y: y + 0.27 }, String(cage.sum));
}

function sign({ cells: [first, second], sign }) {
  const [y, x] = [0, 1].map((axis) => (first[axis] + second[axis] - 1) / 2);
  const d = sign === "=" ? "M-.07-.035h.14M-.07.035h.14" : "M-.06-.06l.12.12M-.06.06l.12-.12";
  const parts = [shape("circle", { r: SIGN_RADIUS }), shape("path", { d })];
  return shape("g", { class: "sign", transform: `translate(${x} ${y})` }, ...parts);
}

function link(board, across, { start, end, strong }) {
  const middle = (candidates) =>
    [0, 1].map((axis) => {
      const spots = candidates.map(([cell, symbol]) => {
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
export function boardLines(board, links, across) {
  const { size } = board;
  const lines = range(size - 1).map((line) => `M${line + 1} 0v${size}M0 ${line + 1}h${size}`);
  return [
    path("grid", lines),
    path("diagonals", board.diagonals ? [`M0 0L${size} ${size}M${size} 0L0 ${size}`] : []),
    walls(board),
    cages(board),
    ...(board.cages ?? []).map((cage) => sum(board, cage)),
    ...(board.signs ?? []).map(sign),
    ...links.map((one) => link(board, across, one)),
  ];
}
