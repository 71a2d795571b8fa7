// Setting up a battle.

import { call, reporting } from "./api.js";
import { button, byId, checkbox, field, h, patch, sideClass } from "./dom.js";
import { addOwnFile, grouped } from "./own-files.js";

const DRAFT = "rollunder battle";
const fresh = (army) => ({ army, heroes: [] });
const battle = JSON.parse(sessionStorage.getItem(DRAFT)) ?? {
  sides: [fresh("egypt"), fresh("rome")],
};
battle.sides[0].army = new URLSearchParams(location.search).get("army") ?? battle.sides[0].army;
const shelves = { armies: [], tables: [] };

function set(owner, name, value) {
  owner[name] = value;
  sessionStorage.setItem(DRAFT, JSON.stringify(battle));
  draw();
}

const text = (label, owner, name, more = {}) =>
  field(
    label,
    h("input", {
      value: owner[name],
      maxlength: 100,
      onchange: ({ target }) => set(owner, name, target.value),
      ...more,
    }),
  );

const number = (label, owner, name, placeholder) =>
  text(label, owner, name, {
    type: "number",
    min: 0,
    max: 100,
    placeholder,
    onchange: ({ target }) => set(owner, name, target.value ? Number(target.value) : undefined),
  });

const tick = (label, owner, name) =>
  checkbox(label, {
    checked: !!owner[name],
    onchange: ({ target }) => set(owner, name, target.checked),
  });

function shelf(label, kind, owner, name, first = []) {
  const rows = [...first, ...shelves[kind]];
  if (!rows.some(([value]) => value === owner[name])) owner[name] = rows[0][0];
  const onchange = ({ target }) => set(owner, name, target.value);
  const add = () => addOwnFile(kind, (id) => load().then(() => set(owner, name, id)));
  return h(
    "div",
    { class: "with-button" },
    field(label, h("select", { onchange }, grouped(rows, owner[name]))),
    button("Add a file", add, { "aria-label": `Add a file: ${label}` }),
  );
}

const hero = (side) => (each, index) =>
  h(
    "div",
    { class: "hero-row", "data-key": `hero ${index} of ${side.heroes.length}` },
    text("Hero", each, "name", { required: true }),
    number("Best skill", each, "skill"),
    tick("Commands", each, "commander"),
    button("Remove", () => set(side, "heroes", side.heroes.toSpliced(index, 1)), {
      class: "quiet",
    }),
  );

const army = (side, index) =>
  h(
    "fieldset",
    { class: `panel stack army ${sideClass(index)}` },
    h("legend", { class: "unseen" }, index ? "Second army" : "First army"),
    shelf(index ? "Second army" : "First army", "armies", side, "army"),
    h(
      "div",
      { class: "fields" },
      text("Commander", side, "commander"),
      text("Resize to a budget", side, "budget", { placeholder: "As it is, or $10M" }),
    ),
    h(
      "div",
      { class: "fields" },
      number("Strategy skill", side, "strategy", "Its own, or 12"),
      number("Leadership", side, "leadership", "Its own, or 12"),
    ),
    side.heroes.map(hero(side)),
    h(
      "div",
      {},
      button("Add a hero", () => set(side, "heroes", [...side.heroes, { name: "" }])),
    ),
  );

function draw() {
  patch(
    byId("setup"),
    h("div", { class: "two apart" }, battle.sides.map(army)),
    h(
      "div",
      { class: "panel fields wide ground" },
      number("The second army's defense bonus", battle, "defense_bonus", "0"),
      shelf("Tables", "tables", battle, "tables", [["", "The bundled ones", ""]]),
      tick("The first army besieges the second", battle, "siege"),
    ),
    h("div", {}, h("button", { class: "primary" }, "Start the battle")),
  );
}

async function load() {
  for (const kind of Object.keys(shelves)) shelves[kind] = await call("GET", `own/${kind}`);
}

const start = reporting(async () => {
  location.href = `/battles/${(await call("POST", "battles", battle)).id}`;
});
byId("setup").onsubmit = (event) => {
  event.preventDefault();
  start();
};
reporting(() => load().then(draw))();
