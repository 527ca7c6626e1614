// A history is stored as its first state and what each step changed, which is a few bytes.
// A patch is a list of changes: [path, value] sets, [path] deletes, and [path, start, count, items]
// splices a list. States are JSON, and are never changed in place.

const isNested = (value) => typeof value === "object" && value !== null;
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function splice(before, after, path) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && isSame(before[head], after[head])) head++;
  while (head + tail < most && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return [path, head, before.length - head - tail, after.slice(head, after.length - tail)];
}

export function patchBetween(before, after, path = []) {
  if (before === after) return [];
  if (after === undefined) return [[path]];
  if (!isNested(before) || !isNested(after) || Array.isArray(before) !== Array.isArray(after))
    return [[path, after]];
  if (Array.isArray(after) && before.length !== after.length) return [splice(before, after, path)];
  const keys = Object.keys({ ...before, ...after });
  return keys.flatMap((key) => patchBetween(before[key], after[key], [...path, key]));
}

function changed(state, [[key, ...path], ...how]) {
  if (key === undefined)
    return how.length > 1 ? state.toSpliced(how[0], how[1], ...how[2]) : how[0];
  const part = changed(state[key], [path, ...how]);
  if (Array.isArray(state)) return state.with(key, part);
  return part === undefined ? without(state, key) : { ...state, [key]: part };
}

export const without = (object, key) => (({ [key]: _, ...others }) => others)(object);

export const patchesOf = (states) =>
  states.slice(1).map((state, index) => patchBetween(states[index], state));

/** Every state, from `first` on. Throws if the patches are damaged. */
export function statesOf(first, patches) {
  const states = [first];
  for (const patch of patches) states.push(patch.reduce(changed, states.at(-1)));
  return states;
}
