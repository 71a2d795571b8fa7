// What a GM draws on a map: walls, doors, ground, cover and lamps. Each is an entry of the plan.

import { svg } from "./dom.js";
import { COVER, DOOR, ERASED, PATCH, RAISED } from "./encounter-fields.js";
import { converted, text } from "./form.js";
import { apart, circle, path, through } from "./shapes.js";

const SNAP_PIXELS = 10;

export const rounded = (point) => point.map((each) => +each.toFixed(2));

const area = (at, to) => (to ? { at, to } : { at });
const lineField = converted(
  text("Through the points", "0 0; 5 0"),
  (points) => points.map((point) => point.join(" ")).join("; "),
  (typed, old) => {
    const points = (typed ?? "").split(";").map((pair) =>
      pair
        .trim()
        .split(/[\s,]+/)
        .map(Number),
    );
    const isLine =
      points.length > 1 && points.every((e) => e.length === 2 && e.every(Number.isFinite));
    return isLine ? points : old;
  },
);
const line = (label, key) => ({
  label,
  shape: "line",
  place: ["map", key],
  field: lineField,
  make: (...ends) => ends,
});
const patchOf = (label, key) => ({
  label,
  shape: "area",
  place: ["map", key],
  fields: PATCH,
  make: area,
});

/** `make` gives a new entry from where a stroke began, and where it ended if it moved. */
export const KINDS = {
  walls: line("Wall", "walls"),
  doors: { label: "Door", shape: "line", place: ["map", "doors"], fields: DOOR, make: area },
  cover: {
    label: "Cover",
    shape: "point",
    place: ["cover"],
    fields: COVER,
    make: (at) => ({ name: "table", at }),
  },
  lights: {
    label: "Lamp",
    shape: "point",
    place: ["lights"],
    make: (at) => ({ name: "torch", at }),
  },
  exits: patchOf("Exit", "exits"),
  bars: line("Bars", "bars"),
  rough: patchOf("Bad footing", "rough"),
  brush: patchOf("Brush", "brush"),
  raised: {
    ...patchOf("Raised", "raised"),
    fields: RAISED,
    make: (...ends) => ({ ...area(...ends), height: 1 }),
  },
  erase: { ...patchOf("Erase", "erase"), fields: ERASED },
};

/** List all that has been drawn, as { kind, index, value }. */
export const drawnIn = (plan) =>
  Object.entries(KINDS).flatMap(([kind, { place }]) =>
    (place.reduce((table, key) => table?.[key], plan) ?? []).map((value, index) => ({
      kind,
      index,
      value,
    })),
  );

/** Apply a function to every point of an entry. */
export function mapped(value, move) {
  if (Array.isArray(value)) return value.map((point) => rounded(move(point)));
  const points = ["at", "to", "facing"].filter((key) => value[key]);
  return { ...value, ...Object.fromEntries(points.map((key) => [key, rounded(move(value[key]))])) };
}

/** Draw a point to the end of a wall that is near, so that no gap is left, or else to a quarter yard. */
export function snapped(at, ends, scale) {
  const near = ends.filter((end) => apart(end, at) < SNAP_PIXELS / scale);
  const nearest = near.sort((one, other) => apart(one, at) - apart(other, at))[0];
  return nearest ?? at.map((each) => Math.round(4 * each) / 4);
}

/** The outline of an entry, by which it is seen at once and can be picked. */
export function outlineOf({ kind, value }, scale, attributes) {
  const { at, to, radius } = value;
  let shape;
  if (KINDS[kind].shape === "line") {
    const points = Array.isArray(value) ? value : at && to && [at, to];
    shape = points && ["grip", "stroke"].map((layer) => path(through(points), layer));
  } else if (!at) {
    shape = null;
  } else if (KINDS[kind].shape === "point") {
    shape = circle(
      at,
      Math.max((value.width ?? 0) / 2, kind === "cover" ? 0.5 : 0, 9 / scale),
      "zone",
    );
  } else if (radius) {
    shape = circle(at, radius + 0.5, "zone");
  } else {
    const [x, y] = at.map((each, axis) => Math.min(each, (to ?? at)[axis]) - 0.5);
    const [width, height] = at.map((each, axis) => Math.abs(each - (to ?? at)[axis]) + 1);
    shape = svg("rect", { x, y, width, height, class: "zone" });
  }
  return shape && svg("g", attributes, svg("title", {}, value.name ?? KINDS[kind].label), shape);
}
