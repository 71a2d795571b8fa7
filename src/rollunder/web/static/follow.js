// Lamps, house rules and bots name sides and fighters. Those names follow a change in the roster.

import { toast } from "./dom.js";
import { keyOf } from "./form.js";
import { entryOf, nameOf } from "./library.js";
import { choices } from "./outfit.js";

/** What a side or a member is known by through its edits. It is no part of the file. */
export const ID = Symbol("id");
let made = 0;
const known = (table) => (table[ID] ? table : { ...table, [ID]: `entry ${++made}` });

export const identified = (plan) => ({
  ...plan,
  sides: (plan.sides ?? []).map((e) => known({ ...e, members: (e.members ?? []).map(known) })),
});

const sheetOf = (member) => entryOf(member)?.name ?? member.use;
const mountOf = (rider, mount) => ({
  id: `${rider.id} mount`,
  name: mount.name ?? `${rider.name}'s ${sheetOf(mount)}`,
  sheet: sheetOf(mount),
});

/** List each fighter with its name, numbered as a fight numbers those who share one. */
export function namesIn(plan, withMounts = false) {
  const everyone = plan.sides
    .flatMap((side) => side.members)
    .flatMap((member) =>
      Array.from({ length: Math.min(member.count ?? 1, 1000) }, (_, n) => ({
        id: `${member[ID]} ${n}`,
        name: nameOf(member),
        sheet: sheetOf(member),
      })).flatMap((rider) =>
        withMounts && member.mount ? [rider, mountOf(rider, member.mount)] : [rider],
      ),
    );
  const namesakes = Map.groupBy(everyone, (each) => keyOf(each.name));
  for (const group of namesakes.values()) {
    let number = 0;
    for (const each of group.length > 1 ? group : []) {
      do number += 1;
      while (namesakes.has(keyOf(`${each.name} ${number}`)));
      each.name = `${each.name} ${number}`;
    }
  }
  return everyone;
}

const sidesIn = (plan) =>
  plan.sides.map((side, n) => ({ id: side[ID], name: side.name ?? `Side ${n + 1}` }));

/** Return what gives the new name for an old one: null if it is gone, and itself if not theirs. */
function renaming(before, after, bySheet) {
  return (name) => {
    const is = (other) => keyOf(other) === keyOf(name);
    const old = before.find((each) => is(each.name));
    const heir = old && after.find((each) => each.id === old.id);
    if (bySheet && after.some((each) => is(each.sheet)) && (!old || is(old.sheet))) return name;
    if (heir) return is(heir.name) ? name : heir.name;
    // One who is set apart from its group is a new entry under the old name.
    const holder = after.find((each) => is(each.name));
    if (holder && !before.some((each) => each.id === holder.id)) return name;
    return old || (bySheet && before.some((each) => is(each.sheet))) ? null : name;
  };
}

/** Return a changed plan with its names brought up to date. Say what had to go. */
export function follow(before, changed) {
  const plan = identified(changed);
  const rosters = [before, plan].map((each) => namesIn(each, true));
  const [fighter, fighterOrSheet] = [false, true].map((either) => renaming(...rosters, either));
  const side = renaming(sidesIn(before), sidesIn(plan), false);
  const gone = [];
  const kept = (list, amend, words) =>
    list.flatMap((each) => {
      const amended = amend(each);
      if (!amended) gone.push(words(each));
      return amended ? [amended] : [];
    });

  function houseRule(rule) {
    const when = Object.entries(rule.when ?? {}).map(([key, value]) => {
      const rename = { side, name: fighterOrSheet }[keyOf(key).replace("foe-", "")];
      return [key, rename ? rename(value) : value];
    });
    if (when.some(([, value]) => value === null)) return null;
    return rule.when ? { ...rule, when: Object.fromEntries(when) } : rule;
  }
  /** A lamp is carried or else stands somewhere, whichever was said last. */
  function lamp({ at, ...light }, index) {
    const was = before.lights?.[index];
    if (!light.carried_by || (at && was?.carried_by && !was.at)) {
      const { carried_by, ...standing } = light;
      return { ...standing, at: at ?? [0, 0] };
    }
    const carried_by = fighter(light.carried_by);
    return carried_by && { ...light, carried_by };
  }
  function member({ ...entry }) {
    if (entry.focus && !choices.focuses.includes(keyOf(entry.focus)))
      entry.focus = fighterOrSheet(entry.focus);
    if (entry.focus === null) delete entry.focus;
    if (entry.beforehand) {
      const running = (each) => {
        const on = each.on?.map(fighter).filter(Boolean);
        return each.on?.length ? on.length > 0 && { ...each, on } : each;
      };
      entry.beforehand = kept(entry.beforehand, running, (each) => each.use);
    }
    if (entry.mount) entry.mount = member(entry.mount);
    return entry;
  }

  plan.sides = plan.sides.map((each) => ({ ...each, members: each.members.map(member) }));
  if (plan.lights) {
    const amend = (each) => lamp(each, changed.lights.indexOf(each));
    plan.lights = kept(plan.lights, amend, (each) => `the ${each.name ?? "lamp"}`);
  }
  if (plan.house_rules) {
    plan.house_rules = kept(
      plan.house_rules,
      houseRule,
      (each) => `the house rule “${each.label}”`,
    );
  }
  if (gone.length) toast(`That took with it ${gone.join(" and ")}. Undo brings all back.`);
  return plan;
}
