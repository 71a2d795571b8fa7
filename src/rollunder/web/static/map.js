// The map, in yards: what is drawn over what, and all that a pointer or a key does on it.

import { fit, framing } from "./camera.js";
import { byId, h, show, svg } from "./dom.js";
import { Ground } from "./ground.js";
import { drawHexes, drawPointed, wayTo } from "./hexes.js";
import { drawPlane } from "./plane.js";
import { girth, jostled, spread, token } from "./token.js";
import { pixelsOf, STEPS, Viewport } from "./viewport.js";

const LEAST_TOKEN_PIXELS = { plane: 11, hexes: 6 };

const legendItem = (item) =>
  Array.isArray(item)
    ? h("span", {}, h("i", { class: `swatch ${item[0]}` }), item[1])
    : h("span", {}, item);

export class FieldMap extends Viewport {
  /** The way to the hex that is pointed at, and whether a finger did it. */
  pointed = null;

  /**
   * `onMove(name, point, freely)` hears of a drag, and `onPick(name)` of a click on a token. On
   * the plane, `onGround(point)` hears of any other click. On hexes, `onWalk(point)` hears of one
   * on a hex in reach, `onPoint(point)` of one that a maneuver waits for, and `onThing(thing,
   * pixels, point)` of one on a door or a dropped weapon, with the hex under it if that is in reach.
   */
  constructor(table, handlers) {
    super(handlers);
    this.ground = new Ground(table, () => this.draw());
    [this.under, this.over, this.pointer] = [svg("g"), svg("g"), svg("g", { class: "pointer" })];
    this.element.append(this.ground.floor, this.under, this.ground.walls, this.over, this.pointer);
    byId("zoom-fit").onclick = () => this.look(null);
    byId("zoom-all").onclick = () => this.look(framing(this.ground.shapes.box, this.size, 2));
    this.element.onpointerleave = () => this.pointed?.byTouch || this.point(null);
    this.element.onclick = (event) => this.click(event);
  }

  /** `plan` is what the asked fighter has in mind. */
  update(view, plan) {
    Object.assign(this, { view, plan, pointed: null });
    if (view.map) this.ground.update();
    this.element.classList.toggle("pointing", plan.isPointing);
    this.draw();
  }

  draw() {
    const { view, plan, size } = this;
    const shapes = view?.map && this.ground.shapes;
    if (!view || !size.width || this.grip?.fighter || (view.map && !shapes)) return;
    const present = view.fighters.filter((each) => each.state !== "fled");
    const named = (name) => present.find((each) => each.name === name);
    const asked = named(plan.fighter);
    const focus = asked ?? named(view.you);
    const camera = this.camera
      ? { ...this.camera, fitted: false }
      : fit(present, size, this.seen, { ground: shapes, focus });
    const [box, { scale }] = [this.see(camera, size), camera];
    const scene = { view, plan, asked, box, scale, shapes, onPress: this.onThing };
    const { under, over, top, legend } = shapes ? drawHexes(scene) : drawPlane(scene);
    if (shapes) this.ground.look(box, scale);
    show(this.under, under);
    show(this.over, over, this.tokens(present, asked), top);
    this.drawPointer();
    show(byId("legend"), legend.filter(Boolean).map(legendItem));
    byId("zoom-all").hidden = !shapes?.box;
  }

  tokens(fighters, asked) {
    const { scale } = this.seen;
    const least = LEAST_TOKEN_PIXELS[this.view.map ? "hexes" : "plane"] / scale;
    const places = this.view.map ? spread(fighters) : jostled(fighters, least);
    const layer = (each) => (each.ridden ? 0.5 : each === asked ? 2 : +(each.state === "fighting"));
    return fighters
      .toSorted((one, other) => layer(one) - layer(other))
      .map((fighter) => {
        const { at, size } = places.get(fighter);
        const r = Math.max(girth(fighter) * size, least);
        const onkeydown = (event) => this.key(event, fighter);
        return token(fighter, { at, r, scale, plan: this.plan, onkeydown });
      });
  }

  drawPointer() {
    const { way, byTouch } = this.pointed ?? {};
    show(this.pointer, way && drawPointed(way, this.seen.scale));
    const again = byTouch ? "Tap again to go." : "";
    byId("cost").textContent = way ? `${way.cost} of Move ${this.plan.walk.move}. ${again}` : "";
    this.element.classList.toggle("walking", !!way);
  }

