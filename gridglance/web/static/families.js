// What the server says of itself and of each kind of puzzle. The page names none of them.

import { getJson } from "./server.js";

export const setup = {}; // { families, samples, tints, file_limit, watching }

export const loadSetup = async () => Object.assign(setup, await getJson("setup"));

export const familyNamed = (name) => setup.families.find((family) => family.name === name);
export const familyOf = (board) => familyNamed(board.puzzle);

const variantsOf = (board) => familyOf(board).variants.filter(({ marking }) => board[marking]);

/** Such as "killer Sudoku". */
export const nounOf = (board) =>
  [...variantsOf(board).map(({ name }) => name), familyOf(board).noun].join(" ");

export const rulesOf = (board) =>
  [familyOf(board), ...variantsOf(board)].map(({ how_to_play }) => how_to_play).join(" ");

export const sizeChoices = (sizes) => sizes.map((size) => [size, `${size} × ${size}`]);
