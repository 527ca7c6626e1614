// What the server says of itself and of each kind of puzzle. The page names none of them.

import { capitalised } from "./dom.js";
import { getJson } from "./server.js";

export const setup = {}; // { families, samples, tints, file_limit, watching }

export const loadSetup = async () => Object.assign(setup, await getJson("setup"));

export const familyNamed = (name) => setup.families.find((family) => family.name === name);
export const familyOf = (board) => familyNamed(board.puzzle);

/** The variants that players know by a name of their own. */
export const otherTitles = ({ variants }) =>
  variants.flatMap(({ name, noun }) => (noun ? capitalised(name) : []));

export const puzzleChoices = () =>
  setup.families.map((family) => [
    family.name,
    [family.title, ...otherTitles(family)].join(" or "),
  ]);

export const goalTitle = (goal) => capitalised(goal.replace("-", " "));

export const sizeChoices = (sizes) => sizes.map((size) => [size, `${size} × ${size}`]);
