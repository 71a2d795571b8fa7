// The sides of an encounter being prepared, and their members.

import { button, h, sideClass, signed } from "./dom.js";
import { planWords, SIDE } from "./encounter-fields.js";
import { fighterLink } from "./finding.js";
import { ID } from "./follow.js";
import { chip, fold, number, record } from "./form.js";
import { entryOf, nameOf } from "./library.js";
import { choices, withLibraries } from "./outfit.js";
import { openPicker } from "./picker.js";

const COUNT = number("Count", "1", { usual: 1, min: 0, step: 1 });

/** A fighter is added as its sheet has it, so it joins only a row that says nothing more. */
function withFighter(members, use) {
  const isPlain = (member) =>
    Object.keys(member).every((key) => ["use", "count", "at"].includes(key));
  const at = members.findIndex((member) => member.use === use && isPlain(member));
  return at < 0
    ? [...members, { use }]
    : members.with(at, { ...members[at], count: (members[at].count ?? 1) + 1 });
}

const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
const named = (each) => each.name ?? each.use ?? "its own";
const rounded = (point) => point.map((each) => +each.toFixed(1)).join(", ");

/** How each key of a member reads in brief. A list or a table has a line for each entry. */
const BRIEFS = {
  hp: (hp) => `at ${hp} HP`,
  fp: (fp) => `at ${fp} FP`,
  blinded: () => "blinded",
  infected: () => "infected",
  zombified: () => "zombified",
  ready: (ready) => !ready && "sheathed",
  posture: (posture) => posture !== "standing" && posture,
  tactic: String,
  morale: String,
  focus: (focus) => `going for ${focus}`,
  cover: (cover) => `behind cover (${cover})`,
  height: (yards) => `${yards} yd up`,
  arrives: (second) => second > 0 && `arriving in second ${second}`,
  mount: (mount) => `riding ${nameOf(mount)}`,
  suit: (suit) => `in the suit ${suit.name ?? new Map(choices.suits).get(suit.use) ?? named(suit)}`,
  load: (pounds) => `carrying ${pounds} lb`,
  encumbrance: (level) => `at encumbrance ${level}`,
  at: (at) => `at ${rounded(at)}`,
  facing: () => "turned by hand",
};
const EACH = {
  crippled: (part) => `${part} crippled`,
  broken: (item) => `${item} broken`,
  shots: (left, name) => `down to ${count(left, "shot")} of ${name}`,
  uses: (left, name) => `down to ${count(left, "use")} of ${name}`,
  effects: ({ name, level = 0, seconds, damage }) =>
    damage
      ? `${name}: ${damage}, ${count(level, "more time")}`
      : `${name} ${signed(level)}${seconds ? ` for ${seconds} s` : ""}`,
  wear: (each) => `wearing ${named(each)}`,
  spells: ({ level }, name) => `with ${name}${level ? `-${level}` : ""}`,
  traits: (trait) => `with ${trait}`,
  libraries: (name) => `with gear from ${name}`,
  beforehand: (each) => `running ${each.use}`,
  ...Object.fromEntries(
    ["weapons", "armor", "gear", "abilities"].map((key) => [
      key,
      (e) => `with ${e.name ?? e.use ?? e}`,
    ]),
  ),
};

/** All that a member starts with. A click takes one away. */
function conditions(cell) {
  const member = cell.get();
  const removing = (words, place) =>
    words && chip(words, () => place.set(undefined), `${nameOf(member)}: no longer ${words}`);
  const chips = Object.entries(member).flatMap(([key, value]) => {
    if (key in BRIEFS)
      return (value !== false || key === "ready") && removing(BRIEFS[key](value), cell.at(key));
    return Object.entries(key in EACH ? value : {}).map(([at, each]) =>
      removing(EACH[key](each, at), cell.at(key).sparse.at(Array.isArray(value) ? +at : at)),
    );
  });
  return h("div", { class: "row conditions" }, chips);
}

