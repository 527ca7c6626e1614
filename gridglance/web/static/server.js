// Calls to the server, which keeps nothing: each call carries all that it needs.

const UNREACHABLE = "Gridglance is not answering. Check that “gridglance serve” is still running.";
const STALLED = "Gridglance is taking too long. Check the computer that it runs on, and try again.";
const PATIENCE_MS = 45_000; // without a byte either way; several times the longest search

/** `status` is the HTTP status, or 0 when nothing came back. */
export class ServerError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function complaint(request) {
  try {
    return JSON.parse(await request.response.text()).message;
  } catch {
    return `The server gave error ${request.status}.`;
  }
}

// XMLHttpRequest, because fetch cannot tell how far an upload has come.
function sendToServer(method, path, body, { signal, onUpload } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    let timer;
    const waitAfresh = () => {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), PATIENCE_MS);
    };
    request.open(method, `page/${path}`);
    request.responseType = "blob";
    request.upload.onprogress = (event) => {
      waitAfresh();
      onUpload?.(event.loaded / event.total);
    };
    request.onprogress = waitAfresh;
    request.onloadend = () => clearTimeout(timer);
    request.onerror = () => reject(new ServerError(UNREACHABLE, 0));
    request.onabort = () => reject(signal?.reason ?? new ServerError(STALLED, 0));
    request.onload = async () => {
      if (request.status === 200) resolve(request.response);
      else reject(new ServerError(await complaint(request), request.status));
    };
    signal?.addEventListener("abort", () => request.abort());
    waitAfresh();
    request.send(body);
  });
}

let send = sendToServer;

/** The static app has no server, and puts its worker in the server's place. */
export function answerWith(standIn) {
  send = standIn;
}

export const getFile = (path) => send("GET", path, null);
export const getJson = async (path) => JSON.parse(await (await getFile(path)).text());

/** Posts `details` as JSON, along with `options.file` if there is one. */
export function postForFile(path, details, options = {}) {
  const form = new FormData();
  form.append("details", JSON.stringify(details));
  if (options.file) form.append("image", options.file);
  return send("POST", path, form, options);
}

export async function postForJson(path, details, options = {}) {
  const text = await (await postForFile(path, details, options)).text();
  options.signal?.throwIfAborted();
  return JSON.parse(text);
}
