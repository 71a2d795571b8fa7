// The fields of an encounter file: its members, its sides, its map and its house rules.

import { button, h, signed } from "./dom.js";
import { namesIn } from "./follow.js";
import {
  boxed,
  choice,
  converted,
  flag,
  group,
  number,
  point,
  record,
  text,
  worded,
  yesOrNo,
} from "./form.js";
import { nameOf } from "./library.js";
import { byName, records, words } from "./lists.js";
import { choices, OUTFIT, SUIT, withLibraries } from "./outfit.js";
import { openPicker } from "./picker.js";

const asTheyAre = (names) => [...new Set(names)].map((name) => [name, name]);
const penalties = (pairs) =>
  pairs.map(([value, name]) => [value, worded(name) + (value ? ` (${signed(value)})` : "")]);
const PLANS = {
  hold: "Hold a doorway",
  skirmish: "Shoot and keep away",
  guard: "Guard their shooters",
  leader: "Go for the leader",
};
export const planWords = (plan) => PLANS[plan] ?? worded(plan);

const TACTIC = choice("Tactic", choices.tactics, "Its own");
export const MOUNT = {
  name: text("Name"),
  hp: number("HP left", "all"),
  tactic: TACTIC,
  ...OUTFIT,
};

const mountField = {
  label: "Mount",
  fields: MOUNT,
  draw(cell) {
    const mount = cell.get();
    const choose = () => openPicker("Choose a mount", ({ id }) => cell.set({ use: id }), "horse");
    return boxed(
      "Mount",
      h(
        "div",
        { class: "row" },
        mount && h("b", { class: "grow" }, nameOf(mount)),
        button(mount ? "Change the mount" : "Choose a mount", choose),
        mount && button("Go on foot", () => cell.set(undefined)),
      ),
      mount && record(cell, withLibraries(MOUNT, mount.libraries), ["name", "hp"]),
    );
  },
};

export const EFFECT = {
  name: text("Name"),
  level: number("Level, or times left"),
  seconds: number("Seconds left"),
  damage: text("Damage", "1d tox"),
  interval: number("Seconds between"),
  resist: number("Modifier to resist"),
};

const goalChoice = choice(
  "Goal",
  [
    ["escape", "Half of them escape"],
    ["number", "Some of them escape"],
    ["survive", "Survive for a time"],
  ],
  "Defeat the foe",
);
const GOALS = { escape: "escape", number: { escape: 1 }, survive: { survive: 30 } };
const kindOf = (goal) =>
  goal?.survive ? "survive" : goal?.escape ? "number" : goal === "escape" ? goal : undefined;
const goalField = {
  label: "Goal",
  draw(cell) {
    const figure = (key, label) =>
      cell.get()?.[key] &&
      converted(
        number(label),
        (goal) => goal[key],
        (value) => ({ [key]: value || 1 }),
      ).draw(cell);
    return [
      converted(goalChoice, kindOf, (kind) => GOALS[kind]).draw(cell),
      figure("survive", "Seconds to last"),
      figure("escape", "How many must escape"),
    ];
  },
};

const unless = (usual, field) =>
  converted(
    field,
    (value) => (value === usual ? undefined : value),
    (value) => value,
  );

export const SIDE = {
  plan: unless(
    "advance",
    choice(
      "Plan",
      choices.plans.slice(1).map((plan) => [plan, planWords(plan)]),
      "Advance",
    ),
  ),
  goal: goalField,
  surprised: converted(
    choice(
      "Surprised",
      [
        ["partial", "Partly"],
        ["total", "Totally"],
        ["initiative", "Roll for it"],
      ],
      "No",
    ),
    (value) => (value === true ? "partial" : value || undefined),
    (value) => value,
  ),
  approach: choice(
    "Approach",
    [
      ["sneak", "Sneaks up"],
      ["ambush", "Lies in ambush"],
    ],
    "In the open",
  ),
  fright: number("Fright Check at", "no check"),
  fallen: choice(
    "If it wins",
    [
      ["kill", "It kills the fallen"],
      ["spare", "It spares the fallen"],
    ],
    "As its nature is",
  ),
  difficulty: choice("Approach is", penalties(choices.difficulty)),
  helped_by: text("Approach is helped by", "Camouflage"),
};

export const DOOR = {
  state: choice("State", ["open", "shut", "locked"], "As it is"),
  dr: number("DR", "2"),
  hp: number("HP", "29"),
  name: text("Name"),
  at: point("From"),
  to: point("To"),
  erased: flag("Erased"),
};
export const ERASED = { at: point("At"), to: point("Far corner") };
export const PATCH = { ...ERASED, radius: number("Radius, yd") };
export const RAISED = { height: number("Height, yd"), ...PATCH };
export const COVER = {
  name: text("Name", "cover", Object.keys(choices.cover)),
  dr: number("DR", "by its name"),
  width: number("Width, yd", "1"),
  low: choice("Height", [
    [true, "Waist-high"],
    [false, "Tall"],
  ]),
  at: point("At"),
};

