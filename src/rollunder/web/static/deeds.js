// The GM's forms for what happens to fighters. Each hands `act` an edit for those who are chosen.

import { button, checkbox, field, h, pairs, select } from "./dom.js";

const COMPASS = ["north", "north-east", "east", "south-east"];
COMPASS.push("south", "south-west", "west", "north-west");
export const HOW = [
  ["open", "Roll openly"],
  ["secret", "Roll in secret"],
  ["ask", "Ask the player"],
];

const text = (name, more) =>
  h("input", { name, required: true, maxlength: 200, autocomplete: "off", ...more });
const number = (name, more) => h("input", { type: "number", name, ...more });
const suggestions = (id, names) =>
  h(
    "datalist",
    { id },
    names.map((value) => h("option", { value })),
  );
const seconds = () => field("Seconds", number("seconds", { min: 0, placeholder: "until ended" }));

/** `submit` gets the form's values, with the `value` of the button that was pressed as `pressed`. */
function form(key, controls, buttons, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit({ ...Object.fromEntries(new FormData(event.target)), pressed: event.submitter?.value });
  };
  const press = ([value, label]) => h("button", { value, class: "accent" }, label);
  return h(
    "form",
    { class: "stack", "data-key": key, onsubmit },
    h("div", { class: "fields" }, controls),
    h("div", { class: "row" }, buttons.map(press)),
  );
}

const hurt = ({ choices, act }) => [
  form(
    "hurt",
    [
      field("Damage", text("damage", { placeholder: "2d+1 cut, or 7(2) pi" })),
      field("Where", select(pairs(choices.locations), "torso", { name: "location" })),
      checkbox("Past DR", { name: "past_dr" }),
    ],
    [["", "Deal damage"]],
    ({ damage, location, past_dr }) =>
      act({ kind: "damage", damage, location, past_dr: !!past_dr }),
  ),
  form(
    "fall",
    field("Yards fallen", number("yards", { required: true, min: 0.5, step: 0.5 })),
    [["", "Deal a fall"]],
    ({ yards }) => act({ kind: "fall", yards: +yards }),
  ),
  form(
    "amount",
    field("Points", text("amount", { placeholder: "4, or 1d+1" })),
    [
      ["hp", "Heal HP"],
      ["fp", "Restore FP"],
      ["", "Spend FP"],
    ],
    ({ amount, pressed }) =>
      act(pressed ? { kind: "heal", amount, pool: pressed } : { kind: "tire", amount }),
  ),
];

const roll = ({ choices, others, act }) =>
  form(
    "roll",
    [
      field("Against", text("what", { list: "rolls", placeholder: "DX, Fright Check, 2d" })),
      suggestions("rolls", choices.rolls),
      field("At", number("modifier", { placeholder: "+0", min: -100, max: 100 })),
      field("In a contest with", select([["", "Nobody"], ...pairs(others)], "", { name: "foe" })),
      field("Who rolls", text("theirs", { required: false, placeholder: "the same" })),
    ],
    HOW,
    ({ what, modifier, foe, theirs, pressed }) => {
      const against = foe ? { fighter: foe, what: theirs || what } : null;
      act({ kind: "roll", what, modifier: +modifier, how: pressed, against });
    },
  );

const effect = ({ choices, act }) => [
  choices.upon.length > 0 &&
    h(
      "div",
      { class: "row" },
      choices.upon.map((name) => button(`End ${name}`, () => act({ kind: "end", name }))),
    ),
  form(
    "effect",
    [
      field("Condition or spell", text("name", { list: "effects", placeholder: "drunk, Haste" })),
      suggestions("effects", choices.effects),
      field("Level", number("level", { min: 1, max: 20, placeholder: "1" })),
      seconds(),
    ],
    [["", "Add effect"]],
    ({ name, level, seconds }) =>
      act({ kind: "effect", name, level: +level || 1, seconds: +seconds }),
  ),
  form(
    "own",
    [
      field("Or your own", text("name", { placeholder: "blessed" })),
      field("Adds", number("value", { placeholder: "+0", min: -100, max: 100 })),
      field("To", select(pairs(choices.changeable), "rolls", { name: "on" })),
      seconds(),
    ],
    [["", "Add your own"]],
    ({ name, value, on, seconds }) =>
      act({ kind: "effect", name, modifiers: +value ? { [on]: +value } : {}, seconds: +seconds }),
  ),
];

const act = ({ name, others, act, edit }) => [
  form(
    "do",
    field(`${name}…`, text("text", { placeholder: "pulls the lever" })),
    [["", "Do it"]],
    ({ text }) => edit({ kind: "say", fighter: name, text }),
  ),
  form(
    "face",
    field("Face", select(pairs([...others, ...COMPASS]), others[0] ?? "north", { name: "toward" })),
    [
      ["", "Turn toward"],
      ["away", "Turn away"],
    ],
    ({ toward, pressed }) => act({ kind: "face", toward, away: !!pressed }),
  ),
  form(
    "order",
    field(
      "Takes its turn before",
      select([...pairs(others), ["", "Nobody: last"]], "", { name: "before" }),
    ),
    [["", "Reorder"]],
    ({ before }) => edit({ kind: "order", fighter: name, before: before || null }),
  ),
  h(
    "div",
    {},
    button("End any hold", () => act({ kind: "release" })),
  ),
];

export const DEEDS = { Hurt: hurt, Roll: roll, Effect: effect, Act: act };
