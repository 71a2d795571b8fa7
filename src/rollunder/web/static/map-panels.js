// The controls round the map editor's board: its tools, what is selected, and all that is drawn.

import { button, byId, checkbox, h, patch } from "./dom.js";
import { drawnIn, KINDS } from "./drawing.js";
import { DOOR } from "./encounter-fields.js";
import { fold, record } from "./form.js";
import { scaleFields } from "./map-choice.js";
import { angleOf, unplaced } from "./placing.js";

const HINTS = {
  move: "Drag a fighter to place it, and click one to turn it. Drag the ground to look around.",
  line: "Drag from one end to the other, or click each corner. Esc ends the line.",
  area: "Drag over the ground, or click one spot.",
  point: "Click where it goes.",
  erase: "Click a wall, a door or something that you have drawn, or drag over the map’s own walls.",
};
const SIXTH = Math.PI / 3;

function fieldsFor(editor, { kind }, cell) {
  const { field, fields = editor.fields().lamp } = KINDS[kind];
  return field ? h("div", { class: "record line" }, field.draw(cell)) : record(cell, fields);
}

function doorFields(editor, name) {
  const cell = editor.doorCell(name);
  const { state, dr, hp, erased } = DOOR;
  if (editor.stage.sealed.some((each) => each.name === name)) {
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

function inspector(editor) {
  const { selected, card } = editor;
  const close = button("✕", () => editor.select(null), { class: "quiet", "aria-label": "Close" });
  const headed = (title, ...more) =>
    h("div", { class: "row" }, h("b", { class: "grow" }, title), more, close);
  if (card) {
    const by = (words, sixths) =>
      button(words, () => editor.turn(card, angleOf(card) + sixths * SIXTH));
    return headed(card.name, by("↺ Turn left", -1), by("↻ Turn right", 1), by("About face", 3));
  }
  if (selected?.door) return [headed(selected.door), doorFields(editor, selected.door)];
  const cell = selected?.kind && editor.cellOf(selected);
  if (!cell?.get()) return null;
  return [
    headed(
      KINDS[selected.kind].label,
      button("Remove", () => editor.removeSelected()),
    ),
    fieldsFor(editor, selected, cell),
  ];
}

function listing(editor) {
  const row = (each) => {
    const [cell, name] = [editor.cellOf(each), `${KINDS[each.kind].label} ${each.index + 1}`];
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
        () => fieldsFor(editor, each, cell),
      ),
      button("✕", () => cell.set(undefined), { class: "quiet", "aria-label": `Remove ${name}` }),
    );
  };
  const sealed = editor.stage.sealed.map(({ name }) =>
    button(name, () => editor.select({ door: name }), { class: "tag" }),
  );
  const drawn = drawnIn(editor.edits.value).filter(({ value }) => !value.carried_by);
  return [
    scaleFields(editor.root, editor.board.ground?.shapes.box),
    drawn.length
      ? h("div", {}, drawn.map(row))
      : h("p", { class: "muted" }, "You have drawn nothing yet."),
    sealed.length > 0 && h("div", { class: "row" }, "These could be doors:", sealed),
  ];
}

function toolbar(editor) {
  const tools = [
    ["move", "Move"],
    ...Object.entries(KINDS).map(([key, { label }]) => [key, label]),
  ];
  const choose = (tool) => {
    Object.assign(editor, { tool, stroke: {} });
    editor.select(null);
  };
  return tools.map(([key, label]) =>
    h(
      "label",
      { class: "chip", "data-key": key },
      h("input", {
        type: "radio",
        name: "tool",
        checked: key === editor.tool,
        onchange: () => choose(key),
      }),
      label,
    ),
  );
}

function options(editor) {
  const plan = editor.edits.value;
  const members = plan.sides.flatMap((side) => side.members);
  const tick = (label, key) => {
    const onchange = ({ target }) => Object.assign(editor, { [key]: target.checked }).draw();
    return checkbox(label, { checked: editor[key], onchange, "data-key": key });
  };
  const lineUp = () => {
    editor.board.camera = null;
    editor.root.set(unplaced(plan));
  };
  return [
    members.some((each) => each.count > 1) && tick("Move a group as one", "together"),
    plan.map && tick("Show where they fall", "showsFalls"),
    members.some((each) => each.at) &&
      button("Line everyone up afresh", lineUp, { class: "quiet" }),
  ];
}

export function drawPanels(editor) {
  const { stage } = editor;
  const plan = editor.edits.value;
  const isWaiting = plan.sides.some((side) => !side.members.length);
  const trouble = isWaiting
    ? "Fighters appear here once each side has some."
    : stage.problem && editor.inWords(stage.problem);
  patch(byId("map-tools"), toolbar(editor));
  patch(
    byId("map-hint"),
    HINTS[editor.tool] ?? HINTS[KINDS[editor.tool].shape],
    trouble && h("span", { class: isWaiting ? null : "problem" }, ` ${trouble}`),
  );
  patch(byId("map-options"), options(editor));
  patch(byId("map-selected"), inspector(editor));
  patch(
    byId("map-drawn"),
    fold("drawn", "Scale, and all that you have drawn", () => listing(editor)),
  );
}
