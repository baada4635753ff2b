// A picture that fits its room, and can be zoomed with the wheel and dragged about.

import { element } from "./dom.js";

const MARGIN_PX = 56, MOST_ZOOM = 8, STEP = 1.4;

export class Stage {
  zoom = 1;
  aspect = 1;
  home = [0, 0, 1, 1]; // The part of the picture that "Fit" shows.
  mostWidth = 0; // In pixels, if the picture may grow beyond the usual zoom.
  isAtHome = true;
  onLayOut = () => {};

  constructor(stage) {
    this.scroller = stage.querySelector(".scroller");
    this.sheet = stage.querySelector(".sheet");
    const button = (text, ariaLabel, onclick) => element("button", { ariaLabel, onclick }, text);
    this.label = button("Fit", "Fit to the window", () => this.goHome());
    stage.append(element("div", { className: "choice zoom" },
      button("−", "Zoom out", () => this.zoomTo(this.zoom / STEP)), this.label, button("+", "Zoom in", () => this.zoomTo(this.zoom * STEP))));
    new ResizeObserver(() => (this.isAtHome ? this.goHome() : this.layOut())).observe(this.scroller, { box: "border-box" });
    this.scroller.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomTo(this.zoom * STEP ** (-Math.max(-100, Math.min(event.deltaY, 100)) / 150), event);
    }, { passive: false });
    this.scroller.onpointermove = (event) => {
      if (event.buttons & 5 && event.pointerType === "mouse") this.scroller.scrollBy(-event.movementX, -event.movementY);
    };
  }

  /** Return the picture's width when a part of it, given in fractions, fills the room. */
  widthToFit(wide = 1, high = 1) {
    const { offsetWidth, offsetHeight } = this.scroller;
    return Math.max(Math.min((offsetWidth - MARGIN_PX) / wide, ((offsetHeight - MARGIN_PX) * this.aspect) / high), 1);
  }

  layOut(aspect = this.aspect) {
    this.aspect = aspect;
    const width = this.widthToFit() * this.zoom;
    Object.assign(this.sheet.style, { width: `${width}px`, height: `${width / aspect}px` });
    this.label.textContent = this.isAtHome ? "Fit" : `${this.zoom.toFixed(1)}×`;
    this.onLayOut(width);
  }

  goHome() {
    const [left, top, wide, high] = this.home;
    this.zoom = Math.max(Math.min(this.widthToFit(wide, high), (this.mostWidth || Infinity) / 4) / this.widthToFit(), 1);
    this.isAtHome = true;
    this.layOut();
    const sheet = this.sheet.getBoundingClientRect(), room = this.scroller.getBoundingClientRect();
    this.scroller.scrollBy(sheet.left + (left + wide / 2) * sheet.width - room.left - room.width / 2,
      sheet.top + (top + high / 2) * sheet.height - room.top - room.height / 2);
  }

  /** Zoom, keeping still the point under the pointer, or else the middle. */
  zoomTo(zoom, pointer) {
    const room = this.scroller.getBoundingClientRect(), before = this.sheet.getBoundingClientRect();
    const x = pointer?.clientX ?? room.left + room.width / 2, y = pointer?.clientY ?? room.top + room.height / 2;
    this.zoom = Math.min(Math.max(zoom, 1), Math.max(MOST_ZOOM, this.mostWidth / this.widthToFit()));
    this.isAtHome = this.zoom === 1 && `${this.home}` === "0,0,1,1";
    this.layOut();
    const after = this.sheet.getBoundingClientRect(), growth = after.width / before.width;
    this.scroller.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
  }
}
