// What the table's map and the editor's share: a camera, and the pointers that are down on it.

import { pinched, wheeled, zoomed } from "./camera.js";
import { byId } from "./dom.js";

export const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const pixelsOf = (event) => [event.clientX, event.clientY];

/** A subclass has a layer `over`, a `draw` that calls `see`, and `down`, `move` and `up`. */
export class Viewport {
  element = byId("map");
  /** Where a person has put it. With none, it follows what is shown. */
  camera = null;
  /** Where it was when it was last drawn. */
  seen = null;
  /** Where each pointer that is down now is. */
  pointers = new Map();

  constructor(handlers) {
    Object.assign(this, handlers);
    byId("zoom-in").onclick = () => this.look(zoomed(this.seen, 1.5));
    byId("zoom-out").onclick = () => this.look(zoomed(this.seen, 1 / 1.5));
    this.element.onpointerdown = (event) => this.down(event);
    this.element.onpointermove = (event) => this.move(event);
    this.element.onpointerup = this.element.onpointercancel = (event) => this.up(event);
    this.element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  get size() {
    return this.element.getBoundingClientRect();
  }

  look(camera) {
    this.camera = camera;
    this.draw();
  }

  /** Show what a camera sees, and return that as a box in yards. */
  see(camera, size) {
    this.seen = camera;
    const [width, height] = [size.width / camera.scale, size.height / camera.scale];
    const [x, y] = [camera.x - width / 2, camera.y - height / 2];
    this.element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.over.style.setProperty("--thick", Math.min(7, Math.max(2.5, camera.scale / 5)));
    return { x, y, width, height };
  }

  /** Return how many pixels from the middle of the map some are. */
  offCentre([across, down]) {
    const { left, top, width, height } = this.size;
    return [across - left - width / 2, down - top - height / 2];
  }

  yardsAt(event) {
    const { x, y, scale } = this.seen;
    const [dx, dy] = this.offCentre(pixelsOf(event));
    return [x + dx / scale, y + dy / scale];
  }

  wheel(event) {
    if (!this.seen) return;
    event.preventDefault();
    this.look(wheeled(this.seen, event, this.offCentre(pixelsOf(event))));
  }

  pinch(event) {
    const fingers = () => [...this.pointers.values()].map((each) => this.offCentre(each));
    const before = fingers();
    this.pointers.set(event.pointerId, pixelsOf(event));
    if (before.length === 2) this.look(pinched(this.seen, before, fingers()));
  }
}
