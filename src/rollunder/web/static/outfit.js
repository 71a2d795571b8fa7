// The fields of what a fighter can be given: weapons, armor, traits, spells, items and abilities.

import { call } from "./api.js";
import { h } from "./dom.js";
import { choice, converted, flag, group, number, redraw, text, yesOrNo } from "./form.js";
import { byName, records, words } from "./lists.js";

export const choices = await call("GET", "choices");
addEventListener("library", async () => {
  Object.assign(choices, await call("GET", "choices"));
  redraw();
});

const { ability } = choices;
const ATTRIBUTES = ["ST", "DX", "IQ", "HT", "Will", "Per"].map((e) => [e.toLowerCase(), e]);
const DAMAGE_TYPES = ["cr", "cut", "imp", "piercing", "burn", "cor", "tox", "fat"];
const PLACES = ["all", "head", "body", "limbs", ...choices.locations, "tail"];
const picked = (prompt, from, more) => ({
  prompt,
  choices: from,
  make: (use) => ({ use }),
  ...more,
});

/** A loadout of the GM's own is written out in full, so that no other file is needed. */
const withOwn = (bundled) => [
  ...choices.own_loadouts.map(({ name }, n) => [n, `${name} (yours)`]),
  ...bundled,
];
const loadoutOf = (use) => (typeof use === "number" ? choices.own_loadouts[use] : use && { use });

export const ATTACK = {
  name: text("Name"),
  usage: text("Usage", "thrust"),
  level: number("Skill level"),
  damage: text("Damage", "sw+1 cut"),
  reach: text("Reach", "C,1"),
  parry: text("Parry", "10, or no"),
  skill: text("Skill used", "", choices.skills),
  range: text("Range", "100/1000"),
  acc: text("Accuracy"),
  rof: text("Rate of fire"),
  shots: text("Shots", "8+1(3)"),
  spare: number("Spare shots"),
  rcl: text("Recoil"),
  bulk: number("Bulk"),
  scope: number("Scope"),
  min_range: number("Least range"),
  hands: choice("Hands", [
    [0, "None: natural"],
    [1, "One"],
    [2, "Two"],
  ]),
  st: text("Least ST"),
  weight: number("Weight, lb"),
  follow_up: text("Follow-up", "2d tox"),
  cycles: number("Cycles"),
  interval: number("Seconds between cycles"),
  affliction: choice("Affliction", choices.afflictions, "None"),
  resist: number("Modifier to resist"),
  resist_with: choice("Resisted with", [
    ["ht", "HT"],
    ["will", "Will"],
  ]),
  resist_per: number("Injury for each −1 to resist"),
  halved: yesOrNo("Resisting halves it"),
  lasts: number("Lasts, seconds"),
  per_point: number("Seconds a point of failure"),
  symptom: text("Symptom"),
  binding: number("Binding ST"),
  drain: number("Drain"),
  area: number("Radius, yd"),
  cone: number("Cone width, yd"),
  uses: number("Uses"),
  recharge: number("Recharge, seconds"),
  fp: number("FP cost"),
  spell: number("Spell skill"),
  energy: number("Energy a die"),
  tags: words("Tags", "Add a tag", { choices: choices.tags }),
};
const { usage, ...WEAPON } = ATTACK;

export const LAYER = {
  name: text("Name"),
  dr: number("DR"),
  covers: words("Covers", "Add a location", { choices: PLACES }),
  versus: byName("Other DR against", "Add a damage type", { choices: DAMAGE_TYPES }),
  flexible: flag("Flexible"),
  natural: flag("Natural"),
  tough_skin: flag("Tough skin"),
  hardened: number("Hardened"),
  ablative: flag("Ablative"),
  semi_ablative: flag("Semi-ablative"),
  facing: choice("Only from", ["front", "back", "right", "left"], "Any side"),
  weight: number("Weight, lb"),
};

const dieRolls = (name) =>
  converted(
    text(name, "1-3"),
    (rolls) => rolls && String(rolls),
    (typed) => typed,
  );
