// Calls to the server, which keeps nothing: each call carries all that it needs.

const UNREACHABLE = "Gridglance is not answering. Check that “gridglance serve” is still running.";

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
function send(method, path, body, { signal, onUpload } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, `/page/${path}`);
    request.responseType = "blob";
    request.upload.onprogress = (event) => onUpload?.(event.loaded / event.total);
    request.onerror = () => reject(new ServerError(UNREACHABLE, 0));
    request.onabort = () => reject(signal.reason);
    request.onload = async () => {
      if (request.status === 200) resolve(request.response);
      else reject(new ServerError(await complaint(request), request.status));
    };
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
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
