// Runs the reader under Pyodide. It says "ready", then replies to each request, or says "died".

import { loadPyodide } from "../engine/pyodide.mjs";

const PACKS = ["libraries.pack", "gridglance.pack"];
const PACKAGES = "/lib/python3.14/site-packages";
const HOME = "/gridglance-home"; // also the name of its database in the browser
const NOT_SAVED = "The browser would not store this. Free some space, or leave private browsing.";

async function inflated(name) {
  const { body } = await fetch(new URL(`../engine/${name}`, import.meta.url));
  const stream = body.pipeThrough(new DecompressionStream("gzip"));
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

async function start() {
  const loading = loadPyodide({ env: { GRIDGLANCE_HOME: HOME } });
  const [pyodide, ...packs] = await Promise.all([loading, ...PACKS.map(inflated)]);
  for (const pack of packs) unpack(pyodide.FS, pack);
  pyodide.FS.mkdir(HOME);
  pyodide.FS.mount(pyodide.FS.filesystems.IDBFS, {}, HOME);
  // What the imports make lasts for good, so the collector need never look at it.
  pyodide.runPython("import gc; gc.disable(); import answering; gc.freeze(); gc.enable()");
  return { FS: pyodide.FS, python: pyodide.pyimport("answering") };
}

async function answer({ FS, python }, { method, path, details, file }) {
  const synced = (isLoading) => new Promise((done) => FS.syncfs(isLoading, (fault) => done(!fault)));
  // Loaded each time and saved only when changed, so that two tabs keep each other's looks.
  await synced(true);
  const before = python.stored();
  const data = file ? new Uint8Array(await file.arrayBuffer()) : undefined;
  const made = python.answer(method, path, details, data, file?.name);
  const [status, type, body] = made.toJs();
  made.destroy();
  if (python.stored() !== before && !(await synced(false))) return { status: 500, message: NOT_SAVED };
  return status === 200 ? { status, body: new Blob([body], { type }) } : { status, message: body };
}

function die(error) {
  console.error(error);
  postMessage("died");
}

start().then((engine) => {
  self.onmessage = ({ data }) => answer(engine, data).then((reply) => postMessage(reply), die);
  postMessage("ready");
}, die);