  point(way, byTouch) {
    if (way === this.pointed?.way) return;
    this.pointed = way && { way, byTouch };
    this.drawPointer();
  }

  key(event, { name, at }) {
    const { fighter, point, endsAt } = this.plan;
    const step = STEPS[event.key];
    const from = (name === fighter && !event.shiftKey && (point || endsAt)) || at;
    if (event.key === "Enter" || event.key === " ") this.onPick(name);
    else if (step && this.canMove(name)) {
      // No hex lies straight up or down, so up leans right and down leans left.
      const lean = this.view.map ? -0.4 * step[1] : 0;
      this.onMove(name, [from[0] + step[0] + lean, from[1] + step[1]], event.shiftKey);
    } else return;
    event.preventDefault();
  }

  // A pointer that goes down on a token drags it, and elsewhere pans. Two of them pinch.

  down(event) {
    if (!this.seen || event.button !== 0) return;
    this.pointers.set(event.pointerId, pixelsOf(event));
    this.element.setPointerCapture(event.pointerId);
    const isPinch = this.pointers.size > 1;
    const token = !isPinch && event.target.closest(".token");
    this.grip = {
      token,
      fighter: token && this.view.fighters.find((each) => each.name === token.dataset.key),
      thing: event.target.closest(".thing")?.thing,
      from: pixelsOf(event),
      camera: this.seen,
      moved: isPinch,
      isPinch,
      byTouch: event.pointerType === "touch",
    };
  }

  /** Return where a dragged token is. On hexes the server finds the hex. */
  dragged(event) {
    const { fighter, from, camera } = this.grip;
    const to = pixelsOf(event).map((at, n) => fighter.at[n] + (at - from[n]) / camera.scale);
    return this.view.map ? to : to.map(Math.round);
  }

  move(event) {
    const { grip } = this;
    if (!grip || !this.pointers.has(event.pointerId)) {
      if (!this.seen || event.pointerType === "touch") return;
      const isCovered = event.target.closest(".thing, .token:not(.out)");
      return this.point(isCovered ? undefined : wayTo(this.plan, this.yardsAt(event)));
    }
    if (grip.isPinch) return this.pinch(event);
    this.pointers.set(event.pointerId, pixelsOf(event));
    const { x, y, scale } = grip.camera;
    const [dx, dy] = pixelsOf(event).map((at, axis) => at - grip.from[axis]);
    grip.moved ||= Math.hypot(dx, dy) > (grip.byTouch ? 9 : 5);
    if (grip.moved && !grip.fighter) this.look({ x: x - dx / scale, y: y - dy / scale, scale });
    else if (grip.moved && this.canMove(grip.fighter.name)) {
      const to = this.dragged(event);
      grip.token.setAttribute("transform", `translate(${to})`);
      const walks = grip.fighter.name === this.plan.fighter && !event.shiftKey;
      this.point(walks ? wayTo(this.plan, to) : undefined);
    }
  }

  up(event) {
    const { grip } = this;
    if (!this.pointers.delete(event.pointerId) || this.pointers.size) return;
    const to = grip.fighter && grip.moved && event.type === "pointerup" && this.dragged(event);
    this.grip = null;
    this.pressed = !grip.moved && event.type === "pointerup" && grip;
    if (grip.fighter && grip.moved) this.pointed = null;
    if (grip.fighter || grip.isPinch) this.draw();
    if (to && this.canMove(grip.fighter.name)) this.onMove(grip.fighter.name, to, event.shiftKey);
    else if (this.pressed && grip.fighter && !this.isUnderfoot(grip.fighter)) {
      this.pressed = null;
      this.onPick(grip.fighter.name);
    }
  }

  /** The fallen can be stood over, so a click on one in reach is a move. */
  isUnderfoot({ state, at }) {
    return state !== "fighting" && !!wayTo(this.plan, at);
  }

  click(event) {
    const { pressed, plan } = this;
    this.pressed = null;
    // The second half of a double click would be the next fighter's move.
    if (!pressed || (event.detail > 1 && !pressed.byTouch)) return;
    const at = this.yardsAt(event);
    if (!this.view.map) return this.onGround(at.map(Math.round));
    const way = wayTo(plan, at);
    if (plan.isPointing) this.onPoint(at);
    else if (pressed.thing) this.onThing(pressed.thing, pixelsOf(event), way?.route.at(-1));
    else if (way && (!pressed.byTouch || way === this.pointed?.way)) this.onWalk(way.route.at(-1));
    else this.point(way, true);
  }
}
