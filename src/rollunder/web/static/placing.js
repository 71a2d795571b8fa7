// Putting a fighter somewhere, and turning it, as changes to a plan.

import { rounded } from "./drawing.js";
import { ID } from "./follow.js";

const FAR = 20;

export const angleOf = ({ facing }) => Math.atan2(facing[1], facing[0]);

export const memberOf = (plan, card) =>
  plan.sides.flatMap((side) => side.members).find((member) => member[ID] === card.id);

/**
 * Change the member of a token: all of its group if `together`, and otherwise it alone.
 * The rest keep the places that they were given, which would otherwise be chosen afresh.
 */
function changed(plan, cards, card, together, change) {
  const pinned = (member, side) => {
    const first = cards.find((each) => each.id === member[ID] && each.nth === 0);
    const isMarked = plan.map?.grid?.includes(side + 1) && member[ID] !== card.id;
    return member.at || !first || isMarked ? member : { ...member, at: rounded(first.at) };
  };
  const amended = (member) => {
    if (member[ID] !== card.id) return [member];
    const { count = 1, [ID]: _, ...keys } = member;
    if (together || count === 1) return [change(member)];
    return [{ ...member, count: count - 1 }, change({ ...keys, at: rounded(card.at) })];
  };
  const sides = plan.sides.map((side, index) => ({
    ...side,
    members: side.members.map((member) => pinned(member, index)).flatMap(amended),
  }));
  return { ...plan, sides };
}

export const moved = (plan, cards, card, together, to) =>
  changed(plan, cards, card, together, (member) => {
    const at = plan.map ? rounded(to) : to.map(Math.round);
    const facing = member.facing?.map((each, axis) => each + at[axis] - member.at[axis]);
    return { ...member, at, ...(facing && { facing: rounded(facing) }) };
  });

/** Turn a fighter to an angle, in radians from the x axis. */
export const turned = (plan, cards, card, together, angle) =>
  changed(plan, cards, card, together, (member) => {
    const ahead = [Math.cos(angle), Math.sin(angle)];
    return { ...member, facing: rounded(card.at.map((each, axis) => each + FAR * ahead[axis])) };
  });

export const unplaced = (plan) => ({
  ...plan,
  sides: plan.sides.map((side) => ({
    ...side,
    members: side.members.map(({ at, facing, ...member }) => member),
  })),
});
