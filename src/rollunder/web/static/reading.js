// A fighter as it will fight, and what was made of its sheet.

import { dataTable, h, signed } from "./dom.js";

const FIGURES = [
  "ST",
  "DX",
  "IQ",
  "HT",
  "HP",
  "Will",
  "Per",
  "FP",
  "Speed",
  "Move",
  "Dodge",
  "Block",
  "DB",
  "SM",
];
const HANDLING = ["Reach", "Parry", "Acc", "Range", "RoF", "Shots", "Rcl", "Bulk"];

const given = (labels, figures) =>
  labels.map((label) => [label, figures[label.toLowerCase()]]).filter(([, value]) => value != null);

function protection({ dr }) {
  const places = Map.groupBy(Object.keys(dr), (place) => dr[place]);
  const levels = [...places].sort(([one], [other]) => other - one);
  return levels.map(([level, names]) => `${level} (${names.join(", ")})`).join("; ");
}

function attackRow(attack) {
  const { name, usage, special, level, damage } = attack;
  const handling = [...given(HANDLING, attack).map((pair) => pair.join(" ")), ...special];
  const about = h("div", { class: "muted" }, handling.join(", "));
  return [[usage ? `${name} (${usage})` : name, about], level, damage];
}

export function asPlayed(sheet) {
  const figures = given(FIGURES, {
    ...sheet,
    db: sheet.db || null,
    sm: sheet.sm ? signed(sheet.sm) : 0,
  });
  const line = (label, text) => text && h("p", {}, h("b", {}, `${label}: `), text);
  return [
    h(
      "dl",
      { class: "figures" },
      figures.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
    ),
    line("DR", protection(sheet)),
    dataTable(["Attack", ">Level", "Damage"], sheet.attacks.map(attackRow), {
      "aria-label": "Attacks",
    }),
    sheet.abilities.map(({ name, level, does }) =>
      line(level ? `${name} (${level})` : name, does || "no effect on a fight"),
    ),
    line("Traits in play", sheet.modelled.join("; ")),
    sheet.notes.map((note) => h("p", { class: "muted" }, note)),
  ];
}

/** A stat block, piece by piece, with what each was taken for. */
export const marked = (pieces) =>
  h(
    "ul",
    { class: "pieces" },
    pieces.map(({ text, read_as, matters }) =>
      h(
        "li",
        { class: read_as ? null : matters ? "lost" : "skipped" },
        h("small", {}, read_as || "not read"),
        text,
      ),
    ),
  );
