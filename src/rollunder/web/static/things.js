// Doors and dropped weapons, and the menu of what can be done to one.

import { button, byId, capital, classes, h, show, svg } from "./dom.js";
import { circle, path, segments, text } from "./shapes.js";

const EDITS = { open: "Open it", shut: "Shut it", locked: "Lock it", broken: "Break it" };

const about = ({ name, state, dr, hp, max_hp }) =>
  [
    state ? `${name}: ${state}` : name,
    max_hp && state !== "broken" && `DR ${dr}, HP ${hp}/${max_hp}`,
  ]
    .filter(Boolean)
    .join(", ");

function pressable(thing, key, kind, onPress, ...content) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const { right, bottom } = event.target.getBoundingClientRect();
    onPress(thing, [right, bottom]);
  };
  const attributes = { class: `thing ${kind}`, role: "button", "aria-label": about(thing) };
  const element = svg(
    "g",
    { ...attributes, tabindex: 0, "data-key": key, onkeydown },
    svg("title", {}, about(thing)),
    content,
  );
  return Object.assign(element, { thing });
}

/** A door that is shut is a bar across its gap. An open one is swung, and a broken one in bits. */
export function door(thing, { scale, usable, onPress }) {
  const { name, line, state } = thing;
  const [x, y, u, v] = line;
  const length = Math.hypot(u - x, v - y);
  const [dx, dy] = [(u - x) / length, (v - y) / length];
  const leaf = Math.min(length / 2, 0.6);
  const swung = (a, b, way) => [
    a,
    b,
    a + (0.35 * way * dx - dy) * leaf,
    b + (0.35 * way * dy + dx) * leaf,
  ];
  const lock = "M-3.5-1h7v5.5h-7zM-2-1v-1.5a2 2 0 0 1 4 0v1.5";
  const middle = `translate(${(x + u) / 2} ${(y + v) / 2}) scale(${Math.min(1.5 / scale, 0.055)})`;
  return pressable(
    thing,
    `door ${name}`,
    classes({ door: true, [state]: true, usable: usable.includes(name) }),
    onPress,
    path(segments([line]), "grip"),
    state === "open" && path(segments([line]), "sill"),
    ["case", "leaf"].map((kind) =>
      path(segments(state === "open" ? [swung(x, y, 1), swung(u, v, -1)] : [line]), kind),
    ),
    state === "locked" && path(lock, "lock", { transform: middle }),
  );
}

/** It is drawn in a corner of its hex, so that it shows beside whoever stands there. */
export function dropped(thing, index, { scale, usable, onPress }) {
  const at = [thing.at[0] + 0.3, thing.at[1] + 0.36];
  return pressable(
    thing,
    `thing ${index}`,
    classes({ dropped: true, usable: usable.includes(thing.name) }),
    onPress,
    circle(at, Math.max(0.2, 6 / scale), "plate"),
    text("†", at, Math.max(10, 0.34 * scale), scale),
  );
}

/** `deeds` are a fighter's, as [label, action]. Only the GM has `setDoor`. */
export function openThingMenu(thing, [left, top], deeds, setDoor) {
  const menu = byId("thing-menu");
  const edits = Object.entries(setDoor && thing.line ? EDITS : {})
    .filter(([state]) => state !== thing.state)
    .map(([state, label]) => [`GM: ${label}`, () => setDoor(thing.name, state)]);
  const item = ([label, act]) =>
    button(label, () => {
      menu.hidePopover();
      act();
    });
  show(menu, h("p", { class: "muted" }, capital(about(thing))), [...deeds, ...edits].map(item));
  menu.showPopover();
  const { width, height } = menu.getBoundingClientRect();
  const within = (at, most) => `${Math.max(4, Math.min(at + 6, most - 4))}px`;
  menu.style.inset = `${within(top, innerHeight - height)} auto auto ${within(left, innerWidth - width)}`;
  menu.querySelector("button")?.focus({ preventScroll: true });
}
