// What stands in the question's place when nobody has a choice to make.

import { button, dataTable, field, h, select } from "./dom.js";
import { frame } from "./question.js";

const HINTS = [
  "Each turn offers the legal choices, with the best one chosen. Press Enter to roll, or type what real dice showed.",
  "Drag tokens to place them. On a fighter's own turn, dragging it is its Move.",
  "Click a card for its sheet, and to hurt, heal, test or change that fighter.",
  "Or press / and type it: hurt Orc 2 2d+1 cut arm.",
  "Everything is saved as you go, and Undo goes all the way back.",
];
const MAP_HINTS = [
  "Click a shaded hex to move there, and a door to open, shut, lock or break it.",
  "Players see only the ground that their side has seen.",
];

const still = (...content) => h("div", {}, h("div", { class: "choices", tabindex: 0 }, content));

/** `carried` has the notes on a party that has come from another fight. */
export function pause(view, onward, carried) {
  if (view.second === 0) {
    const hints = h(
      "ul",
      { class: "hints" },
      [...HINTS, ...(view.map ? MAP_HINTS : [])].map((hint) => h("li", {}, hint)),
    );
    const notes = view.map?.notes.length > 0 && [
      h("h3", {}, "About this map"),
      view.map.notes.map((note) => h("p", { class: "muted" }, note)),
    ];
    const brought = carried.length > 0 && [
      h("h3", {}, "From the last fight"),
      carried.map((note) => h("p", { class: "muted" }, note)),
    ];
    const content = [h("h2", {}, "Ready when you are"), brought, hints, notes];
    return frame(content, null, "Begin the fight", onward);
  }
  const why = "Nobody at the table had a choice to make. Change anything you like, or go on.";
  const content = [h("h2", {}, `Second ${view.second} is over`), h("p", {}, why)];
  return frame(content, null, "Next second", onward);
}

export const waiting = ({ asking }, context) =>
  still(
    h("h2", {}, `Waiting for ${asking.fighter || "the GM"}`),
    context.map((line) => h("p", { class: "muted" }, line)),
  );

export const gone = (why) => still(h("h2", {}, "This fight is closed"), h("p", {}, why));

/** What comes after a fight, for the first side: a rest, and then the next encounter. */
function onward({ ending, sides }, gm) {
  const form = (key, control, label, submit) => {
    const onsubmit = (event) => {
      event.preventDefault();
      submit(event.target.elements[key].value);
    };
    return h(
      "form",
      { class: "row onward", "data-key": key, onsubmit },
      control,
      h("button", { class: "accent" }, label),
    );
  };
  const minutes = h("input", {
    type: "number",
    name: "minutes",
    min: 0,
    value: 30,
    required: true,
  });
  const encounters = gm.encounters().map(({ id, name }) => [id, name]);
  const next = select(encounters, encounters[0][0], { name: "encounter" });
  return [
    h("h3", {}, `What next for ${sides[0]}?`),
    0 in ending.rested
      ? h("p", { class: "muted" }, `They have rested for ${ending.rested[0]} minutes.`)
      : form(
          "minutes",
          field("Minutes of rest, with First Aid and healing", minutes),
          "Rest",
          gm.rest,
        ),
    form("encounter", field("The next encounter", next), "Go on", gm.next),
  ];
}

export function ending(view, gm) {
  const { ending, sides } = view;
  const heading = h("h2", {}, ending.winner ? `Won by ${ending.winner}` : "A draw");
  if (!ending.costs)
    return still(heading, h("p", { class: "muted" }, "The next fight will open here."));
  const rows = ending.costs
    .toSorted((one, other) => one.side - other.side)
    .map(({ name, hp, fp, state, conditions }) => {
      const fate = [state === "fighting" ? "standing" : state, ...conditions].join(", ");
      return [name, hp, fp, fate];
    });
  const standing = (side) => ending.costs.some((c) => c.side === side && c.state === "fighting");
  const carry = (name, side) =>
    (side === 0 || standing(side)) &&
    button(`Prepare a new encounter for ${name}`, () => gm.carry(side), { class: "wrap" });
  return still(
    heading,
    onward(view, gm),
    sides.map(carry),
    h("h3", {}, ending.played_out ? "What playing it out cost" : "What the fight cost"),
    dataTable(["Fighter", ">HP lost", ">FP lost", "State"], rows),
  );
}
