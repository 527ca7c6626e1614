// Files and text that leave the page.

import { element } from "./dom.js";

const DOWNLOAD_GRACE_MS = 60_000;

export function saveFile(blob, name) {
  const url = URL.createObjectURL(blob);
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_GRACE_MS);
}

export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Browsers offer navigator.clipboard on localhost and HTTPS only, so not to a phone.
  const focused = document.activeElement;
  const field = element("textarea", { class: "unseen", readonly: "" }, text);
  focused.closest("main > section, body").append(field);
  field.style.position = "fixed";
  field.style.top = "0";
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus();
  if (!copied) throw new Error("This browser does not let the page copy.");
}
