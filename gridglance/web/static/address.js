// Where the player is, kept in the address's #fragment so that Back and reloading work:
// #solve, #solve/ID, #solve/ID/correct, #play, #play/new and #play/practice.

let onMove = () => {};

export const whereAmI = () => (location.hash.slice(1) || "solve").split("/");

export function followAddress(moved) {
  onMove = moved;
  window.addEventListener("popstate", () => onMove());
  onMove();
}

export function goTo(...parts) {
  const from = whereAmI().join("/");
  if (from !== parts.join("/")) history.pushState({ from }, "", `#${parts.join("/")}`);
  onMove();
}

/** As Back does, if that leads there. Either way, the place that is left is not come back to. */
export function returnTo(...parts) {
  if (history.state?.from === parts.join("/")) return history.back();
  history.replaceState(null, "", `#${parts.join("/")}`);
  onMove();
}
