// The map on the Prepare page: its tools, what is selected, and the server's view of the plan.

import { call, latest, Refusal } from "./api.js";
import { Board } from "./board.js";
import { Cell } from "./cell.js";
import { byId, patch, toast } from "./dom.js";
import { drawnIn, KINDS, mapped, rounded, snapped } from "./drawing.js";
import { ID } from "./follow.js";
import { nameOf } from "./library.js";
import { mapChoice, typedGrid } from "./map-choice.js";
import { heat, marks, things } from "./map-overlays.js";
import { drawPanels } from "./map-panels.js";
import { memberOf, moved, turned } from "./placing.js";
import { apart, offLine } from "./shapes.js";
import { STEPS } from "./viewport.js";

/** While a plan cannot be fought, a token stands for each member that has a place. */
const standIns = (plan) =>
  plan.sides.flatMap((side, index) =>
    side.members
      .filter((member) => member.at && member.count !== 0)
      .map((member, n) => ({
        ...{
          id: member[ID],
          nth: 0,
          name: `${nameOf(member)} (${index + 1}.${n + 1})`,
          side: index,
        },
        ...{ at: member.at, facing: [1, 0], radius: 0.5, state: "fighting", posture: "standing" },
      })),
  );

export class MapEditor {
  tool = "move";
  together = true;
  showsFalls = false;
  /** Where fighters fall, once the odds are in. */
  falls = [];
  stage = { fighters: [], cover: [], lights: [], doors: [], sealed: [] };
  /** A token's `id` and `nth`, a drawn thing's `kind` and `index`, or the name of a `door`. */
  selected = null;
  /** The line or area being drawn, and the keyboard's place. */
  stroke = {};
  /** The plan that a drop has made of a sound one. It is undone if that was into a wall. */
  dropped = null;
  /** A run that is being watched has the board meanwhile. */
  isLent = false;

  constructor(edits, fields, inWords) {
    Object.assign(this, { edits, root: edits.root, fields, inWords });
    this.board = new Board({
      onGrab: (...values) => !this.isLent && this.grab(...values),
      onHover: (at) => this.stroke.from && this.drawStroke({ to: this.snap(at) }),
      onDoor: ({ name }) => this.select({ door: name }),
      onTokenKey: (event, card) => !this.isLent && this.tokenKey(event, card),
    });
    this.board.element.onkeydown = (event) => !this.isLent && this.key(event);
    this.update = latest(() => this.restage());
  }

  async restage() {
    const plan = this.edits.value;
    const known = this.board.ground?.shapes;
    try {
      const stage = await call("POST", `stage?ground=${known?.key ?? ""}`, plan);
      if (plan !== this.edits.value) return;
      const cards = stage.fighters.map(({ entry, ...card }) =>
        entry ? { ...card, id: plan.sides[entry[0]].members[entry[1]][ID], nth: entry[2] } : card,
      );
      if (plan === this.dropped && /\.at: .* is placed at/.test(stage.problem ?? "")) {
        this.dropped = null;
        toast("Nobody can stand there.");
        return this.edits.undo();
      }
      this.stage = { ...stage, fighters: stage.problem ? standIns(plan) : cards };
      const ground = stage.ground && (stage.ground.floor ? stage.ground : known);
      this.board.lay(ground, plan.map?.file ?? (plan.map?.grid && "grid"), !!plan.map?.open);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.stage = { ...this.stage, problem: error.message };
    }
    this.draw();
  }

  get card() {
    const { id, nth } = this.selected ?? {};
    return id && this.stage.fighters.find((each) => each.id === id && each.nth === nth);
  }

  cellOf({ kind, index }) {
    const [first, ...further] = KINDS[kind].place;
    return this.root.at(first, ...further).sparse.at(index);
  }

  select(selected) {
    this.selected = selected;
    this.draw();
  }

  // Fighters.

