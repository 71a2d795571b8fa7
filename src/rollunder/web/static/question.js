// The form for whatever the engine asks: rows of choices, then the roll that they lead to.

import { bar, button, h, percent, signed } from "./dom.js";

const FOLDED = 4;
const unfolded = new Set();

function chip(row, index, option, onChoose) {
  // A rule's own question shows odds only if the answer changes them.
  const isMoot = row.topic.endsWith("?") && row.options.every((o) => o.level === option.level);
  const chance = option.level !== null && percent(option.works ?? option.success);
  const unsure = option.resisted && option.works === null ? ", resisted" : "";
  const odds = !isMoot && chance && `${option.level} · ${chance}${unsure}`;
  return h(
    "label",
    { class: "chip" },
    h("input", {
      type: "radio",
      name: `row-${index}`,
      checked: option.label === row.chosen,
      "data-key": `${index} ${option.label}`,
      onchange: () => onChoose(row.topic, option.label, index),
    }),
    option.label === row.best &&
      h("span", { class: "best", role: "img", "aria-label": "Best:" }, "★"),
    option.label,
    odds && h("small", {}, odds),
  );
}

/** A long row shows its likeliest options until it is unfolded, so that every row is in sight. */
function choices(row, index, { onChoose, onFold }, pointing) {
  // A caster's spells have like odds, and would crowd out all else.
  const isSpell = ({ label }) => row.topic === "maneuver" && label.startsWith("Cast ");
  const [surest] = row.options.filter(isSpell).toSorted((a, b) => b.success - a.success);
  const worth = (option) => {
    if ([row.chosen, row.best].includes(option.label)) return 2;
    if (isSpell(option) && option !== surest) return -1;
    return option.success ?? (option.label === "Move" ? Number.MIN_VALUE : 0);
  };
  const likeliest = row.options
    .toSorted((one, other) => worth(other) - worth(one))
    .slice(0, FOLDED);
  const [isLong, isOpen] = [row.options.length > FOLDED + 1, unfolded.has(row.topic)];
  const chips = row.options
    .filter((option) => !isLong || isOpen || likeliest.includes(option))
    .map((option) => chip(row, index, option, onChoose));
  const flip = () => {
    if (!unfolded.delete(row.topic)) unfolded.add(row.topic);
    onFold();
  };
  const toggle = button(isOpen ? "Fewer" : `${row.options.length - FOLDED} more`, flip, {
    class: "chip quiet",
    "aria-expanded": String(isOpen),
    "data-key": `more ${row.topic}`,
  });
  const hint = h("p", { class: "muted" }, pointing);
  return h(
    "fieldset",
    { "data-key": `row ${row.topic}` },
    h("legend", {}, row.topic),
    chips.length ? h("div", { class: "row" }, chips, isLong && toggle) : hint,
  );
}

function sum(roll) {
  if (roll.level === undefined) {
    const what = h("p", { class: "what" }, [roll.purpose, roll.about].filter(Boolean).join(": "));
    const adds =
      roll.adds !== 0 &&
      roll.typed &&
      `Type what the dice show. The ${signed(roll.adds)} is added for you.`;
    const about = h("div", {}, what, h("p", { class: "muted" }, adds));
    return h("div", { class: "sum" }, h("span", { class: "level" }, roll.dice), about);
  }
  const terms = roll.modifiers.map(({ label, value }) => `${label} ${signed(value)}`);
  const criticals = `critical ${percent(roll.critical_success, 1)}, critical failure ${percent(roll.critical_failure, 1)}`;
  return [
    h(
      "div",
      { class: "sum" },
      h("span", { class: "level", title: "Roll this or less on 3d6" }, roll.level),
      h(
        "div",
        { class: "grow" },
        h("p", { class: "what" }, `${roll.purpose}: ${percent(roll.success, 1)}`),
        h("p", { class: "muted criticals" }, criticals),
        roll.resisted && h("p", { class: "muted" }, resistance(roll.works)),
        h(
          "p",
          { class: "row" },
          [`${roll.skill} ${roll.base}`, ...terms].map((term) => h("span", { class: "tag" }, term)),
        ),
      ),
    ),
    bar([roll.success]),
  ];
}

function resistance(works) {
  return works === null ? "The subject may resist." : `After resistance: ${percent(works, 1)}`;
}

