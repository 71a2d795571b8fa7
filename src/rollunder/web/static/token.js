// A fighter on the map.

import { initials } from "./cards.js";
import { classes, sideClass, svg } from "./dom.js";
import { apart, circle, text } from "./shapes.js";

/** Return a token's radius. A giant is drawn larger, even where no rule gives its body room. */
export const girth = ({ radius, tall = 2, ridden }) =>
  0.85 * (radius > 0.5 || ridden ? radius : Math.max(radius, Math.min(1.5, tall / 4)));

/** On hexes, those who share one are drawn smaller and apart. Return each one's place and size. */
export function spread(fighters) {
  const standing = fighters.filter((each) => each.state === "fighting" && !each.ridden);
  const placing = (fighter) => {
    const { at } = fighter;
    const sharing = standing.filter((each) => apart(each.at, at) < 0.25);
    if (sharing.length < 2 || !sharing.includes(fighter)) return { at, size: 0.9 };
    const [first, second] = sharing;
    const toward = Math.atan2(first.at[1] - second.at[1], first.at[0] - second.at[0]);
    const turn = toward + (2 * Math.PI * sharing.indexOf(fighter)) / sharing.length;
    const size = sharing.length > 2 ? 0.54 : 0.72;
    return { at: [at[0] + 0.3 * Math.cos(turn), at[1] + 0.3 * Math.sin(turn)], size };
  };
  return new Map(fighters.map((each) => [each, placing(each)]));
}

/** On the plane, tokens are pushed apart until each can be seen. `least` is the smallest radius. */
export function jostled(fighters, least) {
  const places = new Map(fighters.map((each) => [each, { at: [...each.at], size: 1 }]));
  const standing = fighters.filter((each) => each.state === "fighting" && !each.ridden);
  const discs = standing.map((each) => [places.get(each).at, Math.max(girth(each), least)]);
  for (let round = 0, isCrowded = true; round < 30 && isCrowded; round++) {
    isCrowded = false;
    for (const [n, [one, r]] of discs.entries())
      for (const [other, s] of discs.slice(0, n)) {
        const gap = apart(one, other);
        if (gap > 0.9 * (r + s)) continue;
        isCrowded = true;
        const turn = gap ? Math.atan2(one[1] - other[1], one[0] - other[0]) : 2.4 * n;
        for (const [axis, part] of [Math.cos(turn), Math.sin(turn)].entries()) {
          one[axis] += (part * (r + s - gap)) / 2;
          other[axis] -= (part * (r + s - gap)) / 2;
        }
      }
  }
  return places;
}

/** A mount is drawn as a long body under its rider, with an end to click on at either side. */
function saddled(r, turn) {
  const shape = { class: "body", rx: 1.75 * r, ry: 0.8 * r, transform: `rotate(${turn})` };
  return svg("ellipse", shape);
}

export function token(fighter, { at, r, scale, plan, onkeydown }) {
  const { name, facing, state, mark = initials(name) } = fighter;
  const turn = (Math.atan2(facing[1], facing[0]) * 180) / Math.PI;
  const kind = classes({
    token: true,
    out: state !== "fighting",
    now: name === plan.fighter,
    aimed: name === plan.target,
    concealed: fighter.gm?.hidden,
  });
  const nose = `M${1.4 * r} 0L${0.7 * r} ${0.55 * r}V${-0.55 * r}z`;
  return svg(
    "g",
    {
      class: `${kind} ${sideClass(fighter.side)}`,
      transform: `translate(${at})`,
      tabindex: 0,
      role: "button",
      "aria-label": `${name} on the map`,
      "data-key": name,
      onkeydown,
    },
    svg("title", {}, name),
    circle([0, 0], r + 3.5 / scale, "halo"),
    state === "fighting" && svg("path", { class: "nose", d: nose, transform: `rotate(${turn})` }),
    fighter.ridden ? saddled(r, turn) : circle([0, 0], r, "body"),
    !fighter.ridden &&
      r * scale > 7 &&
      text(mark, [0, 0], Math.min(18, (mark.length > 2 ? 0.66 : 0.8) * r * scale), scale),
  );
}
