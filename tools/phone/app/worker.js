// Runs the reader under Pyodide. It says "ready", then replies to each request, or says "died".

import { startPython } from "./python.js";
import { forgetSnapshots } from "./snapshot.js";

const HOME = "/gridglance-home"; // also the name of its database in the browser
const NOT_SAVED = "The browser would not store this. Free some space, or leave private browsing.";

async function start() {
  const pyodide = await startPython({ GRIDGLANCE_HOME: HOME });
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

async function die(error) {
  console.error(error);
  await forgetSnapshots(); // in case it is to blame
  postMessage("died");
}

start().then((engine) => {
  self.onmessage = ({ data }) => answer(engine, data).then((reply) => postMessage(reply), die);
  postMessage("ready");
}, die);
