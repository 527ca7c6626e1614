// Where the snapshot of Python's memory is kept. Without one the reader only starts more slowly.
//
// It is a file, since only a file can be read straight into that memory: the lengths of Pyodide's
// header and of the memory, then both. The lengths are written last, and vouch for the rest.

import { ENGINE } from "./built.js";

const FOLDER = `gridglance snapshot ${encodeURIComponent(new URL("..", import.meta.url).pathname)}`;
const START = 2 * Uint32Array.BYTES_PER_ELEMENT;

async function withFile(options, use) {
  const root = await navigator.storage.getDirectory();
  const folder = await root.getDirectoryHandle(FOLDER, options);
  const file = await (await folder.getFileHandle(ENGINE, options)).createSyncAccessHandle();
  try {
    return use(file);
  } finally {
    file.close();
  }
}

export async function forgetSnapshots() {
  const root = await navigator.storage?.getDirectory?.().catch(() => null);
  await root?.removeEntry(FOLDER, { recursive: true }).catch(() => {});
}

/** Null, or its `header`, the memory's `length`, and `readInto(memory)`. */
export const keptSnapshot = () =>
  withFile({}, (file) => {
    const lengths = new Uint32Array(2);
    file.read(lengths, { at: 0 });
    const [header, length] = [new Uint8Array(lengths[0]), lengths[1]];
    const at = START + header.length;
    if (at + length !== file.getSize()) return null;
    file.read(header, { at: START });
    const readInto = (memory) => withFile({}, (again) => again.read(memory, { at }));
    return { header, length, readInto };
  }).catch(() => null);

/** `bytes` ends with the memory, which is of this `length`. */
export async function keepSnapshot(bytes, length) {
  await forgetSnapshots();
  await withFile({ create: true }, (file) => {
    file.write(bytes, { at: START });
    file.flush();
    file.write(Uint32Array.of(bytes.length - length, length), { at: 0 });
  }).catch(forgetSnapshots);
}
