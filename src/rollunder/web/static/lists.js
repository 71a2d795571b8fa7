// Fields that hold many things: words, numbers by name, and records.

import { button, h } from "./dom.js";
import { boxed, chip, entry, fold, menu, number, record, unfold, worded } from "./form.js";

const itemsOf = (cell) =>
  Object.entries(cell.get() ?? {}).map(([key, value]) => {
    const at = cell.at(Array.isArray(cell.get()) ? +key : key);
    return { key, value, cell: at };
  });

/** In a sheet's outline a list is a table, in which the key of a new entry starts with a plus. */
function append(cell, value, isKeyed) {
  const key = isKeyed ? `+${Math.random().toString(36).slice(2, 8)}` : (cell.get()?.length ?? 0);
  if (isKeyed) cell.at(key).set(value);
  else cell.push(value);
  return cell.at(key);
}

/** With `choices` a word is picked from them. Otherwise it is typed, with some `hints`. */
export const words = (label, prompt, { choices, hints, isKeyed } = {}) => ({
  label,
  draw({ sparse: cell }) {
    const add = (word) =>
      Object.values(cell.get() ?? {}).includes(word) || append(cell, word, isKeyed);
    const chips = itemsOf(cell).map((each) => chip(each.value, () => each.cell.set(undefined)));
    const adder = choices ? menu(prompt, choices, add) : entry(prompt, hints, add);
    return boxed(label, h("div", { class: "row" }, chips, adder));
  },
});

/** Numbers by name. `make` gives the field of a name, where that is not a plain number. */
export const byName = (label, prompt, { choices, hints, first = 1, make } = {}) => ({
  label,
  draw({ sparse: cell }) {
    const add = (name) => cell.at(name).set(cell.at(name).get() ?? first);
    const fieldOf = make ?? ((name) => number(worded(name)));
    const boxes = itemsOf(cell).map((each) => fieldOf(each.key).draw(each.cell));
    return boxed(
      label,
      boxes.length > 0 && h("div", { class: "record" }, boxes),
      choices ? menu(prompt, choices, add) : entry(prompt, hints, add),
    );
  },
});

const BRIEF = 60;

function brief(value, fields) {
  const said = Object.entries(value)
    .filter(([key, figure]) => key in fields && typeof figure !== "object")
    .filter(([key]) => !["name", "use", "label", "usage"].includes(key))
    .map(([key, figure]) => `${fields[key].label} ${figure === true ? "" : figure}`.trim())
    .join(", ");
  return said.length > BRIEF ? `${said.slice(0, BRIEF)}…` : said;
}

/**
 * A list of records, each folded. `offers` are the ways to add one: a `prompt`, with `choices` or
 * `hints` if something is named, and `make`, which gives the new record. With `isNamed`, the key
 * of each is its name.
 */
export const records = (label, { fields, common, offers, title, isKeyed, isNamed, says }) => ({
  label,
  fields,
  draw({ sparse: cell }) {
    const row = ({ key, value, cell: own }) => {
      const name = isNamed ? key : (title?.(value, key) ?? value.name ?? value.use ?? label);
      const about = h("span", { class: "muted" }, ` ${says?.(value) ?? brief(value, fields)}`);
      return h(
        "div",
        { class: "item", role: "group", "aria-label": name, "data-key": `${key} ${own.path}` },
        fold(own.path, [h("b", {}, name), about], () => record(own, fields, common)),
        button("✕", () => own.set(undefined), { class: "quiet", "aria-label": `Remove ${name}` }),
      );
    };
    const offer = ({ prompt, choices, hints, make, opens = !choices }) => {
      const add = (word) => {
        if (isNamed) cell.at(word).set(cell.at(word).get() ?? make(word));
        const added = isNamed ? cell.at(word) : append(cell, make(word), isKeyed);
        if (opens) unfold(added.path);
      };
      if (choices) return menu(prompt, choices, add);
      return hints ? entry(prompt, hints, add) : button(prompt, () => add());
    };
    return boxed(label, itemsOf(cell).map(row), h("div", { class: "row" }, offers.map(offer)));
  },
});
