// How to put the app on the home screen.

import { recall, remember } from "../static/storage.js";
import { announce } from "./bar.js";

const ON_IOS =
  "Gridglance now works offline. To keep it, tap Share, then Add to Home Screen, and open it there once.";
const ON_ANDROID = "Gridglance now works offline. Install it, and you can share screenshots to it.";
const DECLINED = "install-declined";

const invitation = new Promise((resolve) =>
  window.addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    resolve(event);
  }),
);

function advise(text, actions) {
  const decline = () => remember(DECLINED, true);
  announce("install", text, { canWait: true, actions: { ...actions, "Not now": decline } });
}

export async function adviseInstalling() {
  if (recall(DECLINED)) return;
  // Only Apple's browsers have this property, and they never invite.
  if (navigator.standalone === false && navigator.maxTouchPoints) return advise(ON_IOS);
  const event = await invitation;
  advise(ON_ANDROID, { Install: () => event.prompt() });
}
