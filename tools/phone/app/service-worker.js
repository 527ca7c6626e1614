// Keeps the whole app on the phone, and receives what is shared to it.
//
// The build puts FILES above this: path -> { hash, size, type }. A file is kept under its hash, so
// an update fetches only what changed, a broken download carries on, and no version can meet
// another's files. An update waits until the app is closed or the player asks for it.

const HOME = self.registration.scope;
const KEPT = `gridglance files ${HOME}`;
const SHARED = `gridglance shared ${HOME}`;
const AT_ONCE = 4;
const WORKER_POLICY = "default-src 'self' 'unsafe-eval'";

const progress = new BroadcastChannel(`gridglance progress ${HOME}`);
const keyOf = ({ hash }) => `${HOME}kept/${hash}`;

async function sha256(blob) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function download(path, onBytes) {
  const response = await fetch(HOME + path, { cache: "no-cache" });
  const parts = [];
  const reader = response.body.getReader();
  for (let part; (part = (await reader.read()).value); ) {
    parts.push(part);
    onBytes(part.length);
  }
  const blob = new Blob(parts);
  if ((await sha256(blob)) !== FILES[path].hash) throw new Error(`${path} arrived damaged.`);
  const headers = { "Content-Type": FILES[path].type };
  if (path === "app/worker.js") headers["Content-Security-Policy"] = WORKER_POLICY;
  return new Response(blob, { headers });
}

async function keepAll() {
  const cache = await caches.open(KEPT);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !kept.has(keyOf(FILES[path])));
  const sizeOf = (paths) => paths.reduce((sum, path) => sum + FILES[path].size, 0);
  const whole = sizeOf(Object.keys(FILES));
  let done = whole - sizeOf(missing);
  const onBytes = (count) => progress.postMessage((done += count) / whole);
  const keepSome = async () => {
    for (let path; (path = missing.pop()); )
      await cache.put(keyOf(FILES[path]), await download(path, onBytes));
  };
  // What can still arrive after one file has failed need not be fetched again.
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, keepSome));
  const failed = outcomes.find(({ reason }) => reason);
  if (failed) throw failed.reason;
}

async function takeOver() {
  await self.clients.claim();
  // An update that is on its way has files here too.
  if (self.registration.installing || self.registration.waiting) return;
  const cache = await caches.open(KEPT);
  const wanted = new Set(Object.values(FILES).map(keyOf));
  for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
}

const serve = async (path, request) =>
  (await caches.match(keyOf(FILES[path]), { cacheName: KEPT })) ?? fetch(request);

async function receive(request) {
  const form = await request.formData();
  const files = form.getAll("image").filter((file) => file.size);
  const text = form.get("text") || form.get("url");
  if (!files.length && text) files.push(new File([text], "Shared text"));
  const inbox = await caches.open(SHARED);
  for (const file of files) {
    const key = `${HOME}shared/${crypto.randomUUID()}?${new URLSearchParams({ name: file.name })}`;
    await inbox.put(key, new Response(file));
  }
  return Response.redirect(HOME, 303);
}

async function updateIfAlone() {
  const open = await self.clients.matchAll({ includeUncontrolled: true });
  if (open.filter(({ url }) => url.startsWith(HOME)).length > 1) throw new Error("Not alone.");
  self.skipWaiting();
}

const ORDERS = {
  keep: () => self.clients.claim().then(keepAll),
  update: updateIfAlone,
};

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("message", (event) => {
  const report = (obeyed) => () => event.ports[0].postMessage(obeyed);
  event.waitUntil(ORDERS[event.data]().then(report(true), report(false)));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (!(origin + pathname).startsWith(HOME)) return;
  const path = (origin + pathname).slice(HOME.length) || "index.html";
  if (event.request.method === "POST" && path === "share") event.respondWith(receive(event.request));
  else if (Object.hasOwn(FILES, path)) event.respondWith(serve(path, event.request));
});
