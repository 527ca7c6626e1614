// Runs the reader under Pyodide. It says "ready", then replies to each request, or says "died".

import { loadPyodide } from "../engine/pyodide.mjs";

const ARCHIVES = ["libraries.zip", "gridglance.zip"];
const HOME = "/gridglance-home"; // also the name of its database in the browser
const NOT_SAVED = "The browser would not store this. Free some space, or leave private browsing.";

const inEngine = (name) => new URL(`../engine/${name}`, import.meta.url);

async function start() {
  const archives = ARCHIVES.map(async (name) => (await fetch(inEngine(name))).arrayBuffer());
  const pyodide = await loadPyodide({ env: { GRIDGLANCE_HOME: HOME } });
  for (const archive of archives)
    pyodide.unpackArchive(await archive, "zip", { extractDir: "/lib/python3.14/site-packages" });
  pyodide.FS.mkdir(HOME);
  pyodide.FS.mount(pyodide.FS.filesystems.IDBFS, {}, HOME);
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
