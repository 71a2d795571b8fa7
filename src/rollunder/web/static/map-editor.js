// The map on the Prepare page: its tools, what is selected, and the server's view of the plan.

import { call, latest, Refusal } from "./api.js";
import { Board } from "./board.js";
import { Cell } from "./cell.js";
import { button, byId, checkbox, classes, h, patch, sideClass, svg, toast } from "./dom.js";
import { drawnIn, KINDS, mapped, outlineOf, rounded, snapped } from "./drawing.js";
import { DOOR } from "./encounter-fields.js";
import { ID } from "./follow.js";
import { fold, record } from "./form.js";
import { nameOf } from "./library.js";
import { mapChoice, scaleFields, typedGrid } from "./map-choice.js";
import { memberOf, moved, turned, unplaced } from "./placing.js";
import { apart, circle, offLine, path, through } from "./shapes.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HINTS = {
  move: "Drag a fighter to place it, and click one to turn it. Drag the ground to look around.",
  line: "Drag from one end to the other, or click each corner. Esc ends the line.",
  area: "Drag over the ground, or click one spot.",
  point: "Click where it goes.",
  erase: "Click a wall, a door or something that you have drawn, or drag over the map’s own walls.",
};
const SIXTH = Math.PI / 3;
const angleOf = ({ facing }) => Math.atan2(facing[1], facing[0]);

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

  // What is shown.

  things(scale) {
    const isSelected = ({ kind, index }) =>
      kind === this.selected?.kind && index === this.selected.index;
    const sealed = this.stage.sealed.map(({ name, line: [x, y, u, v] }) =>
      svg(
        "g",
        { class: "sealed", "data-key": name },
        svg("title", {}, name),
        path(`M${x} ${y}L${u} ${v}`, "grip"),
      ),
    );
    const drawn = drawnIn(this.edits.value).map((each) => {
      const kind = classes({ drawn: true, [`of-${each.kind}`]: true, chosen: isSelected(each) });
      const element = outlineOf(each, scale, {
        class: kind,
        "data-key": `${each.kind} ${each.index}`,
      });
      return element && Object.assign(element, { drawn: each });
    });
    return [sealed, drawn];
  }

  marks(scale) {
    const { from, to, cursor, ghost } = this.stroke;
    const { card, tool } = this;
    const sketch =
      ghost ?? (from && to && tool in KINDS && { kind: tool, value: KINDS[tool].make(from, to) });
    const reach = card && Math.max(card.radius + 0.6, 30 / scale);
    const tip =
      card && [Math.cos, Math.sin].map((of, axis) => card.at[axis] + reach * of(angleOf(card)));
    return [
      sketch && outlineOf(sketch, scale, { class: "sketch" }),
      cursor && tool in KINDS && circle(cursor, 6 / scale, "cursor"),
      tip &&
        tool === "move" &&
        svg(
          "g",
          { class: "handle" },
          svg("title", {}, "Drag to turn"),
          path(through([card.at, tip]), "stalk"),
          circle(tip, 7 / scale, "knob"),
        ),
    ];
  }

  heat() {
    const most = Math.max(...this.falls.map((each) => each.falls));
    return this.falls.map(({ side, at, falls }) =>
      svg("circle", {
        cx: at[0],
        cy: at[1],
        r: 0.15 + 0.55 * Math.sqrt(falls / most),
        class: `fall ${sideClass(side)}`,
      }),
    );
  }

  fieldsFor({ kind }, cell) {
    const { field, fields = this.fields().lamp } = KINDS[kind];
    return field ? h("div", { class: "record line" }, field.draw(cell)) : record(cell, fields);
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

  doorFields(name) {
    const cell = this.doorCell(name);
    const { state, dr, hp, erased } = DOOR;
    if (this.stage.sealed.some((each) => each.name === name)) {
      return h(
        "div",
        {},
        button("Make a door of it", () => cell.set({ name, state: "shut" })),
      );
    }
    const isChanged = Object.keys(cell.get()).length > 1;
    const reset = isChanged && button("Put it back as it was", () => cell.set(undefined));
    return [record(cell, { state, dr, hp, erased }), reset && h("div", {}, reset)];
  }

  inspector() {
    const { selected, card } = this;
    const close = button("✕", () => this.select(null), { class: "quiet", "aria-label": "Close" });
    const headed = (title, ...more) =>
      h("div", { class: "row" }, h("b", { class: "grow" }, title), more, close);
    if (card) {
      const by = (words, sixths) =>
        button(words, () => this.turn(card, angleOf(card) + sixths * SIXTH));
      return headed(card.name, by("↺ Turn left", -1), by("↻ Turn right", 1), by("About face", 3));
    }
    if (selected?.door) return [headed(selected.door), this.doorFields(selected.door)];
    const cell = selected?.kind && this.cellOf(selected);
    if (!cell?.get()) return null;
    return [
      headed(
        KINDS[selected.kind].label,
        button("Remove", () => this.removeSelected()),
      ),
      this.fieldsFor(selected, cell),
    ];
  }

  listing() {
    const row = (each) => {
      const [cell, name] = [this.cellOf(each), `${KINDS[each.kind].label} ${each.index + 1}`];
      return h(
        "div",
        { class: "item", role: "group", "aria-label": name, "data-key": name },
        fold(
          `drawn ${name}`,
          [
            name,
            h(
              "span",
              { class: "muted" },
              ` ${each.value.name ?? ""}${each.value.erased ? ", erased" : ""}`,
            ),
          ],
          () => this.fieldsFor(each, cell),
        ),
        button("✕", () => cell.set(undefined), { class: "quiet", "aria-label": `Remove ${name}` }),
      );
    };
    const sealed = this.stage.sealed.map(({ name }) =>
      button(name, () => this.select({ door: name }), { class: "tag" }),
    );
    const drawn = drawnIn(this.edits.value).filter(({ value }) => !value.carried_by);
    return [
      scaleFields(this.root, this.board.ground?.shapes.box),
      drawn.length
        ? h("div", {}, drawn.map(row))
        : h("p", { class: "muted" }, "You have drawn nothing yet."),
      sealed.length > 0 && h("div", { class: "row" }, "These could be doors:", sealed),
    ];
  }

  toolbar() {
    const tools = [
      ["move", "Move"],
      ...Object.entries(KINDS).map(([key, { label }]) => [key, label]),
    ];
    const choose = (tool) => {
      Object.assign(this, { tool, stroke: {} });
      this.select(null);
    };
    return tools.map(([key, label]) =>
      h(
        "label",
        { class: "chip", "data-key": key },
        h("input", {
          type: "radio",
          name: "tool",
          checked: key === this.tool,
          onchange: () => choose(key),
        }),
        label,
      ),
    );
  }

  options() {
    const plan = this.edits.value;
    const members = plan.sides.flatMap((side) => side.members);
    const tick = (label, key) => {
      const onchange = ({ target }) => Object.assign(this, { [key]: target.checked }).draw();
      return checkbox(label, { checked: this[key], onchange, "data-key": key });
    };
    const lineUp = () => {
      this.board.camera = null;
      this.root.set(unplaced(plan));
    };
    return [
      members.some((each) => each.count > 1) && tick("Move a group as one", "together"),
      plan.map && tick("Show where they fall", "showsFalls"),
      members.some((each) => each.at) &&
        button("Line everyone up afresh", lineUp, { class: "quiet" }),
    ];
  }

  draw() {
    const { stage, root } = this;
    const plan = this.edits.value;
    patch(byId("map-choice"), mapChoice(root));
    patch(byId("map-grid"), typedGrid(root));
    byId("map-editing").hidden = byId("map-tools").hidden = this.isLent;
    if (this.isLent) return;
    const isWaiting = plan.sides.some((side) => !side.members.length);
    const trouble = isWaiting
      ? "Fighters appear here once each side has some."
      : stage.problem && this.inWords(stage.problem);
    patch(byId("map-tools"), this.toolbar());
    patch(
      byId("map-hint"),
      HINTS[this.tool] ?? HINTS[KINDS[this.tool].shape],
      trouble && h("span", { class: isWaiting ? null : "problem" }, ` ${trouble}`),
    );
    patch(byId("map-options"), this.options());
    patch(byId("map-selected"), this.inspector());
    patch(
      byId("map-drawn"),
      fold("drawn", "Scale, and all that you have drawn", () => this.listing()),
    );
    this.board.element.dataset.tool = this.tool in KINDS ? "draw" : this.tool;
    this.board.show({
      ...stage,
      isDark: plan.light < 0,
      showsAwaited: true,
      marked: this.card?.name,
      usable: [this.selected?.door],
      under: () => this.showsFalls && this.heat(),
      things: (scale) => this.things(scale),
      over: (scale) => this.marks(scale),
    });
  }
}
