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
function choices(row, index, onChoose, pointing) {
  const chips = row.options.map((option) => chip(row, index, option, onChoose));
  const worth = ({ label, success }) =>
    [row.chosen, row.best].includes(label) ? 2 : (success ?? 0);
  const likeliest = row.options
    .toSorted((one, other) => worth(other) - worth(one))
    .slice(0, FOLDED);
  const fold = () => {
    const isOpen = unfolded.has(row.topic);
    for (const [at, each] of chips.entries())
      each.hidden = !isOpen && !likeliest.includes(row.options[at]);
    toggle.textContent = isOpen ? "Fewer" : `${chips.length - FOLDED} more`;
    toggle.ariaExpanded = isOpen;
  };
  const flip = () => {
    if (!unfolded.delete(row.topic)) unfolded.add(row.topic);
    fold();
  };
  const toggle = button("", flip, { class: "chip quiet", "data-key": `more ${index}` });
  const isLong = chips.length > FOLDED + 1;
  if (isLong) fold();
  const hint = h("p", { class: "muted" }, pointing);
  return h(
    "fieldset",
    {},
    h("legend", {}, row.topic),
    chips.length ? h("div", { class: "row" }, chips, isLong && toggle) : hint,
  );
}

function sum(roll) {
  if (roll.level === undefined) {
    const what = h("p", { class: "what" }, roll.purpose);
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
        h("p", { class: "muted" }, criticals),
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
  total?.addEventListener("input", () => {
    submit.textContent = total.value ? `Use ${total.value}` : label;
  });
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(total?.value ? +total.value : null);
  };
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return h(
    "form",
    { onsubmit, onkeydown },
    h("div", { class: "choices" }, content),
    h("div", { class: "commit" }, footer, h("div", { class: "row" }, total, submit)),
  );
}

/** `onNudge` is for the GM alone. */
export function questionForm(form, { heading, context, onChoose, onSubmit, onNudge, extra }) {
  const { roll, rows } = form;
  const pointing =
    "area" in form
      ? "Choose a hex on the map, or focus the token and use the arrow keys."
      : "Drag the token on the map, or focus it and use the arrow keys.";
  const advice = form.fighter ? "what the fighter's tactic would do" : "what a simulation does";
  const total =
    roll?.typed &&
    h("input", {
      type: "number",
      inputmode: "numeric",
      min: roll.least,
      max: roll.most,
      placeholder: `Dice: ${roll.least}–${roll.most}`,
      "aria-label": "What the dice showed",
      "data-key": "total",
    });
  return frame(
    [
      h("h2", {}, heading),
      h(
        "div",
        { class: "muted" },
        context.map((line) => h("p", {}, line)),
      ),
      rows.map((row, index) => choices(row, index, onChoose, pointing)),
      rows.length > 0 && h("p", { class: "muted" }, `★ is ${advice}.`),
      extra,
    ],
    roll && [sum(roll), onNudge && roll.level !== undefined && nudges(onNudge)],
    roll ? "Roll" : "Do it",
    onSubmit,
    total || undefined,
  );
}
