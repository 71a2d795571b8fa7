// Several encounters in a row. The list is in the page's address, and is remembered.

import { call, latest, Refusal } from "./api.js";
import { Edits } from "./cell.js";
import { button, byId, dataTable, h, patch, scrolling } from "./dom.js";
import { menu, number } from "./form.js";
import { library } from "./library.js";
import { limits } from "./odds.js";
import { inScreenWords } from "./wording.js";

const KEY = "series";
const query = new URLSearchParams(location.search || (localStorage.getItem(KEY) ?? ""));
const edits = new Edits({
  encounters: query.getAll("encounter"),
  rest: +(query.get("rest") ?? 10),
});
const list = edits.root.at("encounters");

const entryOf = (id) => library.encounters.find((each) => each.id === id);
const inWords = (message) => inScreenWords(message, {}, new Map());

function row(id, index) {
  const name = entryOf(id)?.name ?? id;
  const swap = (other) => list.set(list.get().with(index, list.get()[other]).with(other, id));
  const act = (sign, label, onclick, disabled) =>
    button(sign, onclick, { class: "quiet", "aria-label": `${label} ${name}`, disabled });
  return h(
    "li",
    {},
    h(
      "a",
      { class: "grow", href: `/prepare?encounter=${encodeURIComponent(id)}` },
      `${index + 1}. ${name}`,
    ),
    index === 0 && h("span", { class: "tag" }, "its first side is the party"),
    act("↑", "Earlier:", () => swap(index - 1), index === 0),
    act("↓", "Later:", () => swap(index + 1), index === list.get().length - 1),
    act("✕", "Remove", () => list.at(index).set(undefined)),
  );
}

function told(result) {
  const { headings, rows } = result.table;
  return [
    h("p", { class: "verdict" }, inWords(result.verdict)),
    scrolling("Each fight", dataTable(headings, rows)),
    limits({ ...result, warnings: result.warnings.map(inWords) }),
    h("p", { class: "muted" }, result.basis),
  ];
}

const workOut = latest(async () => {
  const asked = edits.value;
  const say = (...content) => asked === edits.value && patch(byId("outcome"), content);
  if (!asked.encounters.length)
    return say(h("p", { class: "muted" }, "Add encounters to see how far the party gets."));
  try {
    say(told(await call("POST", "series", asked)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(h("p", { class: "problem" }, inWords(error.message)));
  }
});

function update() {
  const { encounters, rest = 10 } = edits.value;
  const kept = new URLSearchParams([...encounters.map((id) => ["encounter", id]), ["rest", rest]]);
  history.replaceState(null, "", `?${kept}`);
  localStorage.setItem(KEY, kept);
  const offered = library.encounters.map(({ id, name, kept }) => [
    id,
    kept ? `${name} (yours)` : name,
  ]);
  patch(byId("stages"), encounters.map(row));
  patch(
    byId("series-form"),
    h(
      "div",
      { class: "field flag" },
      menu("Add an encounter", offered, (id) => list.push(id)),
    ),
    number("Minutes of rest between fights", "10", { usual: 10, min: 0, step: 1 }).draw(
      edits.root.at("rest"),
    ),
  );
  patch(
    byId("outcome"),
    h(
      "p",
      { class: "row muted" },
      h("progress", { "aria-label": "Playing" }),
      "Playing the fights…",
    ),
  );
  workOut();
}

edits.addEventListener("change", update);
addEventListener("library", update);
update();