function nudges(onNudge) {
  const nudge = (text, value, label) =>
    button(text, () => onNudge(value, label), { "data-key": text });
  return h(
    "div",
    { class: "row nudges" },
    h("span", { class: "muted" }, "GM:"),
    nudge("−1", -1, "the GM"),
    nudge("+1", 1, "the GM"),
    nudge("Well described +1", 1, "description"),
  );
}

/** Frame some content above one main button. A double click or a held key submits only once. */
export function frame(content, footer, label, onSubmit, total) {
  const onclick = (event) => event.detail > 1 && event.preventDefault();
  const submit = h("button", { class: "primary grow", "data-key": "submit", onclick }, label);
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = event.target.elements.total?.value;
    onSubmit(typed ? +typed : null);
  };
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return h(
    "form",
    { onsubmit, onkeydown, "data-key": "form" },
    h("div", { class: "choices", "data-key": "choices" }, content),
    h(
      "div",
      { class: "commit", "data-key": "commit" },
      footer,
      h("div", { class: "row", "data-key": "go" }, total, submit),
    ),
  );
}

const NOT_TAKEN = ["No", "Stay"];
const said = ({ topic, chosen }) => (chosen === "Yes" ? topic.slice(0, -1) : `${topic} ${chosen}`);

/** A turn's small offers, which are seldom taken up, stay folded behind its main choices. */
const isExtra = (row, rows) =>
  row.topic.endsWith("?") &&
  row.options.some(({ label }) => NOT_TAKEN.includes(label)) &&
  rows.some(({ topic }) => topic === "maneuver");

function extras(rows, draw) {
  const taken = rows.filter(({ chosen }) => !NOT_TAKEN.includes(chosen)).map(said);
  const summary = ["More options", taken.join(", ")].filter(Boolean).join(": ");
  return (
    rows.length > 0 &&
    h("details", { "data-key": "extras" }, h("summary", {}, summary), rows.map(draw))
  );
}

/** Say what the main button will do, which a phone may have no room to show in its rows. */
function chosen(rows, caught) {
  const word = (row) => {
    if (typeof row.chosen !== "string" || row.topic === "style" || row.chosen === "torso")
      return "";
    if (row.topic.endsWith("?")) return said(row);
    return row.topic === "shots" ? `${row.chosen} shots` : row.chosen;
  };
  const main = rows.find(({ topic }) => topic === "maneuver") ?? rows.find(word);
  const rest = rows.filter((row) => row !== main).map(word);
  return [
    main &&
      h(
        "p",
        { class: "chosen" },
        h("b", {}, word(main)),
        ["", ...rest.filter(Boolean)].join(" · "),
      ),
    caught?.length > 0 && h("p", { class: "problem" }, `Catches ${caught.join(", ")}.`),
  ];
}

/** `intent` holds the typed dice. `onNudge` is for the GM alone. */
export function questionForm(form, intent, handlers) {
  const { heading, context, onSubmit, onDice, onNudge, extra } = handlers;
  const { roll, rows } = form;
  const pointing = "Choose a place on the map, or focus the token and use the arrow keys.";
  const draw = (row) => choices(row, rows.indexOf(row), handlers, pointing);
  const folded = rows.filter((row) => isExtra(row, rows));
  const main = rows.filter((row) => !folded.includes(row));
  const advice = form.fighter ? "what the fighter's tactic would do" : "what a simulation does";
  const total =
    roll?.typed &&
    h("input", {
      type: "number",
      name: "total",
      inputmode: "numeric",
      min: roll.least,
      max: roll.most,
      value: intent.dice,
      oninput: ({ target }) => onDice(target.value),
      placeholder: `Dice: ${roll.least}–${roll.most}`,
      "aria-label": "What the dice showed",
      "data-key": `total ${intent.question}`,
    });
  return frame(
    [
      h("h2", {}, heading),
      h(
        "div",
        { class: "muted context" },
        context.map((line) => h("p", {}, line)),
      ),
      main.map(draw),
      extras(folded, draw),
      rows.length > 0 && h("p", { class: "muted" }, `★ is ${advice}.`),
      extra,
    ],
    [
      chosen(main, form.caught),
      roll && sum(roll),
      onNudge && roll?.level !== undefined && nudges(onNudge),
    ],
    !roll ? "Do it" : total && intent.dice ? `Use ${intent.dice}` : "Roll",
    onSubmit,
    total,
  );
}