/** The fields that name the sides and fighters of a plan. */
export function fieldsOf(plan) {
  const sides = () => asTheyAre(plan.sides.map((side, n) => side.name ?? `Side ${n + 1}`));
  const fighters = () => asTheyAre(namesIn(plan).map((each) => each.name));
  const fightersOrSheets = () =>
    asTheyAre(namesIn(plan).flatMap((each) => [each.sheet, each.name]));

  const member = {
    name: text("Name", "its own"),
    hp: number("HP left", "all"),
    tactic: TACTIC,
    arrives: number("Arrives in second", "at once"),
    suit: SUIT,
    fp: number("FP left", "all"),
    morale: choice("Morale", choices.morales, "Its own"),
    focus: choice("Goes for", () => [...choices.focuses, ...fightersOrSheets()], "Its own choice"),
    posture: unless("standing", choice("Posture", choices.postures.slice(1), "Standing")),
    ready: flag("Weapon in hand", true),
    cover: text("Behind cover", "a name, or DR", Object.keys(choices.cover)),
    at: point("At"),
    facing: point("Looks toward"),
    height: number("Yards above ground"),
    blinded: flag("Blinded"),
    infected: flag("Infected"),
    zombified: flag("Zombified"),
    crippled: words("Crippled", "Add a part", { choices: choices.parts }),
    broken: words("Broken weapons", "A weapon's name"),
    shots: byName("Shots left", "A weapon's name"),
    uses: byName("Uses left", "An attack's name"),
    effects: records("Effects upon it", {
      fields: EFFECT,
      common: ["name", "level", "seconds"],
      offers: [{ prompt: "Add an effect", make: () => ({ name: "afflicted", level: -2 }) }],
    }),
  };

  const ofAFighter = (who, prefix) => ({
    [`${prefix}side`]: choice(`${who} side`, sides, "Any"),
    [`${prefix}name`]: choice(`${who} name`, fightersOrSheets, "Any"),
    [`${prefix}trait`]: text(`${who} trait`, "", choices.traits),
    [`${prefix}posture`]: choice(`${who} posture`, choices.postures, "Any"),
    ...Object.fromEntries(
      ["wounded", "stunned", "grappled"].map((state) => [
        prefix + state,
        yesOrNo(`${who.replace("'s", "")} is ${state}`),
      ]),
    ),
  });
  const when = {
    ...ofAFighter("Roller's", ""),
    ...ofAFighter("Foe's", "foe_"),
    weapon: text("Weapon, skill or tag"),
    location: choice("Aimed at", choices.locations, "Anywhere"),
    within: number("Within, yd"),
    beyond: number("Beyond, yd"),
    higher: yesOrNo("Roller stands higher"),
    from_second: number("From second"),
    until_second: number("Until second"),
  };
  const houseRule = {
    label: text("Reason"),
    value: number("Modifier"),
    rolls: words("On the rolls", "Add a roll", { choices: choices.rolls }),
    when: group("Only when", when, [], "Add a condition"),
  };

  const bearer = choice("Carried by", fighters, "Nobody");
  const lamp = {
    name: text("Name", "torch", ["torch", "lantern", "candle", "flashlight", "campfire"]),
    level: choice("Light near it", penalties(choices.light), "By its name"),
    radius: number("Radius, yd", "4"),
    carried_by: bearer,
    at: point("At"),
  };
  const setting = ([name, { usual, least, most, meaning }]) => [
    name,
    number(`${worded(name)}: ${meaning}`, String(usual), { min: least, max: most }),
  ];
  const settings = Object.entries(choices.settings).filter(
    ([name]) => name !== "mana" || name in (plan.settings ?? {}),
  );

  return {
    member,
    gear: { ...OUTFIT, mount: mountField },
    lamp,
    top: {
      name: text("Name"),
      distance: number("Yards apart", "10", { usual: 10, min: 0 }),
      light: unless(0, choice("Light", penalties(choices.light).slice(1), "Daylight")),
      weather: converted(
        choice(
          "Weather",
          [
            ...penalties(choices.weather).slice(1),
            ...[4, 5, 6, 7, 8, 9].map((n) => [-n, `Fog or smoke (${signed(-n)})`]),
          ],
          "Clear",
        ),
        (list) => Math.min(0, ...(list ?? [])) || undefined,
        (value) => value && [value],
      ),
    },
    extras: {
      house_rules: records("House rules", {
        fields: houseRule,
        title: (rule) => rule.label,
        says: ({ value = 0, rolls = [], when = {} }) =>
          [
            `${signed(value)} to ${rolls.join(", ")}`,
            ...Object.entries(when).map(([k, v]) => `${worded(k).toLowerCase()}: ${v}`),
          ].join("; "),
        offers: [
          {
            prompt: "Add a house rule",
            make: () => ({ label: "mud", value: -2, rolls: ["melee"] }),
          },
        ],
      }),
      lights: records("Lamps", {
        fields: lamp,
        common: ["name", "carried_by"],
        offers: [
          {
            prompt: "Give someone a torch",
            choices: fighters,
            make: (name) => ({ name: "torch", carried_by: name }),
          },
        ],
      }),
      settings: group("Settings", Object.fromEntries(settings.map(setting)), [], "Add a setting"),
      mana: choice(
        "Mana",
        ["None", "Low", "Normal", "High", "Very high"].map((e, n) => [n, e]),
      ),
      notes: words("Notes", "A note for yourself"),
    },
  };
}
