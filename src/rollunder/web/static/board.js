// The editor's map: where it looks from, what stands on it, and where a pointer is.

import { framing } from "./camera.js";
import { byId, patch, svg } from "./dom.js";
import { Ground } from "./ground.js";
import { pathOf } from "./library.js";
import { cover, grid, squareAt } from "./plane.js";
import { circle } from "./shapes.js";
import { door } from "./things.js";
import { girth, spread, token } from "./token.js";
import { pixelsOf, Viewport } from "./viewport.js";

const LEAST_TOKEN_PIXELS = 9;
const ROOM = 8;

function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) =>
    points.length ? points.map((at) => at[axis]) : [0, 10 - 10 * axis],
  );
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export class Board extends Viewport {
  ground = null;
  scene = { fighters: [], cover: [], lights: [], doors: [] };
  under = svg("g");
  over = svg("g");

  /**
   * `onGrab(target, at, event)` hears a pointer go down, and may return what takes it: `drag(to)`,
   * `drop(to)` and `click()`. With no `drag`, the map pans. `onHover(at)` hears it move freely.
   */
  constructor(handlers) {
    super(handlers);
    this.element.append(this.under, this.over);
    byId("zoom-fit").onclick = () => this.look(this.onFighters());
    byId("zoom-all").onclick = () => this.look(framing(this.ground.shapes.box, this.size, 1));
  }

  /** Lay the ground of a map, or with null the open plane. `isOpen` ground has no edge to show. */
  lay(shapes, file, isOpen) {
    if (shapes?.key === this.ground?.shapes.key && file === this.file) return;
    if (!shapes || file !== this.file || !shapes.box !== !this.ground?.shapes.box) {
      this.ground?.floor.remove();
      this.ground?.walls.remove();
      this.ground = null;
    }
    if (file !== this.file) this.camera = null;
    Object.assign(this, { file, isOpen });
    this.element.classList.toggle("hexed", !!shapes);
    if (!shapes) return;
    const to = (route, query) => `${pathOf("maps", file)}/${route}?${new URLSearchParams(query)}`;
    this.ground ??= new Ground({ to }, () => {});
    this.ground.draw(shapes);
    this.under.before(this.ground.floor);
    this.under.after(this.ground.walls);
  }

  get hasEdges() {
    return !!this.ground?.shapes.box && !this.isOpen;
  }

  /** Return a camera that takes in the fighters, and no more than the map. */
  onFighters() {
    const { fighters, cover } = this.scene;
    const points = [...fighters, ...(this.hasEdges ? [] : cover)].map((each) => each.at);
    const near = framing(boxOf(points), this.size, ROOM);
    const all = this.hasEdges && framing(this.ground.shapes.box, this.size, 1);
    return all?.scale >= near.scale ? all : near;
  }

  /** A scene's `under(scale)` and `over(scale)` give what else is drawn. */
  show(scene) {
    this.scene = scene;
    this.draw();
  }

  draw() {
    const { scene, size } = this;
    if (!size.width) return;
    const camera =
      this.camera ?? (this.hasEdges ? framing(this.ground.shapes.box, size, 1) : this.onFighters());
    const [box, { scale }] = [this.see(camera, size), camera];
    this.ground?.look(box, scale);
    const isNamed = (piece) => scale > 20 && piece.name !== "cover" && piece.name;
    patch(
      this.under,
      !this.ground && grid(box, squareAt(scale)),
      svg(
        "g",
        {},
        scene.isDark && scene.lights.map((lamp) => circle(lamp.at, lamp.radius, "lamp")),
      ),
      svg(
        "g",
        {},
        scene.cover.map((piece) => cover({ ...piece, name: isNamed(piece) }, scale)),
      ),
      svg("g", {}, scene.under?.(scale)),
    );
    const options = { scale, usable: scene.usable ?? [], onPress: this.onDoor };
    const flames = scene.lights.filter((lamp) => !lamp.carried_by);
    patch(
      this.over,
      svg(
        "g",
        {},
        flames.map((lamp) => circle(lamp.at, Math.max(0.14, 3 / scale), "flame")),
      ),
      svg(
        "g",
        { "data-key": "doors" },
        scene.doors.map((each) => door(each, options)),
      ),
      svg("g", { "data-key": "things" }, scene.things?.(scale)),
      svg("g", { "data-key": "tokens" }, this.tokens()),
      svg("g", { "data-key": "over" }, scene.over?.(scale)),
    );
    byId("legend").textContent = this.ground ? "1 yd hexes" : `${squareAt(scale)} yd squares`;
    byId("zoom-all").hidden = !this.hasEdges;
  }

  tokens() {
    const { scale } = this.seen;
    const present = this.scene.fighters.filter(
      (each) => each.state !== "fled" || (each.awaited && this.scene.showsAwaited),
    );
    const places = this.ground && spread(present);
    const layer = (each) => (each.ridden ? 0.5 : +(each.state === "fighting"));
    return present
      .toSorted((one, other) => layer(one) - layer(other))
      .map((fighter) => {
        const { at, size } = places ? places.get(fighter) : { at: fighter.at, size: 1 };
        const r = Math.max(girth(fighter) * size, LEAST_TOKEN_PIXELS / scale);
        const onkeydown = (event) => this.onTokenKey(event, fighter);
        return token(fighter, { at, r, scale, plan: { fighter: this.scene.marked }, onkeydown });
      });
  }

  wheel(event) {
    if (event.ctrlKey || event.metaKey) super.wheel(event);
  }

  down(event) {
    if (event.button > 1) return;
    this.pointers.set(event.pointerId, pixelsOf(event));
    this.element.setPointerCapture(event.pointerId);
    this.camera = this.seen;
    this.grip?.taker?.cancel?.();
    const isAlone = this.pointers.size === 1;
    const taker =
      isAlone && event.button === 0 && this.onGrab(event.target, this.yardsAt(event), event);
    this.grip = {
      taker,
      from: pixelsOf(event),
      camera: this.seen,
      moved: !isAlone,
      isPinch: !isAlone,
    };
  }

  move(event) {
    const { grip } = this;
    if (!grip || !this.pointers.has(event.pointerId)) return this.onHover(this.yardsAt(event));
    if (grip.isPinch) return this.pinch(event);
    this.pointers.set(event.pointerId, pixelsOf(event));
    const [dx, dy] = pixelsOf(event).map((at, axis) => at - grip.from[axis]);
    grip.moved ||= Math.hypot(dx, dy) > (event.pointerType === "touch" ? 9 : 4);
    if (!grip.moved) return;
    const { x, y, scale } = grip.camera;
    if (grip.taker?.drag) grip.taker.drag(this.yardsAt(event));
    else this.look({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  up(event) {
    if (!this.pointers.delete(event.pointerId) || this.pointers.size) return;
    const { taker, moved } = this.grip;
    this.grip = null;
    if (event.type !== "pointerup") taker?.cancel?.();
    else if (moved) taker?.drop?.(this.yardsAt(event));
    else taker?.click?.();
  }
}
