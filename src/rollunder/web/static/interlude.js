// What stands in the question's place when nobody has a choice to make.

import { button, h } from "./dom.js";
import { frame } from "./question.js";

const HINTS = [
  "Each turn offers the legal choices, with the best one chosen. Press Enter to roll, or type what real dice showed.",
  "Drag tokens to place them. On a fighter's own turn, dragging it is its Move.",
  "Click a card to change anything about that fighter, or to run it yourself.",
  "Everything is saved as you go, and Undo goes all the way back.",
];
const MAP_HINTS = [
  "Click a shaded hex to move there, and a door to open, shut, lock or break it.",
  "Players see only the ground that their side has seen.",
];

const still = (...content) => h("div", {}, h("div", { class: "choices" }, content));

export function pause(view, onward) {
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
    const content = [h("h2", {}, "Ready when you are"), hints, notes];
    return frame(content, null, "Begin the fight", onward);
  }
  const why = "Nobody at the table had a choice to make. Change anything you like, or go on.";
  const content = [h("h2", {}, `Second ${view.second} is over`), h("p", {}, why)];
  return frame(content, null, "Next second", onward);
}

export const waiting = ({ asking }) =>
  still(h("h2", {}, `Waiting for ${asking.fighter || "the GM"}`));

export const gone = (why) => still(h("h2", {}, "This fight is closed"), h("p", {}, why));

export function ending({ ending, sides }, onCarry) {
  const heading = h("h2", {}, ending.winner ? `Won by ${ending.winner}` : "A draw");
  if (!ending.costs) return still(heading);
  const cells = (tag, [name, hp, fp, state]) =>
    h(
      "tr",
      {},
      h(tag, {}, name),
      [hp, fp].map((n) => h(tag, { class: "number" }, n)),
      h(tag, {}, state),
    );
  const rows = ending.costs
    .toSorted((one, other) => one.side - other.side)
    .map(({ name, hp, fp, state, conditions }) => {
      const fate = [state === "fighting" ? "standing" : state, ...conditions].join(", ");
      return cells("td", [name, hp, fp, fate]);
    });
  const standing = (side) => ending.costs.some((c) => c.side === side && c.state === "fighting");
  const carry = (name, side) =>
    (side === 0 || standing(side)) &&
    button(`Carry ${name} into the next encounter`, () => onCarry(side), { class: "accent wrap" });
  return still(
    heading,
    h(
      "p",
      { class: "muted" },
      ending.played_out ? "What playing it out cost:" : "What the fight cost:",
    ),
    h(
      "table",
      {},
      h("thead", {}, cells("th", ["Fighter", "HP lost", "FP lost", "State"])),
      h("tbody", {}, rows),
    ),
    sides.map(carry),
  );
}
