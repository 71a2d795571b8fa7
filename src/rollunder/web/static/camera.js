// Where the map looks from: an x and a y in yards, and a scale in pixels to the yard.

const MARGIN = 3;
const ROOM_TO_MOVE = 9;
const CLOSEST = 48;
const LEGIBLE = 22;
/** A finger needs larger hexes than a mouse does. */
const TOO_FAR = matchMedia("(pointer: fine)").matches ? 11 : 20;

const boxOf = (fighters) => {
  const [xs, ys] = [0, 1].map((axis) =>
    fighters.length ? fighters.flatMap((f) => [f.at[axis] - f.radius, f.at[axis] + f.radius]) : [0],
  );
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
};

export const framing = ([left, top, right, bottom], { width, height }, margin) => ({
  x: (left + right) / 2,
  y: (top + bottom) / 2,
  scale: Math.min(CLOSEST, width / (right - left + margin), height / (bottom - top + margin)),
});

/** Frame a box, but keep the last frame for as long as it serves. */
function steady(box, size, margin, last) {
  const wanted = framing(box, size, margin);
  const holds = (low, high, middle, pixels) =>
    Math.max(middle - low, high - middle) < pixels / last.scale / 2 - Math.max(0.5, margin / 6) &&
    Math.abs(middle - (low + high) / 2) < pixels / last.scale / 6;
  const serves =
    last?.fitted &&
    last.scale > wanted.scale / 1.6 &&
    holds(box[0], box[2], last.x, size.width) &&
    holds(box[1], box[3], last.y, size.height);
  return serves ? last : { ...wanted, fitted: true };
}

/**
 * Frame the fighters. On a map that is all of its `ground` if that is small, and only those near
 * the `focus` if the rest are far off.
 */
export function fit(fighters, size, last, { ground, focus }) {
  if (!ground) return steady(boxOf(fighters), size, MARGIN, last);
  const all = ground.box && framing(ground.box, size, 1);
  if (all?.scale >= LEGIBLE) return all;
  const standing = fighters.filter((each) => each.state === "fighting");
  let box = boxOf(standing.length ? standing : fighters);
  if (focus && framing(box, size, ROOM_TO_MOVE).scale < TOO_FAR) {
    const reach = [size.width, size.height].map((pixels) => pixels / LEGIBLE / 2);
    const isNear = ({ at }) => at.every((v, axis) => Math.abs(v - focus.at[axis]) < reach[axis]);
    box = boxOf([focus, ...standing.filter(isNear)]);
  }
  const near = steady(box, size, ROOM_TO_MOVE, last);
  return all?.scale >= near.scale ? all : near;
}

/** Zoom by a factor, and keep still the point that is so many pixels from the middle. */
export function zoomed({ x, y, scale }, factor, [dx, dy] = [0, 0]) {
  const to = Math.min(200, Math.max(Math.min(scale, 0.25), scale * factor));
  return { x: x + dx / scale - dx / to, y: y + dy / scale - dy / to, scale: to };
}
