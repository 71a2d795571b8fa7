// The sides of an encounter being prepared. They are edited in place, as the file has them.

import { reporting } from "./api.js";
import { button, capital, checkbox, field, h, select, sideClass, signed, toast } from "./dom.js";
import { addSheets, library, openPicker } from "./picker.js";

const FALLEN = [
  ["", "As its nature is"],
  ["kill", "It kills the fallen"],
  ["spare", "It spares the fallen"],
];

const entryOf = (member) => library.fighters.find((each) => each.id === member.use);
export const nameOf = (member) => member.name ?? entryOf(member)?.name ?? member.use;

/** Return a handler that copies a control into a key of a table. An empty one drops the key. */
export const setter =
  (table, name, changed) =>
  ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.value;
    if (value === "" || value === false) delete table[name];
    else table[name] = target.type === "number" || "numeric" in target.dataset ? +value : value;
    changed();
  };

/** A fighter is added as its sheet has it, so it joins only a row that says nothing more. */
function add(side, fighter) {
  const isPlain = (member) => Object.keys(member).every((key) => ["use", "count"].includes(key));
  const same = side.members.find((member) => member.use === fighter.id && isPlain(member));
  if (same) same.count = (same.count ?? 1) + 1;
  else side.members.push({ use: fighter.id });
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function worded({ name, level, seconds, damage }) {
  if (damage) return `${name}: ${damage}, ${count(level, "more time")}`;
  return `${name} ${signed(level)}${seconds ? ` for ${seconds} s` : ""}`;
}

/** What a member starts with that has no control of its own. A click takes one away. */
function conditions(member, changed) {
  const chip = (text, remove) =>
    button(
      `${text} ✕`,
      () => {
        remove();
        changed();
      },
      { class: "tag", "aria-label": `${nameOf(member)}: no longer ${text}` },
    );
  const keyed = {
    blinded: member.blinded && "blinded",
    infected: member.infected && "infected",
    posture: member.posture !== "standing" && member.posture,
    wear: member.wear?.length && `wearing ${member.wear.map((x) => x.use ?? x.name).join(", ")}`,
    arrives: member.arrives && `arriving in second ${member.arrives}`,
    mount: member.mount && `riding ${nameOf(member.mount)}`,
    at: member.at && `at ${member.at.join(", ")}`,
  };
  return h(
    "div",
    { class: "row conditions" },
    Object.entries(keyed).map(([key, text]) => !!text && chip(text, () => delete member[key])),
    member.crippled?.map((part, at) =>
      chip(`${part} crippled`, () => member.crippled.splice(at, 1)),
    ),
    member.broken?.map((item, at) => chip(`${item} broken`, () => member.broken.splice(at, 1))),
    Object.entries({ shots: "shot", uses: "use" }).flatMap(([key, noun]) =>
      Object.entries(member[key] ?? {}).map(([name, left]) =>
        chip(`down to ${count(left, noun)} of ${name}`, () => delete member[key][name]),
      ),
    ),
    member.effects?.map((effect, at) => chip(worded(effect), () => member.effects.splice(at, 1))),
  );
}

/** A side's plan and goal, which are written in its file. A click takes one away. */
function orders(side, title, changed) {
  const { plan = "advance", goal = "defeat" } = side;
  const given = {
    plan: plan !== "advance" && `Plan: ${plan}`,
    goal: goal !== "defeat" && `Goal: ${goal.survive ? `survive for ${goal.survive} s` : goal}`,
  };
  const chips = Object.entries(given).map(([key, text]) => {
    const remove = () => {
      delete side[key];
      changed();
    };
    const label = `${title}: remove ${text}`;
    return text && button(`${text} ✕`, remove, { class: "tag", "aria-label": label });
  });
  return chips.some(Boolean) && h("div", { class: "row conditions" }, chips);
}

function memberRow(side, member, key, changed) {
  const name = nameOf(member);
  const control = (what) => ({ "data-key": key + what, onchange: setter(member, what, changed) });
  const named = (names) => [["", "Its own"], ...names.map((each) => [each, capital(each)])];
  const suits = [["", "Its own"], ...library.suits.map(({ id, name }) => [id, name])];
  const onchange = ({ target }) => {
    if (target.value) member.suit = { use: target.value };
    else delete member.suit;
    changed();
  };
  const drop = () => {
    side.members.splice(side.members.indexOf(member), 1);
    changed();
  };
  const number = (what, value, more) =>
    h("input", { type: "number", value, ...more, ...control(what) });
  return h(
    "div",
    { class: "member", role: "group", "aria-label": name },
    h(
      "div",
      { class: "grow" },
      h("strong", {}, name),
      h("p", { class: "muted" }, entryOf(member)?.description),
      conditions(member, changed),
    ),
    field("Count", number("count", member.count ?? 1, { min: 0 })),
    field("HP left", number("hp", member.hp, { placeholder: "all" })),
    member.fp !== undefined && field("FP left", number("fp", member.fp)),
    field("Tactic", select(named(library.tactics), member.tactic ?? "", control("tactic"))),
    field("Armor", select(suits, member.suit?.use ?? "", { ...control("suit"), onchange })),
    button("✕", drop, { class: "quiet", "aria-label": `Remove ${name}` }),
  );
}

function acceptDrops(panel, side, changed) {
  panel.ondragover = () => panel.classList.add("dropping");
  panel.ondragleave = () => panel.classList.remove("dropping");
  panel.ondrop = reporting(async ({ dataTransfer }) => {
    const { added, problem } = await addSheets([...dataTransfer.files]);
    for (const fighter of added) add(side, fighter);
    if (problem) toast(problem);
    changed();
  });
  return panel;
}

export function sidePanel(sides, index, changed) {
  const side = sides[index];
  side.members ??= [];
  const title = side.name ?? `Side ${index + 1}`;
  const choose = (fighter) => {
    add(side, fighter);
    changed();
  };
  const drop = () => {
    sides.splice(index, 1);
    changed();
  };
  const control = (what) => ({ "data-key": index + what, onchange: setter(side, what, changed) });
  const panel = h(
    "section",
    { class: `panel stack team ${sideClass(index)}`, "aria-label": title },
    h(
      "div",
      { class: "row" },
      h("input", { class: "name grow", value: title, "aria-label": "Side", ...control("name") }),
      index === 0 && h("span", { class: "tag" }, "the players"),
      checkbox("Surprised", { checked: !!side.surprised, ...control("surprised") }),
      h(
        "label",
        { class: "check fallen" },
        "If it wins",
        select(FALLEN, side.fallen ?? "", control("fallen")),
      ),
      sides.length > 2 && button("Remove side", drop, { class: "quiet" }),
    ),
    orders(side, title, changed),
    side.members.map((member, at) => memberRow(side, member, `${index}.${at}`, changed)),
    h(
      "div",
      { class: "row" },
      button("Add fighters", () => openPicker(`Add to ${title}`, choose), {
        class: "accent",
        "data-key": `${index}add`,
      }),
      h("span", { class: "muted" }, "or drop character sheets here"),
    ),
  );
  return acceptDrops(panel, side, changed);
}
