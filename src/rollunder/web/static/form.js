// Controls for the keys of a file. A field is { label, draw(cell) }, and a record is some fields.

import { button, capital, checkbox, h, select } from "./dom.js";

/** Ask the page to draw itself again, though no data has changed. */
export const redraw = () => dispatchEvent(new Event("redraw"));
/** Enable the buttons that wait for their page's script. */
export function ready() {
  for (const each of document.querySelectorAll("[data-waits]")) each.disabled = false;
}
/** Names are alike in any case, and with spaces, hyphens or underscores. */
export const keyOf = (name) =>
  String(name)
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "-");
export const worded = (name) => capital(String(name).replace(/[_-]/g, " "));

const given = (value) => (typeof value === "function" ? value() : value);
const pairsOf = (choices) => given(choices).map((e) => (Array.isArray(e) ? e : [e, worded(e)]));
const shown = (value) => (value === false ? "no" : (value ?? ""));

function labelled(cell, label, control) {
  const isChanged =
    cell.was !== undefined && typeof cell.was !== "object" && cell.was !== cell.get();
  const was = isChanged && h("small", { class: "was" }, `was ${shown(cell.was)}`);
  return h("div", { class: "field", "data-key": label }, h("label", {}, label, control), was);
}

export const boxed = (label, ...content) =>
  h("fieldset", { class: "whole", "data-key": label }, h("legend", {}, label), content);

/** Return a list of hints, once it is on the page. */
function hintsFor(name, hints) {
  if (!hints) return undefined;
  const id = `hints-${keyOf(name)}`;
  const list = document.getElementById(id) ?? document.body.appendChild(h("datalist", { id }));
  const words = given(hints);
  if (list.words !== words.join())
    list.replaceChildren(...words.map((value) => h("option", { value })));
  list.words = words.join();
  return id;
}

export const text = (label, placeholder, hints) => ({
  label,
  draw(cell) {
    const onchange = ({ target }) => cell.set(target.value.trim() || undefined);
    const more = { placeholder, list: hintsFor(label, hints), maxlength: 200, onchange };
    return labelled(cell, label, h("input", { value: shown(cell.get()), ...more }));
  },
});

const numberBox = (value, onNumber, more) =>
  h("input", {
    type: "number",
    step: "any",
    value,
    onchange: ({ target }) => onNumber(target.value === "" ? undefined : +target.value),
    ...more,
  });

/** `usual` is the figure that holds while it is not given. */
export const number = (label, placeholder, { usual, ...more } = {}) => ({
  label,
  draw(cell) {
    const value = cell.get() === false ? 0 : (cell.get() ?? usual);
    return labelled(cell, label, numberBox(value, cell.set, { placeholder, ...more }));
  },
});

export const flag = (label, usual = false) => ({
  label,
  draw(cell) {
    const onchange = ({ target }) => cell.set(target.checked === usual ? undefined : !usual);
    const box = checkbox(label, { checked: cell.get() ?? usual, onchange });
    return h("div", { class: "field flag", "data-key": label }, box);
  },
});

/** `usual` words the choice of saying nothing. */
export const choice = (label, choices, usual = "Usual") => ({
  label,
  draw(cell) {
    const pairs = [...(usual ? [[undefined, usual]] : []), ...pairsOf(choices)];
    const onchange = ({ target }) => {
      const pair = pairs[target.selectedIndex];
      if (pair) cell.set(pair[0]);
    };
    const options = pairs.map(([value, words]) => [value ?? "", words]);
    return labelled(cell, label, select(options, cell.get() ?? "", { onchange }));
  },
});

export const yesOrNo = (label) =>
  choice(label, [
    [true, "Yes"],
    [false, "No"],
  ]);

/** A field whose cell is seen through two functions. */
export const converted = ({ label, draw }, toShown, toKept) => ({
  label,
  draw(cell) {
    const seen = Object.assign(Object.create(cell), { was: undefined });
    seen.get = () => toShown(cell.get());
    seen.set = (value) => cell.set(toKept(value, cell.get()));
    return draw(seen);
  },
});

