// The GM's form for setting a fighter's figures outright. It sends only what was changed in it.

import { reporting } from "./api.js";
import { button, capital, checkbox, field, h, pairs, select, signed } from "./dom.js";
import { library } from "./library.js";

const STATES = ["fighting", "fled", "unconscious", "mortally wounded", "dead"];
const MOST_SHOCK = 20;
const ROLLS = [
  ["any", "Any roll"],
  ["attack", "Attacks"],
  ["defense", "Defenses"],
];

const number = (name, value, more) =>
  h("input", { type: "number", name, value, required: true, ...more });
const gunsOf = ({ items }) => items.filter((item) => item.capacity);
const within = (value, most) => Math.max(0, Math.min(most, value));

function values(fieldset) {
  const read = (c) =>
    c.type === "checkbox" ? c.checked : c.type === "number" && c.value ? +c.value : c.value;
  const named = [...fieldset.querySelectorAll("[name]")];
  return Object.fromEntries(named.map((c) => [c.name, read(c)]));
}

/** Wrap some controls, with a way to get those of their values that are not yet sent. */
function section(...content) {
  const element = h("div", { class: "stack" }, content);
  const sent = values(element);
  const unsent = () =>
    Object.fromEntries(Object.entries(values(element)).filter(([k, v]) => v !== sent[k]));
  return { element, sent, unsent };
}

function conditionSection(fighter, view) {
  const { name, sheet, gm } = fighter;
  const guns = gunsOf(sheet);
  const held = sheet.items.find((item) => item.place === "in hand")?.name ?? "";
  const weapons = sheet.items.map((item) => [item.name, item.name]);
  const inHand = sheet.items
    .filter((item) => item.place === "in hand")
    .map((e) => [e.name, e.name]);
  const letGo = (label, name) =>
    inHand.length > 0 && field(label, select([["", "Nothing"], ...inHand], "", { name }));
  const runners = [
    ["person", "A person"],
    ...library.tactics.map((t) => [t, `${capital(t)} tactic`]),
  ];
  // Whoever takes a fighter over most likely wants its dice too.
  const onchange = ({ target }) => {
    target.form.elements.real_dice.checked = target.value === "person";
  };
  const isShown = view.shown.includes(name);
  const rulesHide = !gm.hidden && view.unseen.some((names) => names.includes(name));
  return section(
    h(
      "div",
      { class: "fields" },
      field(
        `HP (of ${sheet.max_hp})`,
        number("hp", sheet.hp, { max: Math.max(sheet.hp, sheet.max_hp) }),
      ),
      field(
        `FP (of ${sheet.max_fp})`,
        number("fp", sheet.fp, { max: Math.max(sheet.fp, sheet.max_fp) }),
      ),
      field("Shock", number("shock", sheet.shock, { min: 0 })),
      field("State", select(pairs(STATES), fighter.state, { name: "state" })),
      field("Posture", select(pairs(library.postures), fighter.posture, { name: "posture" })),
      weapons.length > 0 && field("In hand", select(weapons, held, { name: "holding" })),
      letGo("Put away", "stow"),
      letGo("Drop", "drop"),
      guns.map((gun, index) => [
        field(
          guns.length > 1 ? `Shots in ${gun.name}` : "Shots loaded",
          number(`gun${index}`, gun.loaded, { min: 0, max: gun.capacity }),
        ),
        field(
          guns.length > 1 ? `Spare for ${gun.name}` : "Spare shots",
          number(`spare${index}`, gun.spare, { min: 0, required: false, placeholder: "plenty" }),
        ),
      ]),
      field("Yards up", number("height", +fighter.height.toFixed(1), { min: 0, step: 0.1 })),
      field("Run by", select(runners, gm.run_by, { name: "run_by", onchange })),
    ),
    h(
      "div",
      { class: "fields wide" },
      checkbox("Stunned", { name: "stunned", checked: fighter.stunned }),
      checkbox("Blinded", { name: "blinded", checked: sheet.blinded }),
      checkbox("Hidden from its foes", { name: "hidden", checked: gm.hidden }),
      (isShown || rulesHide) &&
        checkbox("Seen, though the rules hide it", { name: "shown", checked: isShown }),
      checkbox("Ask for its dice", { name: "real_dice", checked: gm.real_dice }),
      sheet.crippled && checkbox("Mend crippled parts", { name: "mend" }),
    ),
    field("Note, for you alone", h("input", { name: "note", value: gm.note, maxlength: 200 })),
  );
}