  place(card, to) {
    const plan = moved(this.edits.value, this.stage.fighters, card, this.together, to);
    Object.assign(card, { at: to });
    const before = this.edits.value;
    this.root.set(plan);
    this.dropped = !this.stage.problem && this.edits.value !== before && this.edits.value;
    this.update();
  }

  turn(card, angle) {
    this.root.set(turned(this.edits.value, this.stage.fighters, card, this.together, angle));
    card.facing = [Math.cos(angle), Math.sin(angle)];
  }

  tokenKey(event, card) {
    const step = STEPS[event.key];
    if (!card.id || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    event.stopPropagation();
    this.select({ id: card.id, nth: card.nth });
    // No hex lies straight up or down, so up leans right and down leans left.
    const lean = this.board.ground ? -0.4 : 0;
    const from = (this.together && memberOf(this.edits.value, card)?.at) || card.at;
    if (step) this.place(card, [from[0] + step[0] + lean * step[1], from[1] + step[1]]);
  }

  grabToken(name) {
    const shown = this.stage.fighters.find((each) => each.name === name);
    const card = shown.id
      ? shown
      : this.stage.fighters.find((e) => e.id && apart(e.at, shown.at) < 0.01);
    if (!card) return null;
    const from = card.at;
    const put = (at) => {
      card.at = at;
      this.board.draw();
    };
    return {
      drag: put,
      cancel: () => put(from),
      click: () => this.select({ id: card.id, nth: card.nth }),
      drop: (to) => {
        card.at = from;
        this.selected = this.together ? { id: card.id, nth: 0 } : null;
        this.place(card, to);
      },
    };
  }

  grabHandle() {
    const { card } = this;
    const angleTo = ([x, y]) => Math.atan2(y - card.at[1], x - card.at[0]);
    const drag = (to) => {
      card.facing = [Math.cos(angleTo(to)), Math.sin(angleTo(to))];
      this.board.draw();
    };
    return { drag, drop: (to) => this.turn(card, angleTo(to)) };
  }

  // Drawing.

  snap(at) {
    const square = this.tool === "erase" && this.stage.rock_square;
    if (square) return rounded(at.map((each) => square * Math.round(each / square)));
    if (KINDS[this.tool]?.shape !== "line") return rounded(at);
    const { walls = [], bars = [] } = this.board.ground?.shapes ?? {};
    const lines = [...walls, ...bars, ...this.stage.doors.map((door) => door.line)];
    const own = drawnIn(this.edits.value).flatMap(({ value }) =>
      Array.isArray(value) ? value : [],
    );
    const ends = [
      ...own,
      ...lines.flatMap(([x, y, u, v]) => [
        [x, y],
        [u, v],
      ]),
    ];
    return rounded(snapped(at, ends, this.board.seen.scale));
  }

  drawStroke(more) {
    Object.assign(this.stroke, more);
    this.board.draw();
  }

  add(from, to) {
    const { place, make, shape } = KINDS[this.tool];
    this.drawStroke({ from: null, to: null });
    if (this.tool === "erase" && !this.board.hasEdges) return;
    if (shape === "line" && apart(from, to) === 0) return;
    let plan = this.edits.value;
    if (place[0] === "map" && !plan.map) plan = { ...plan, map: { open: true } };
    const list = new Cell(() => plan, this.root.set).at(...place);
    const isDone = shape === "line" || this.tool === "erase";
    this.selected = isDone ? null : { kind: this.tool, index: list.get()?.length ?? 0 };
    list.push(make(from, to));
  }

  /** A click, or Enter. A line goes on from each corner, and a door ends at its second. */
  mark(at) {
    const { from } = this.stroke;
    if (KINDS[this.tool].shape !== "line") return this.add(at);
    if (from) this.add(from, at);
    if (!from || (this.tool !== "doors" && apart(from, at) > 0))
      this.drawStroke({ from: at, to: at });
  }

  /** Erase what was clicked: something drawn, a door of the map's, or a piece of wall or rock. */
  erase(thing, door, at) {
    if (thing && thing.kind !== "erase") return this.cellOf(thing).set(undefined);
    if (door) return this.doorCell(door).at("erased").set(true);
    const { walls = [], bars = [] } = this.board.ground?.shapes ?? {};
    const reach = Math.max(1, this.stage.rock_square) / 2;
    if ([...walls, ...bars].some((line) => offLine(line, at) <= reach)) this.add(this.snap(at));
  }

  grab(target, at) {
    const thing = target.closest(".drawn")?.drawn;
    const door = target.closest(".thing")?.thing?.name ?? target.closest(".sealed")?.dataset.key;
    if (this.tool in KINDS) {
      const from = this.snap(at);
      const click = () => (this.tool === "erase" ? this.erase(thing, door, at) : this.mark(from));
      if (KINDS[this.tool].shape === "point") return { click };
      return {
        click,
        drag: (to) => this.drawStroke({ from, to: this.snap(to) }),
        drop: (to) => this.add(from, this.snap(to)),
        cancel: () => this.drawStroke({ from: null }),
      };
    }
    if (target.closest(".handle")) return this.grabHandle();
    if (target.closest(".token")) return this.grabToken(target.closest(".token").dataset.key);
    if (!thing) return { click: () => this.select(door ? { door } : null) };
    const shifted = (to) =>
      mapped(thing.value, (point) => point.map((e, axis) => e + to[axis] - at[axis]));
    return {
      click: () => this.select(thing),
      drag: (to) => this.drawStroke({ ghost: { ...thing, value: shifted(to) } }),
      cancel: () => this.drawStroke({ ghost: null }),
      drop: (to) => {
        this.stroke.ghost = null;
        this.cellOf(thing).set(shifted(to));
      },
    };
  }

  key(event) {
    const step = STEPS[event.key];
    const { x, y } = this.board.seen;
    const cursor = this.stroke.cursor ?? [Math.round(x), Math.round(y)];
    if (event.key === "Escape") {
      this.stroke = {};
      this.select(null);
    } else if (["Delete", "Backspace"].includes(event.key) && this.selected?.kind) {
      this.removeSelected();
    } else if (step && this.tool in KINDS) {
      const to = cursor.map((each, axis) => each + step[axis] * (event.shiftKey ? 0.25 : 1));
      this.drawStroke({ cursor: to, to });
    } else if (step) {
      const yards = 60 / this.board.seen.scale;
      this.board.look({ ...this.board.seen, x: x + yards * step[0], y: y + yards * step[1] });
    } else if (event.key === "Enter" && this.tool in KINDS) {
      this.stroke.cursor = cursor;
      this.mark(cursor);
    } else return;
    event.preventDefault();
  }

  removeSelected() {
    const cell = this.cellOf(this.selected);
    this.selected = null;
    cell.set(undefined);
  }

  /** A door of the map itself gets an entry, by its name, once something about it is changed. */
  doorCell(name) {
    const list = this.root.at("map", "doors").sparse;
    const index = () => (list.get() ?? []).findIndex((each) => each.name === name);
    return new Cell(
      () => list.get()?.[index()] ?? { name },
      (door) => (index() < 0 ? list.push(door) : list.at(index()).set(door)),
    );
  }

  draw() {
    const { stage, root } = this;
    const plan = this.edits.value;
    patch(byId("map-choice"), mapChoice(root));
    patch(byId("map-grid"), typedGrid(root));
    byId("map-editing").hidden = byId("map-tools").hidden = this.isLent;
    if (this.isLent) return;
    drawPanels(this);
    this.board.element.dataset.tool = this.tool in KINDS ? "draw" : this.tool;
    this.board.show({
      ...stage,
      isDark: plan.light < 0,
      showsAwaited: true,
      marked: this.card?.name,
      usable: [this.selected?.door],
      under: () => this.showsFalls && heat(this),
      things: (scale) => things(this, scale),
      over: (scale) => marks(this, scale),
    });
  }
}