export const point = (label) => ({
  label,
  draw(cell) {
    const box = (name, axis) => {
      const set = (value) =>
        cell.set(value === undefined ? undefined : (cell.get() ?? [0, 0]).with(axis, value));
      const about = { "aria-label": `${label}: ${name}`, placeholder: name };
      return numberBox(cell.get()?.[axis], set, about);
    };
    const pair = h("div", { class: "pair" }, ["x", "y"].map(box));
    return h("fieldset", { class: "field", "data-key": label }, h("legend", {}, label), pair);
  },
});

/** A list that acts on a choice. While the arrow keys only pass over choices, it waits for Enter. */
export function menu(label, choices, onChoose) {
  const pairs = pairsOf(choices);
  const choose = (list) => {
    const pair = pairs[list.selectedIndex - 1];
    list.selectedIndex = 0;
    if (pair) onChoose(pair[0]);
  };
  const onkeydown = ({ target, key, altKey }) => {
    target.isPassing =
      !altKey && (key.length === 1 ? key !== " " : /^(Arrow|Page|Home|End)/.test(key));
    if (key === "Enter") choose(target);
  };
  return select([["", label], ...pairs], "", {
    class: "adder",
    style: { width: `${label.length + 6}ch` },
    "aria-label": label,
    onkeydown,
    onkeyup: ({ target }) => Object.assign(target, { isPassing: false }),
    onchange: ({ target }) => target.isPassing || choose(target),
  });
}

/** A box for a new word, and its button. */
export function entry(label, hints, onAdd) {
  const add = (box) => {
    const word = box.value.trim();
    box.value = "";
    if (word) onAdd(word);
  };
  const onkeydown = ({ target, key }) => key === "Enter" && add(target);
  const about = { "aria-label": label, placeholder: label, list: hintsFor(label, hints) };
  return h(
    "span",
    { class: "row entry" },
    h("input", { ...about, maxlength: 200, onkeydown }),
    button("Add", ({ target }) => add(target.previousSibling), { "aria-label": `${label}: add` }),
  );
}

export const chip = (words, onRemove, label = `Remove ${words}`) =>
  button(`${words} ✕`, onRemove, { class: "tag removable", "aria-label": label });

const opened = new Set();

/** A fold whose content is only built while it is open. */
export function fold(key, summary, content) {
  const ontoggle = ({ target }) => {
    if (!target.isConnected || target.open === opened.has(key)) return;
    opened[target.open ? "add" : "delete"](key);
    redraw();
  };
  return h(
    "details",
    { "data-key": key, open: opened.has(key), ontoggle },
    h("summary", {}, summary),
    opened.has(key) && h("div", { class: "stack" }, content()),
  );
}
export const unfold = (key) => opened.add(key);

const revealed = new Set();

/** Draw the `common` fields and those that are given. The rest wait in a list. */
export function record(cell, fields, common = Object.keys(fields), more = "More…") {
  const written = Object.keys(cell.get() ?? {});
  const cellOf = (name) => cell.at(written.find((each) => keyOf(each) === keyOf(name)) ?? name);
  const isShown = (name) => {
    if (cellOf(name).get() !== undefined) revealed.add(cellOf(name).path);
    return common.includes(name) || revealed.has(cellOf(name).path);
  };
  const names = Object.keys(fields);
  const rest = names.filter((name) => !isShown(name)).map((name) => [name, fields[name].label]);
  const reveal = (name) => {
    const box = document.activeElement.closest(".record");
    revealed.add(cellOf(name).path);
    redraw();
    const added = [...(box?.children ?? [])].find(
      (each) => each.dataset.key === fields[name].label,
    );
    added?.querySelector("input, select, button")?.focus();
  };
  return h(
    "div",
    { class: "record" },
    names.filter(isShown).map((name) => fields[name].draw(cellOf(name))),
    rest.length > 0 &&
      h("div", { class: "field flag", "data-key": "more" }, menu(more, rest, reveal)),
  );
}

export const group = (label, fields, common, more) => ({
  label,
  fields,
  draw: (cell) => boxed(label, record(cell.sparse, fields, common, more)),
});
