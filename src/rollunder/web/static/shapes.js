// Drawing in yards.

import { svg } from "./dom.js";

const CORNER = 1 / Math.sqrt(3);

/** Return how far a point is from the nearest part of a line. */
export function offLine([x, y, u, v], at) {
  const share = ((at[0] - x) * (u - x) + (at[1] - y) * (v - y)) / ((u - x) ** 2 + (v - y) ** 2);
  const along = Math.max(0, Math.min(1, share || 0));
  return apart(at, [x + along * (u - x), y + along * (v - y)]);
}

export const circle = ([cx, cy], r, kind) => svg("circle", { cx, cy, r, class: kind });
export const path = (d, kind, more) => d && svg("path", { d, class: kind, ...more });
export const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
export const through = (points) => `M${points.join("L")}`;
export const segments = (lines) => lines.map(([x, y, u, v]) => `M${x} ${y}L${u} ${v}`).join("");

/** The outline of some hexes side by side, from the centre of the leftmost. */
export function run([x, y, count = 1]) {
  const edge = (dx) => `l${dx} ${-dx * CORNER}l${dx} ${dx * CORNER}`.repeat(count);
  return `M${x - 0.5} ${y - CORNER / 2}${edge(0.5)}v${CORNER}${edge(-0.5)}z`;
}

/** The outline of a region that the server has sent. */
export const outline = ({ runs, shapes }) =>
  runs.map(run).join("") + shapes.map((corners) => `${through(corners)}z`).join("");

export function text(content, [x, y], pixels, scale, kind) {
  // Browsers will not set type as small as a fraction of a unit, so scale it down instead.
  const transform = `translate(${x} ${y}) scale(${1 / scale})`;
  return svg("text", { transform, "font-size": pixels, class: kind }, content);
}