const byRoll = (label) =>
  byName(label, "Add a location", { choices: choices.regions, first: "6", make: dieRolls });

export const PIECE = {
  name: text("Name"),
  dr: number("DR"),
  covers: words("Covers", "Add a location", { choices: choices.regions }),
  weight: number("Weight, lb"),
  versus: LAYER.versus,
  flexible: flag("Flexible"),
  material: choice("Material", choices.materials, "Not said"),
  on_roll: byRoll("Covers on a roll of"),
  from_above: byRoll("Covers from above on"),
  facing: choice("Only from", ["front", "rear", "below"], "Any side"),
  side: choice("Only on the", ["right", "left"], "Both"),
  light_missiles: number("DR against light missiles"),
  semi_ablative: flag("Semi-ablative"),
  penalties: group("Penalties", {
    dx: number("DX"),
    combat: number("Combat"),
    legs: number("Legs"),
    shield: number("Shield"),
  }),
  traits: words("Traits", "A trait"),
  db: number("DB"),
  hp: number("HP"),
  cover_dr: number("Cover DR"),
  cost: number("Cost"),
  min_cost: number("Least cost"),
  don: number("Seconds to put on"),
  native_name: text("Native name"),
  note: text("Note"),
  optional: flag("Optional"),
};

export const LOADOUT = {
  name: text("Name"),
  add: words("Optional pieces worn", "A piece's name"),
  remove: words("Pieces left off", "A piece's name"),
  pieces: records("Pieces", {
    fields: PIECE,
    common: ["name", "dr", "covers"],
    offers: [{ prompt: "Add a piece", make: () => ({ name: "Piece", dr: 1, covers: ["torso"] }) }],
  }),
  notes: words("Notes", "A note"),
};

export const ABILITY = {
  kind: choice("Kind", ability.kinds),
  level: number("Skill level"),
  on: choice("Used on", ability.subjects),
  range: number("Range, yd"),
  resist: text("Resisted by", "HT-2"),
  damage: text("Damage", "1d burn"),
  condition: choice("Condition", ability.conditions, "None"),
  lasts: number("Lasts, seconds"),
  cost: number("Energy cost"),
  uses: number("Uses"),
  when: choice("When", ability.triggers),
  skill: text("Skill used", "", choices.skills),
  attribute: choice("Skill is based on", ATTRIBUTES),
  time: number("Seconds to use"),
  full_cost: yesOrNo("Skill never lowers the cost"),
  upkeep: text("Upkeep", "half, same or 2"),
  levels: number("Most levels"),
  recharge: number("Recharge, seconds"),
  again: number("Modifier for each retry"),
  falloff: choice("Range penalty", ability.falloffs),
  area: number("Radius, yd"),
  cone: number("Cone width, yd"),
  selective: yesOrNo("Selective"),
  stays: yesOrNo("The area stays"),
  delivery: choice("Delivered by", ability.deliveries),
  to_hit: number("Skill to hit"),
  affects: choice("Affects only", ability.beings, "Anyone"),
  gaze: yesOrNo("Only those who see"),
  shake_off: yesOrNo("Can be shaken off"),
  ignores_dr: yesOrNo("Ignores DR"),
  drains: yesOrNo("Drains to its user"),
  symptom: text("Symptom"),
  heal: text("Heals HP", "1d"),
  restore: text("Restores FP", "1d"),
  fright: number("Fright Check modifier"),
  light: number("Light at worst"),
  dark: number("Darkness at best"),
  coats: text("Coats a weapon with", "2 tox"),
  hits: number("Hits that it lasts for"),
  extra_turn: yesOrNo("Extra turn"),
  tires: number("FP lost as it ends"),
  stops: choice("Defends against", ability.threats, "Nothing"),
  stores: yesOrNo("Stores energy"),
  peaceful: yesOrNo("No use in a fight"),
  modifiers: byName("Modifiers", "Add a modifier", { choices: ability.modifiers }),
  wards: words("Wards off", "Add a ward", { choices: ability.wards }),
  cures: words("Cures", "Add a cure", { choices: ability.cures }),
};
export const OWN_ABILITY = {
  fields: { name: text("Name"), ...ABILITY },
  common: ["name", "level", "on", "range", "resist", "damage", "condition", "lasts", "uses"],
};
const NEW_ABILITY = { name: "New ability", range: 5, resist: "HT", damage: "1d burn" };

