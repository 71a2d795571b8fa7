// A card for each fighter. It shows whatever the server chose to send of them.

import { bar, button, classes, h, sideClass, signed } from "./dom.js";

/** Two or three characters for a token: "Slow Zombie 12" is "Z12", "Farmer John" is "FJ". */
export function initials(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  const first = (word) => [...word][0].toUpperCase();
  if (words.length > 1 && /^\d{1,3}$/.test(words.at(-1))) return first(words[0]) + words.at(-1);
  return words.length > 1
    ? first(words[0]) + first(words.at(-1))
    : [...words[0]].slice(0, 2).join("");
}

const kindOf = (name) => name.replace(/\s*\d{1,3}$/, "");
const lettersOf = (kind) => [...kind.replace(/[^\p{L}]/gu, "")];
const wordsOf = (kind) => kind.match(/\p{L}+/gu) ?? [];
/** Ever longer ways to mark a kind of fighter. */
const WAYS = [
  (kind) => lettersOf(kind).slice(0, 2),
  (kind) => wordsOf(kind).map(([first]) => first),
  (kind) => lettersOf(kind).slice(0, 3),
].map((way) => (kind) => way(kind).slice(0, 3).join(""));

/** Give each fighter a `mark` for its token: Guard 1 and Goblin 1 are "Gu1" and "Go1". */
export function marked(fighters) {
  const marks = new Map();
  for (const alike of Map.groupBy(fighters, ({ name }) => kindOf(initials(name))).values()) {
    const kinds = [...new Set(alike.map(({ name }) => kindOf(name)))];
    const way = WAYS.find((each) => new Set(kinds.map(each)).size === kinds.length);
    for (const { name } of alike) {
      const [kind, number] = [kindOf(name), name.slice(kindOf(name).length).trim()];
      const letters =
        way?.(kind) ?? kindOf(initials(name)) + (kinds.indexOf(kind) + 10).toString(36);
      marks.set(name, kinds.length > 1 ? letters + number : initials(name));
    }
  }
  return fighters.map((each) => ({ ...each, mark: marks.get(each.name) }));
}

function gauge(unit, now, most) {
  const share = Math.max(0, Math.min(1, now / most));
  const kind = classes({ gauge: true, hurt: share < 0.67, low: share < 0.34 });
  return h("span", { class: kind }, `${unit} ${now}/${most}`, bar([share]));
}

function itemText(item) {
  const spare = item.spare === null ? "" : ` +${item.spare}`;
  const shots = item.capacity ? ` ${item.loaded}/${item.capacity}${spare}` : "";
  return item.name + shots + (item.place === "in hand" ? "" : ` (${item.place})`);
}

function tags({ state, awaited, posture, stunned, height, sheet, gm }) {
  const fighting = state === "fighting";
  const conditions =
    state === "dead" || awaited ? [] : (sheet?.[fighting ? "conditions" : "lasting"] ?? []);
  const bad = [fighting && stunned && "stunned", ...conditions];
  const bonus = ({ label, value, seconds }) =>
    `${label} ${signed(value)}${seconds ? `, ${seconds} s` : ""}`;
  const plain = [
    fighting && posture !== "standing" && posture,
    height > 0 && `${Math.ceil(height)} yd up`,
    gm?.hidden && "hidden",
    gm?.note,
    ...(sheet?.bonuses ?? []).map(bonus),
    ...((fighting && sheet?.running) || []),
    ...(fighting && sheet
      ? sheet.items.filter((item) => item.place !== "stowed").map(itemText)
      : []),
  ];
  return [
    bad.filter(Boolean).map((text) => h("span", { class: "tag bad" }, text)),
    plain.filter(Boolean).map((text) => h("span", { class: "tag" }, text)),
  ].flat();
}

/** With `onOpen`, the card is a button. */
export function card(fighter, isNow, onOpen) {
  const { name, state, sheet, gm } = fighter;
  const out = state !== "fighting";
  const labels = tags(fighter);
  const fate = fighter.awaited ? "yet to come" : state;
  const corner = out ? fate : gm?.run_by !== "person" && gm?.run_by;
  const content = [
    h(
      "span",
      { class: "head" },
      h("span", { class: "badge", "aria-hidden": "true" }, fighter.mark),
      h("strong", { class: "grow" }, name),
      corner && h("span", { class: "tag" }, out ? corner : "auto"),
    ),
    sheet &&
      state !== "dead" &&
      h(
        "span",
        { class: "gauges" },
        gauge("HP", sheet.hp, sheet.max_hp),
        sheet.max_fp > 0 && gauge("FP", sheet.fp, sheet.max_fp),
      ),
    labels.length > 0 && h("span", { class: "row" }, labels),
  ];
  const attributes = {
    class: `${classes({ card: true, now: isNow, out })} ${sideClass(fighter.side)}`,
    "aria-current": isNow && "true",
    "data-key": name,
  };
  return onOpen ? button(content, () => onOpen(name), attributes) : h("div", attributes, content);
}
