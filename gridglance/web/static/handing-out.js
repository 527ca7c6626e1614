// Files and text that leave the page.

import { element, toast } from "./dom.js";

const DOWNLOAD_GRACE_MS = 60_000;

export function saveFile(blob, name) {
  const url = URL.createObjectURL(blob);
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_GRACE_MS);
}

export const canShareFiles = Boolean(
  navigator.canShare?.({ files: [new File([""], "answer.png", { type: "image/png" })] }),
);

let made = null; // { of, file }

/** Safari lets a tap share for a moment only, so the file that `make` gives is kept for the next. */
export async function shareFile(of, make, name) {
  if (made?.of !== of) {
    const blob = await make();
    made = { of, file: new File([blob], name, { type: blob.type }) };
  }
  try {
    await navigator.share({ files: [made.file] });
  } catch (error) {
    if (error.name === "NotAllowedError") toast("The picture is ready. Tap Share again.");
    else if (error.name !== "AbortError") throw error;
  }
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