/** A number that was changed moves by as much from wherever the fight has since taken it. */
function change(wanted, was, sheet) {
  const edit = { ...wanted };
  const moved = (key, now) => now + wanted[key] - was[key];
  for (const pool of ["hp", "fp"]) if (pool in wanted) edit[pool] = moved(pool, sheet[pool]);
  if ("shock" in wanted) edit.shock = within(moved("shock", sheet.shock), MOST_SHOCK);
  for (const [index, gun] of gunsOf(sheet).entries()) {
    const [key, spare] = [`gun${index}`, `spare${index}`];
    if (spare in wanted && wanted[spare] !== "")
      edit.spare = { ...edit.spare, [gun.name]: wanted[spare] };
    delete edit[spare];
    if (!(key in wanted)) continue;
    edit.loaded = { ...edit.loaded, [gun.name]: within(moved(key, gun.loaded), gun.capacity) };
    delete edit[key];
  }
  return edit;
}

/** Say what the fight has done to HP or FP since the card was opened, and what Apply will leave. */
function drift(was, now, edit) {
  const pools = ["hp", "fp"].filter((pool) => was[pool] !== now[pool]);
  const figures = (sheet) => pools.map((p) => `${sheet[p]} ${p.toUpperCase()}`).join(" and ");
  const leaves = figures({ ...now, ...edit });
  return leaves && `Now at ${figures(now)}. Your change counts from that, and leaves ${leaves}.`;
}

function modifierSection({ bonuses }) {
  const amount = { required: false, min: -100, max: 100, placeholder: "+1" };
  const clear = ({ label, value }) =>
    h("button", { class: "quiet", "data-clear": label }, `Remove ${label} ${signed(value)}`);
  return section(
    h("h3", {}, "Modifier"),
    h(
      "div",
      { class: "fields" },
      field("Amount", number("value", "", amount)),
      field("Reason", h("input", { name: "label", placeholder: "high ground", maxlength: 200 })),
      field("On", select(ROLLS, "any", { name: "on" })),
      field("For seconds", number("seconds", "", { required: false, min: 0 })),
    ),
    h(
      "div",
      { class: "row" },
      h("button", { "data-add": true }, "Add modifier"),
      checkbox("Until removed, not just the next roll", { name: "lasting" }),
      bonuses.map(clear),
    ),
  );
}

export function editor(table, name, dialog) {
  const current = () => table.view.fighters.find((each) => each.name === name);
  const fighter = current();
  const condition = conditionSection(fighter, table.view);
  const modifier = modifierSection(fighter.sheet);
  const of = (kind, more) => ({ kind, fighter: name, ...more });

  const apply = reporting(async ({ clear, add }) => {
    const bonus = values(modifier.element);
    const isBonus =
      (add !== undefined || Object.keys(modifier.unsent()).length) && bonus.value !== 0;
    const { run_by, real_dice, ...wanted } = condition.unsent();
    const edits = [
      clear !== undefined && of("modifier", { label: clear, value: 0 }),
      isBonus && of("modifier", { ...bonus, value: bonus.value || 1, seconds: +bonus.seconds }),
      Object.keys(wanted).length &&
        of("change", change(wanted, condition.sent, (current() ?? fighter).sheet)),
      (run_by ?? real_dice) !== undefined && {
        kind: "control",
        fighters: [name],
        run_by,
        real_dice,
      },
    ].filter(Boolean);
    if (edits.length) await table.edit({ kind: "several", edits });
    dialog.close();
  });
  const onsubmit = (event) => {
    event.preventDefault();
    apply(event.submitter?.dataset ?? {});
  };
  const remove = reporting(async () => {
    await table.edit(of("remove"));
    dialog.close();
  });

  const news = h("p", { class: "problem", role: "status", hidden: true });
  const watch = () => {
    const { sheet } = current() ?? fighter;
    news.textContent = drift(
      fighter.sheet,
      sheet,
      change(condition.unsent(), condition.sent, sheet),
    );
    news.hidden = !news.textContent;
  };
  table.addEventListener("change", watch);
  dialog.addEventListener("close", () => table.removeEventListener("change", watch), {
    once: true,
  });

  return h(
    "form",
    { class: "stack", onsubmit, oninput: watch },
    // Enter presses a form's first submit button, so Apply comes first.
    h(
      "div",
      { class: "row" },
      h("p", { class: "muted grow" }, "No shock or roll follows from what is set here."),
      h("button", { class: "primary" }, "Apply"),
    ),
    news,
    condition.element,
    modifier.element,
    h("div", {}, button("Remove from the fight", remove, { class: "quiet" })),
  );
}