/** Weapons and armor: the bundled ones, and those of some kept equipment libraries. */
function arms(libraries = []) {
  const listed = choices.equipment.filter(({ id }) => libraries.includes(id));
  const offer = (prompt, kind) => {
    const names = [...new Set(listed.flatMap((each) => each[kind]))].map((name) => [name, name]);
    return names.length ? [picked(prompt, names)] : [];
  };
  const piece = listed.length > 0 && { use: text("Piece + modifiers") };
  return {
    weapons: records("Weapons and shields", {
      fields: { ...WEAPON, ...piece },
      common: ["level"],
      offers: [
        picked("Add a weapon", choices.weapons),
        ...offer("Add a library weapon", "weapons"),
      ],
    }),
    armor: records("Armor over its own", {
      fields: { ...LAYER, ...piece },
      common: ["dr", "covers"],
      offers: [
        picked("Add armor", choices.armor),
        ...offer("Add library armor", "armor"),
        { prompt: "Your own armor", make: () => ({ name: "Armor", dr: 2 }) },
      ],
    }),
  };
}

/** The gear fields of a member, given the libraries that it lists. */
export function withLibraries(fields, libraries) {
  const kept = choices.equipment.map(({ id }) => [id, id]);
  const prompt = kept.length ? "Take gear from…" : "Drop a GCS .eqp file here first";
  const list = words("Equipment libraries", prompt, { choices: kept });
  return { libraries: list, ...fields, ...arms(libraries) };
}

export const OUTFIT = {
  ...arms(),
  spells: records("Spells", {
    fields: { ...ABILITY, use: choice("Works as", choices.spells, "Its name says") },
    common: ["level"],
    isNamed: true,
    offers: [
      { prompt: "Add a spell", choices: choices.spells, make: () => ({ level: 14 }), opens: true },
      { prompt: "Another spell's name", hints: [], make: () => ({ level: 14 }) },
    ],
  }),
  gear: records("Potions and items", {
    fields: { count: number("How many", "1"), name: text("Name"), ...ABILITY },
    common: ["count"],
    offers: [picked("Add an item", choices.items)],
  }),
  abilities: records("Abilities", {
    ...OWN_ABILITY,
    offers: [
      picked("Add a power", choices.powers),
      { prompt: "Your own ability", make: () => NEW_ABILITY },
    ],
  }),
  traits: words("Traits", "A trait, such as Night Vision 3", { hints: choices.traits }),
  wear: records("Loadouts worn", {
    fields: LOADOUT,
    common: [],
    offers: [picked("Add a loadout", withOwn(choices.loadouts), { make: loadoutOf })],
  }),
  beforehand: records("Already running", {
    fields: { levels: number("Levels", "1"), on: words("On", "A friend's name") },
    offers: [{ prompt: "One of its spells or items", hints: [], make: (use) => ({ use }) }],
  }),
  load: number("Load, lb", "its gear"),
  encumbrance: choice(
    "Encumbrance",
    ["None", "Light", "Medium", "Heavy", "Extra-heavy"].map((name, level) => [level, name]),
    "By its load",
  ),
};

const suitChoice = converted(
  choice("Suit of armor", withOwn(choices.suits), "Its own"),
  (suit) => suit && (suit.name ?? suit.use ?? "A suit of your own"),
  loadoutOf,
);
const suitChanges = group("Changes to the suit", LOADOUT, [], "Change the suit…");
export const SUIT = {
  label: suitChoice.label,
  fields: LOADOUT,
  draw: (cell) => [
    h("div", { class: "whole", "data-key": "suit" }, suitChoice.draw(cell)),
    cell.get() && suitChanges.draw(cell),
  ],
};
