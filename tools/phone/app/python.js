// Starts Python with the reader imported: from a snapshot of its memory, once there is one.
//
// A snapshot holds addresses in the compiled libraries. They are therefore linked before Python
// runs, in one order, which puts them in the same places each time. Pyodide calls these options
// experimental, so its version is pinned and tests/phone tries both ways of starting.

import createModule from "../engine/pyodide.asm.mjs";
import { loadPyodide } from "../engine/pyodide.mjs";
import { LINKED } from "./built.js";
import { keepSnapshot, keptSnapshot } from "./snapshot.js";

const PACKS = ["libraries.pack", "gridglance.pack"];
const PACKAGES = "/lib/python3.14/site-packages";

const fetched = (name) => fetch(new URL(`../engine/${name}`, import.meta.url));

async function inflated(name) {
  const stream = (await fetched(name)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The form is that of archives.py. The files share the pack's memory. */
function unpack(FS, pack) {
  let at = pack.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `${PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(at, (at += size)), { canOwn: true });
  }
}

function link(emscripten, libraries) {
  for (const [path, library] of libraries) {
    const exports = emscripten.loadWebAssemblyModule(library, {}, path, {});
    emscripten.newDSO(path, undefined, exports).global = false;
  }
}

async function load(env, snapshot) {
  const compiling = Object.entries(LINKED).map(async ([path, file]) => [
    `${PACKAGES}/${path}`,
    await WebAssembly.compileStreaming(fetched(file)),
  ]);
  const [packs, libraries] = [PACKS.map(inflated), compiling].map((each) => Promise.all(each));
  let emscripten;
  async function createPyodideModule(settings) {
    await createModule((emscripten = settings));
    if (snapshot) {
      emscripten.growMemory(snapshot.length);
      await snapshot.readInto(emscripten.HEAPU8);
    }
    return emscripten;
  }
  const loading = loadPyodide({
    env: { ...env, PYTHONOPTIMIZE: "2" },
    createPyodideModule,
    fsInit: async () => link(emscripten, await libraries),
    _loadSnapshot: snapshot?.header,
    _makeSnapshot: !snapshot,
  });
  // Pyodide would wait for ever on a library that fails in its hook.
  const [pyodide] = await Promise.all([loading, libraries, packs]);
  for (const pack of await packs) unpack(pyodide.FS, pack);
  if (snapshot) {
    pyodide.runPython("import random; random.seed()");
  } else {
    pyodide.runPython("import preloading");
    await keepSnapshot(pyodide.makeMemorySnapshot(), emscripten.HEAPU8.length);
  }
  return pyodide;
}

export async function startPython(env) {
  const snapshot = await keptSnapshot();
  const restored = snapshot && (await load(env, snapshot).catch(console.warn));
  return restored ?? load(env);
}