function memberRow(cell, fields) {
  const member = cell.get();
  const [name, entry] = [nameOf(member), entryOf(member)];
  const details = () => [
    record(cell, fields.member, ["name", "hp", "tactic", "arrives", "suit"]),
    record(
      cell,
      withLibraries(fields.gear, member.libraries),
      ["weapons", choices.equipment.length && "libraries", member.libraries && "armor"],
      "Add armor, spells, a mount…",
    ),
    entry &&
      h(
        "div",
        {},
        fighterLink(entry, "See or correct its sheet", { class: null, "aria-label": null }),
      ),
  ];
  return h(
    "div",
    { class: "member", role: "group", "aria-label": name, "data-key": member[ID] },
    h(
      "div",
      { class: "grow" },
      h("strong", {}, name),
      h(
        "p",
        { class: entry && !entry.unreadable ? "muted" : "problem" },
        entry?.description ?? "This is not among your fighters. It may have been deleted.",
      ),
    ),
    COUNT.draw(cell.at("count")),
    button("✕", () => cell.set(undefined), { class: "quiet", "aria-label": `Remove ${name}` }),
    conditions(cell),
    fold(member[ID], "Details", details),
  );
}

function orders({ plan = "advance", goal = "defeat", surprised, approach, fright, fallen }) {
  const aim = goal.survive
    ? `survive for ${goal.survive} s`
    : goal.escape
      ? `${goal.escape} escape`
      : goal;
  const said = [
    plan !== "advance" && `Plan: ${planWords(plan).toLowerCase()}`,
    goal !== "defeat" && `Goal: ${aim}`,
    surprised && "Surprised",
    approach && (approach === "sneak" ? "Sneaks up" : "In ambush"),
    fright !== undefined && `Fright Check at ${signed(fright)}`,
    fallen && (fallen === "kill" ? "Kills the fallen" : "Spares the fallen"),
  ];
  return said.filter(Boolean).map((words) => h("span", { class: "tag" }, words));
}

export function sidePanel(sides, index, fields) {
  const cell = sides.at(index);
  const side = cell.get();
  const title = side.name ?? `Side ${index + 1}`;
  const add = (...uses) => cell.at("members").set(uses.reduce(withFighter, cell.get().members));
  const onkept = (event) => {
    const isOfSheets = event.detail.every((each) => each.kind === "fighter");
    if (!isOfSheets) return;
    event.preventDefault();
    const isThere = (id) => cell.get().members.some((member) => member.use === id);
    add(
      ...event.detail
        .filter((each) => !(each.isRenewed && isThere(each.id)))
        .map((each) => each.id),
    );
  };
  const dropping = (isOver) =>
    function () {
      this.classList.toggle("dropping", isOver);
    };
  const onchange = ({ target }) => cell.at("name").set(target.value.trim() || undefined);
  return h(
    "section",
    {
      class: `panel stack team ${sideClass(index)}`,
      "aria-label": title,
      "data-key": side[ID],
      "data-drop": true,
      onkept,
      ondragover: dropping(true),
      ondragleave: dropping(false),
      ondrop: dropping(false),
    },
    h(
      "div",
      { class: "row" },
      h("input", {
        class: "name grow",
        value: title,
        "aria-label": "Side",
        maxlength: 200,
        onchange,
      }),
      index === 0 && h("span", { class: "tag" }, "the players"),
      sides.get().length > 2 &&
        button("Remove side", () => cell.set(undefined), { class: "quiet" }),
    ),
    side.members.map((_, at) => memberRow(cell.at("members", at), fields)),
    h(
      "div",
      { class: "row" },
      button("Add fighters", () => openPicker(`Add to ${title}`, ({ id }) => add(id)), {
        class: "accent",
        "data-key": "add",
      }),
      h("span", { class: "muted" }, "or drop sheets here"),
    ),
    fold(side[ID], ["Plan, goal and surprise ", orders(side)], () =>
      record(cell, SIDE, ["plan", "goal", "surprised", "approach", "fright", "fallen"]),
    ),
  );
}
