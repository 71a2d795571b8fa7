// The GM's corrections to a sheet are a JSON Merge Patch of its outline. They are edited as a whole.

import { Cell, isEmpty } from "./cell.js";
import { button, h, signed } from "./dom.js";
import { boxed, choice, converted, flag, menu, number, record, text } from "./form.js";
import { byName, records, words } from "./lists.js";
import { ATTACK, choices, LAYER, LOADOUT, OUTFIT, OWN_ABILITY } from "./outfit.js";

const isTable = (value) => !!value && typeof value === "object" && !Array.isArray(value);
const own = (table, key) => (isTable(table) && Object.hasOwn(table, key) ? table[key] : undefined);

function merged(base, patch) {
  if (!isTable(patch)) return patch === undefined ? base : patch;
  const keys = Object.keys({ ...(isTable(base) && base), ...patch }).filter(
    (key) => own(patch, key) !== null,
  );
  return Object.fromEntries(keys.map((key) => [key, merged(own(base, key), own(patch, key))]));
}

/** Return the patch that turns one thing into another, or `undefined` if they are alike. */
function difference(base, edited) {
  if (edited === undefined && !isTable(base)) return base === undefined ? undefined : null;
  if (!isTable(base) || !isTable(edited))
    return JSON.stringify(base) === JSON.stringify(edited) ? undefined : (edited ?? null);
  const pairs = Object.keys({ ...base, ...edited }).map((key) => [
    key,
    difference(own(base, key), own(edited, key)),
  ]);
  const patch = Object.fromEntries(pairs.filter(([, change]) => change !== undefined));
  return isEmpty(patch) ? undefined : patch;
}

/** Return a cell of the corrected outline, which writes to a cell of the patch. */
export function correctedOutline(outline, patch) {
  // An emptied list loses each entry by name, so that a newer sheet's new ones still come in.
  const lists = Object.fromEntries(
    Object.keys(outline)
      .filter((key) => isTable(outline[key]) && key !== "body_plan")
      .map((key) => [key, {}]),
  );
  const set = (edited) => patch.set(difference(outline, { ...lists, ...edited }) ?? {});
  return new Cell(() => merged(outline, patch.get()), set, "sheet", outline);
}

const labelled = (...labels) =>
  Object.fromEntries(labels.map((label) => [label.toLowerCase(), number(label)]));

function rollsFor(location, { dice = 3, locations }) {
  const before = locations.slice(0, locations.indexOf(location));
  const first = before.reduce((sum, each) => sum + (each.slots ?? 0), dice);
  const last = Math.min(6 * dice, first + (location.slots ?? 0) - 1);
  if (last < first) return "never at random";
  return `on a roll of ${first}${last > first ? `–${last}` : ""}`;
}

const bodyFields = (plan) => ({
  name: text("Kind of body"),
  dice: number("Dice for a random hit", "3"),
  locations: records("Hit locations, in the order of the roll", {
    fields: {
      name: text("Name"),
      kind: choice("Wounded as", choices.location_kinds, null),
      penalty: number("To hit", "0"),
      slots: number("Rolls it takes", "0"),
      dr: number("Its own DR", "0"),
      key: text("Armor calls it", "", choices.locations),
      side: choice("Side", ["right", "left"], "Neither"),
      aimable: flag("Can be aimed at", true),
    },
    common: ["name", "kind", "penalty", "slots", "dr"],
    says: (each) =>
      `${signed(each.penalty ?? 0)} to hit, ${rollsFor(each, plan)}${each.dr ? `, DR ${each.dr}` : ""}`,
    offers: [
      { prompt: "Add a location", make: () => ({ name: "tail", kind: "extremity", penalty: -3 }) },
    ],
  }),
});
const bodyPlan = {
  label: "Body plan",
  fields: bodyFields(),
  draw: (cell) =>
    boxed(
      "Body plan",
      cell.get() && record(cell, bodyFields(cell.get())),
      h(
        "div",
        { class: "row" },
        menu("Start from…", Object.keys(choices.bodies), (name) => cell.set(choices.bodies[name])),
        cell.get() && button("Use the usual body", () => cell.set(undefined)),
      ),
    ),
};

export const FIGURES = {
  name: text("Name"),
  ...labelled("ST", "DX", "IQ", "HT", "HP", "Will", "Per", "FP"),
  speed: number("Basic Speed"),
  move: number("Basic Move"),
  dodge: number("Dodge"),
  sm: number("SM", "0"),
  block: number("Block"),
  db: number("DB"),
  parry: number("Bare-handed Parry"),
  thrust: text("Thrust", "1d-1"),
  swing: text("Swing", "1d+2"),
  weight: number("Weight, lb"),
  height: number("Height, inches"),
  length: number("Length, yd"),
  body: choice("Body", ["humanoid", "quadruped"]),
  body_plan: bodyPlan,
  tactic: choice("Tactic", choices.tactics, "As suits it"),
  maneuver: choice(
    "Always attacks with",
    choices.maneuvers.map((each) => [each, each]),
    "Any maneuver",
  ),
  load: OUTFIT.load,
  encumbrance: OUTFIT.encumbrance,
};
export const USUAL_FIGURES = Object.keys(FIGURES).slice(0, 13);

const skill = (name) =>
  converted(
    number(name),
    (each) => each?.level,
    (level, old) => (level === undefined ? undefined : { ...old, level }),
  );

export const LISTS = {
  attacks: records("Attacks", {
    fields: ATTACK,
    common: ["name", "level", "damage"],
    isKeyed: true,
    title: ({ name, usage }, key) => (name ? (usage ? `${name} (${usage})` : name) : key),
    says: ({ level, damage = "" }) => `${level ?? ""}: ${damage}`,
    offers: [
      {
        prompt: "Add a melee attack",
        make: () => ({ name: "Strike", level: 12, damage: "1d cr", reach: "C,1", hands: 0 }),
      },
      {
        prompt: "Add a ranged attack",
        make: () => ({ name: "Shot", level: 12, damage: "1d pi", range: "10/100", hands: 0 }),
      },
    ],
  }),
  armor: records("Armor and DR", {
    fields: LAYER,
    common: ["name", "dr", "covers"],
    isKeyed: true,
    says: ({ dr, covers = ["all"] }) =>
      `${dr} on ${covers.length > 6 ? `${covers.length} locations` : covers.join(", ")}`,
    offers: [
      { prompt: "Add DR", make: () => ({ name: "Hide", dr: 1, covers: ["all"], natural: true }) },
    ],
  }),
};
export const RARER_LISTS = {
  skills: byName("Skills", "A skill's name", {
    hints: choices.skills,
    first: { level: 12 },
    make: skill,
  }),
  traits: words("Traits on the sheet", "A trait that was missed", {
    hints: choices.traits,
    isKeyed: true,
  }),
  fixed_traits: records("Traits that its figures already count", {
    fields: { name: text("Name"), level: number("Level") },
    isKeyed: true,
    offers: [],
  }),
  abilities: records("Spells and abilities on the sheet", {
    ...OWN_ABILITY,
    isKeyed: true,
    offers: [],
  }),
  wear: records("Loadouts on the sheet", {
    fields: LOADOUT,
    common: [],
    isKeyed: true,
    offers: [],
  }),
};
