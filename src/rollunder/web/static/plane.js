// The open plane of an encounter with no map: a square grid, and rings for Move and reach.

import { classes, sideClass, svg } from "./dom.js";
import { apart, circle, outline, path, text, through } from "./shapes.js";

/** The yards to a square of the grid, which is coarser from further off. */
export const squareAt = (scale) => 10 ** Math.max(0, Math.ceil(Math.log10(6 / scale)));

export function grid({ x, y, width, height }, square) {
  const lines = [];
  const first = (edge) => (Math.floor(edge / square) + 0.5) * square;
  for (let at = first(x); at < x + width; at += square) lines.push(`M${at} ${y}v${height}`);
  for (let at = first(y); at < y + height; at += square) lines.push(`M${x} ${at}h${width}`);
  return path(lines.join(""), "grid");
}

export const cover = ({ name, at, width, low }, scale) => [
  circle(at, width / 2, classes({ cover: true, low })),
  name && text(name, [at[0], at[1] + width / 2 + 9 / scale], 11, scale),
];

function rings({ at, radius, side, sheet }, end, scale) {
  // A circle far larger than the view is slow to dash, and none of it would show.
  const ranges = [sheet.half_range, sheet.reach].filter((r) => r > 0 && r * scale < 5000);
  return svg(
    "g",
    { class: sideClass(side) },
    circle(at, sheet.move, "stride"),
    sheet.ranged
      ? ranges.map((r) => circle(end, r, "range"))
      : circle(end, sheet.reach + radius, "reach"),
    apart(end, at) > 0.2 && [
      path(through([at, end]), "route"),
      circle(end, radius * 0.85, "route"),
    ],
  );
}

/** Return what lies under the tokens, and the words of the legend. */
export function drawPlane({ view, plan, asked, box, scale }) {
  const square = squareAt(scale);
  const key =
    asked?.sheet && `${asked.sheet.ranged ? "dashes: range" : "disc: reach"} · dots: Move`;
  return {
    under: [
      grid(box, square),
      svg("rect", { ...box, class: "night", opacity: -view.light * 0.035 }),
      view.lights.map((lamp) => circle(lamp.at, lamp.radius, "lamp")),
      view.cover.map((piece) => cover(piece, scale)),
      asked?.sheet && rings(asked, plan.endsAt ?? asked.at, scale),
      plan.area && path(outline(plan.area), "area"),
      plan.point && circle(plan.point, 5 / scale, "goal chosen"),
    ],
    legend: [`${square} yd squares`, view.light < 0 && `light ${view.light}`, key],
  };
}
