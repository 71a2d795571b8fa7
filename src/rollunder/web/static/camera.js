// Where the map looks from: an x and a y in yards, and a scale in pixels to the yard.

import { apart } from "./shapes.js";

const MARGIN = 3;
const ROOM_TO_MOVE = 9;
const CLOSEST = 48;
const LEGIBLE = 22;
const SMALL = 500;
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

/** On a screen too small for all of a fight: a fighter, those round it, and its nearest foe. */
function fray(fighters, size, focus) {
  if (!focus || size.width > SMALL || framing(boxOf(fighters), size, MARGIN).scale > TOO_FAR)
    return fighters;
  const foes = fighters.filter(({ side, state }) => side !== focus.side && state === "fighting");
  foes.sort((one, other) => apart(one.at, focus.at) - apart(other.at, focus.at));
  return [...around(fighters, size, focus), ...foes.slice(0, 1)];
}

/** Widen a box so that a fighter has a few hexes to step to on every side. */
const withRoom = (box, { at }) =>
  box.map((edge, n) => (n < 2 ? Math.min(edge, at[n] - 2) : Math.max(edge, at[n - 2] + 2)));

function around(fighters, { width, height }, focus) {
  const reach = [width, height].map((pixels) => pixels / LEGIBLE / 2);
  return fighters.filter(({ at }) => at.every((v, n) => Math.abs(v - focus.at[n]) < reach[n]));
}

/**
 * Frame the fighters. On a map that is all of its `ground` if that is small, and only those near
 * the `focus` if the rest are far off.
 */
export function fit(fighters, size, last, { ground, focus }) {
  if (!ground) return steady(boxOf(fray(fighters, size, focus)), size, MARGIN, last);
  const all = ground.box && framing(ground.box, size, 1);
  if (all?.scale >= LEGIBLE) return all;
  const standing = fighters.filter((each) => each.state === "fighting");
  let box = boxOf(standing.length ? standing : fighters);
  const room = size.width > SMALL ? ROOM_TO_MOVE : MARGIN;
  if (focus && framing(box, size, room).scale < TOO_FAR) {
    box = boxOf([focus, ...around(standing, size, focus)]);
  }
  if (focus && size.width <= SMALL) box = withRoom(box, focus);
  const near = steady(box, size, room, last);
  return all?.scale >= near.scale ? all : near;
}

/** Zoom by a factor, and keep still the point that is so many pixels from the middle. */
export function zoomed({ x, y, scale }, factor, [dx, dy] = [0, 0]) {
  const to = Math.min(200, Math.max(Math.min(scale, 0.25), scale * factor));
  return { x: x + dx / scale - dx / to, y: y + dy / scale - dy / to, scale: to };
}

/** Zoom by a turn of the wheel, at a point that is so many pixels from the middle. */
export function wheeled(camera, { deltaMode, deltaY }, offset) {
  const by = Math.max(-40, Math.min(40, deltaMode ? 20 * deltaY : deltaY));
  return zoomed(camera, Math.exp(-by / 200), offset);
}

/** Follow two fingers, each so many pixels from the middle `before` and `now`. */
export function pinched(camera, before, now) {
  const [from, to] = [before, now].map(([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
  const { x, y, scale } = zoomed(camera, apart(...now) / Math.max(1, apart(...before)), from);
  return { x: x - (to[0] - from[0]) / scale, y: y - (to[1] - from[1]) / scale, scale };
}
