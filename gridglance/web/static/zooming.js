// A scroller whose content the player enlarges: by buttons, two fingers, Ctrl and the wheel, or a
// double click. The style sheet sizes the content by `--zoom`.

import { onPress, setUsable } from "./dom.js";

const CLOSEST = 4;
const STEP = 1.6;
const WHEEL_PIXELS = 300; // that double the size

export class Zoomer {
  #scroller;
  #buttons;
  #zoom = 1;

  constructor(scroller, further, closer) {
    this.#scroller = scroller;
    this.#buttons = { further, closer };
    onPress(further, () => this.zoomTo(this.#zoom / STEP));
    onPress(closer, () => this.zoomTo(this.#zoom * STEP));
    scroller.addEventListener("dblclick", (at) => this.zoomTo(this.#zoom > 1 ? 1 : STEP ** 2, at));
    scroller.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    let pinch = null;
    const pinched = (event) => {
      if (event.touches.length !== 2) return (pinch = null);
      event.preventDefault();
      const [one, other] = event.touches;
      const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
      const [clientX, clientY] = ["clientX", "clientY"].map((key) => (one[key] + other[key]) / 2);
      pinch ??= this.#zoom / span;
      this.zoomTo(pinch * span, { clientX, clientY });
    };
    for (const kind of ["touchstart", "touchmove", "touchend"])
      scroller.addEventListener(kind, pinched, { passive: false });
  }

  /** What is under the point, or else in the middle, stays there. */
  zoomTo(wanted, point = null) {
    const scroller = this.#scroller;
    const frame = scroller.getBoundingClientRect();
    const x = point?.clientX ?? frame.x + frame.width / 2;
    const y = point?.clientY ?? frame.y + frame.height / 2;
    const before = this.#content();
    this.#zoom = Math.min(Math.max(wanted, 1), CLOSEST);
    scroller.style.setProperty("--zoom", this.#zoom);
    const after = this.#content();
    const grown = after.width / before.width || 1;
    scroller.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
    setUsable(this.#buttons.further, this.#zoom > 1);
    setUsable(this.#buttons.closer, this.#zoom < CLOSEST);
  }

  /** Fills the scroller with these elements, as far as they allow. */
  closeIn(parts) {
    this.zoomTo(1);
    if (!parts.length) return;
    const around = () => {
      const boxes = parts.map((part) => part.getBoundingClientRect());
      const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((b) => b[side])));
      const [right, bottom] = ["right", "bottom"].map((s) => Math.max(...boxes.map((b) => b[s])));
      return new DOMRect(left, top, right - left, bottom - top);
    };
    const [frame, area] = [this.#scroller.getBoundingClientRect(), around()];
    const air = parts[0].getBoundingClientRect().width;
    this.zoomTo(
      Math.min(frame.width / (area.width + air), frame.height / (area.height + air), CLOSEST / 2),
    );
    const { x, y, width, height } = around();
    this.#scroller.scrollBy(
      x + width / 2 - (frame.x + frame.width / 2),
      y + height / 2 - (frame.y + frame.height / 2),
    );
  }

  #content() {
    return this.#scroller.querySelector(":scope > :not([hidden])").getBoundingClientRect();
  }

  #wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoomTo(this.#zoom * 2 ** (-event.deltaY / WHEEL_PIXELS), event);
  }
}
