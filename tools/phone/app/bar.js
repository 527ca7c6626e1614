// The app's own notices, above the page: one for each topic.

import { byId, element } from "../static/dom.js";

const bar = element("div", { id: "app-bar" });
byId("bars").append(bar);

export const withdraw = (topic) => byId(`app-${topic}`)?.remove();

/** `actions` are { label: what pressing it does }. One that `canWait` shows on the first screen. */
export function announce(topic, text, { tone = "", actions = {}, canWait = false } = {}) {
  const notice = element("div", { id: `app-${topic}`, class: "notice", role: "status" });
  notice.dataset.tone = tone;
  notice.classList.toggle("can-wait", canWait);
  notice.append(element("p", {}, text));
  for (const [label, act] of Object.entries(actions)) {
    const button = element("button", {}, label);
    button.addEventListener("click", () => {
      notice.remove();
      act?.();
    });
    notice.append(button);
  }
  withdraw(topic);
  bar.append(notice);
  return notice;
}
