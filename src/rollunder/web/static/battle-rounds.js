// The armies of a battle, and its rounds.

import { bar, h, sideClass, signed } from "./dom.js";

const tag = (text, kind = "") => h("li", { class: `tag ${kind}` }, text);
const modifierTag = ({ label, value }) => tag(`${signed(value)} ${label}`, value < 0 ? "bad" : "");

export const armyCard = (side, index, you) =>
  h(
    "section",
    { class: `panel stack army ${sideClass(index)}`, "aria-label": side.name },
    h("h2", {}, side.name, index === you && [" ", h("span", { class: "tag" }, "yours")]),
    h("p", { class: "muted" }, side.commander && `${side.commander}, `, `Strategy ${side.skill}`),
    bar([1 - side.casualties / 100, ""]),
    h(
      "p",
      {},
      h("b", {}, `${side.casualties}% casualties `),
      h("span", { class: "muted" }, `TS ${side.left} of ${side.strength}`),
    ),
    h(
      "ul",
      { class: "row" },
      side.position > 0 && tag(`+${side.position} position`),
      side.modifiers.map(modifierTag),
      side.defense_bonus > 0 && tag(`+${side.defense_bonus} when it defends`),
      side.heroes.map(({ name, out }) => tag(out ? `${name} is out` : name, out ? "bad" : "")),
    ),
    side.warnings?.map((line) => h("p", { class: "muted" }, line)),
    side.roster &&
      h(
        "details",
        { class: "muted" },
        h("summary", {}, "Elements"),
        side.roster.map((line) => h("p", {}, line)),
      ),
  );

/** One side's Strategy roll: the sum that it is made against, and the dice once they are in. */
export const contestant = ({ strategy, skill, modifiers, level, roll, lines }, index, sides) =>
  h(
    "div",
    { class: `stack contestant ${sideClass(index)}` },
    h("h3", {}, `${sides[index].name}: ${strategy}`),
    h(
      "p",
      {},
      roll ? ["Rolls ", h("b", {}, roll), " against "] : "Rolls against ",
      h("b", {}, level),
    ),
    h("ul", { class: "row" }, tag(`Strategy ${skill}`), modifiers.map(modifierTag)),
    lines.map((line) => h("p", { class: "told" }, line)),
  );

export const roundCard = ({ number, verdict, sides: rolled }, sides) =>
  h(
    "section",
    { class: "panel stack round", "data-key": `round ${number}` },
    h("h2", {}, h("span", { class: "muted" }, `Round ${number} · `), verdict),
    h(
      "div",
      { class: "two" },
      rolled.map((each, index) => contestant(each, index, sides)),
    ),
  );
