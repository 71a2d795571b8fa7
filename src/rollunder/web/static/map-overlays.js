// What the map editor draws over its board: the GM's drawing, a stroke in hand, and who falls where.

import { classes, sideClass, svg } from "./dom.js";
import { drawnIn, KINDS, outlineOf } from "./drawing.js";
import { angleOf } from "./placing.js";
import { circle, path, through } from "./shapes.js";

export function things(editor, scale) {
  const isSelected = ({ kind, index }) =>
    kind === editor.selected?.kind && index === editor.selected.index;
  const sealed = editor.stage.sealed.map(({ name, line: [x, y, u, v] }) =>
    svg(
      "g",
      { class: "sealed", "data-key": name },
      svg("title", {}, name),
      path(`M${x} ${y}L${u} ${v}`, "grip"),
    ),
  );
  const drawn = drawnIn(editor.edits.value).map((each) => {
    const kind = classes({ drawn: true, [`of-${each.kind}`]: true, chosen: isSelected(each) });
    const element = outlineOf(each, scale, {
      class: kind,
      "data-key": `${each.kind} ${each.index}`,
    });
    return element && Object.assign(element, { drawn: each });
  });
  return [sealed, drawn];
}

export function marks(editor, scale) {
  const { from, to, cursor, ghost } = editor.stroke;
  const { card, tool } = editor;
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

export function heat(editor) {
  const most = Math.max(...editor.falls.map((each) => each.falls));
  return editor.falls.map(({ side, at, falls }) =>
    svg("circle", {
      cx: at[0],
      cy: at[1],
      r: 0.15 + 0.55 * Math.sqrt(falls / most),
      class: `fall ${sideClass(side)}`,
    }),
  );
}
