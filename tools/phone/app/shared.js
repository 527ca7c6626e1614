// Pictures from the phone's share sheet, which the service worker has put aside.

import { byId } from "../static/dom.js";
import { HOME } from "./offline.js";

const pageListens = () =>
  new Promise((resolve) => {
    const look = () => "started" in document.documentElement.dataset && resolve();
    new MutationObserver(look).observe(document.documentElement, { attributes: true });
    look();
  });

export async function handOverShared() {
  const inbox = await window.caches?.open(`gridglance shared ${HOME}`).catch(() => null);
  const keys = (await inbox?.keys()) ?? [];
  if (!keys.length) return;
  const chosen = new DataTransfer();
  for (const key of keys) {
    const bytes = await (await inbox.match(key)).arrayBuffer();
    chosen.items.add(new File([bytes], new URL(key.url).searchParams.get("name")));
  }
  await pageListens();
  byId("picker").files = chosen.files;
  byId("picker").dispatchEvent(new Event("change"));
  for (const key of keys) await inbox.delete(key);
}
