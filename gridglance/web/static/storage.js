// What the browser remembers between visits. Where storage is refused, the page just forgets.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`gridglance.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`gridglance.${key}`, JSON.stringify(value));
  } catch {
    // Private windows and full disks refuse.
  }
}
