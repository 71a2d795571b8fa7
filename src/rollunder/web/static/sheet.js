// A character sheet. Each line that has a level is a button that rolls it.

import { button, h } from "./dom.js";

const level = (line) =>
  line.now >= line.level
    ? h("b", {}, line.now)
    : h("b", { title: `${line.level} before modifiers` }, h("s", {}, line.level), ` ${line.now}`);

const about = (line) => line.about && h("small", {}, line.about);

function entry(line, onRoll) {
  const name = h("span", { class: "grow" }, line.name, about(line));
  if (line.level === undefined) return h("li", {}, h("span", { class: "line" }, name));
  const roll = (what, content, label) =>
    button(content, () => onRoll(what), { class: "line", "aria-label": label });
  const damage = line.dice
    ? roll(line.dice, line.damage, `Roll ${line.damage} for ${line.name}`)
    : line.damage && h("span", { class: "line" }, line.damage);
  return h("li", {}, roll(line.name, [name, level(line)], `Roll ${line.name} ${line.now}`), damage);
}

export function sheetView(sheet, onRoll) {
  const section = (title, items, kind) =>
    items.length > 0 &&
    h("section", { "data-key": title }, h("h3", {}, title), h("ul", { class: kind }, items));
  const lines = (title, all, kind) =>
    section(
      title,
      all.map((line) => entry(line, onRoll)),
      kind,
    );
  const plain = (name, value) => h("li", {}, h("span", { class: "line" }, name, h("b", {}, value)));
  return [
    h(
      "p",
      { class: "row" },
      sheet.figures.map(([name, value]) => h("span", { class: "tag" }, `${name} ${value}`)),
    ),
    lines("Attributes", sheet.attributes, "narrowest"),
    lines("Defenses", sheet.defenses, "columns"),
    lines("Weapons", sheet.weapons, "weapons"),
    section(
      "DR",
      sheet.armor.map((part) =>
        plain(h("span", { class: "grow" }, part.name, about(part)), part.dr),
      ),
      "narrowest",
    ),
    lines("Skills", sheet.skills, "columns"),
    lines("Spells and powers", sheet.spells, "columns"),
    lines("Gear", sheet.gear, "columns"),
    sheet.traits.length > 0 &&
      h("section", {}, h("h3", {}, "Traits"), h("p", { class: "muted" }, sheet.traits.join(" · "))),
  ];
}
