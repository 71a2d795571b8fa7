// The battle screen, for the GM or for one side's commander.

import { latest, Refusal, reporting } from "./api.js";
import { ordersForm } from "./battle-orders.js";
import { armyCard, contestant, roundCard } from "./battle-rounds.js";
import { bar, button, byId, field, h, patch, percent, show, sideClass } from "./dom.js";
import { Table } from "./table.js";

const table = new Table(null, byId("battle").dataset.path);
const isMine = (side) => [null, side].includes(table.view.you);

// Changes go one after another, so a modifier counts even if Roll is what takes the focus from it.
const change = (route, body) => reporting(() => table.inTurn(route, body))();

function openOrders(index) {
  const dialog = byId("orders");
  show(
    dialog,
    h("h2", {}, `Round ${table.view.round}: orders for ${table.view.sides[index].name}`),
    ordersForm(table, index, () => dialog.close()),
  );
  dialog.onclose = () => show(dialog);
  dialog.showModal();
}

const orderState = (side, index) =>
  h(
    "div",
    { class: `stack contestant ${sideClass(index)}` },
    h("h3", {}, side.name),
    h("p", {}, side.ready ? "Its orders are sealed." : "No orders yet."),
    table.view.you === null &&
      button(side.ready ? "Change the orders" : "Give orders", () => openOrders(index), {
        class: side.ready ? "" : "primary",
        "aria-label": `${side.ready ? "Change the" : "Give"} orders: ${side.name}`,
      }),
  );

const orders = ({ round, sides, you }) => [
  h("h2", {}, `Round ${round}: orders`),
  h("div", { class: "two" }, sides.map(orderState)),
  you !== null && ordersForm(table, you),
];

const modifierBox = (side, index) =>
  field(
    `GM's modifier for ${side.name}`,
    h("input", {
      type: "number",
      min: -100,
      max: 100,
      value: side.gm_modifier,
      onchange: ({ target }) =>
        target.reportValidity() &&
        change("modifier", { side: index, modifier: Number(target.value) }),
    }),
  );

function rollBox({ wanted, you, rolls, round }) {
  const what = `${wanted.who}'s roll for ${wanted.purpose} (${wanted.dice}d)`;
  if (!isMine(wanted.side)) return h("p", {}, `Waiting for ${what}.`);
  const roll = reporting((typed) =>
    change("roll", typed ? { total: Number(typed) } : { rest: you === null }),
  );
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = event.target.elements.total.value;
    await roll(typed);
    if (typed) byId("total")?.focus();
  };
  const [min, max] = [wanted.dice, 6 * wanted.dice];
  return h(
    "form",
    { class: "stack", onsubmit, "data-key": `roll ${round} ${rolls.length}` },
    h(
      "div",
      { class: "with-button dice" },
      field(what, h("input", { id: "total", type: "number", min, max, placeholder: "Your dice" })),
      h("button", { class: "primary" }, "Roll"),
    ),
    h(
      "p",
      { class: "muted" },
      `Type what the dice show, or leave it empty and the table rolls${you === null ? " all that are left" : ""}.`,
    ),
  );
}

function dice(view) {
  const { revealed, sides, rolls, you } = view;
  const lines = ({ ordered, strategy, risks }) =>
    [...(ordered === strategy ? [] : [`It was ordered: ${ordered}`]), ...risks].map((e) => `${e}.`);
  const rolled = rolls.map(({ who, purpose, total }) => `${who} rolled ${total} for ${purpose}.`);
  return [
    h("h2", {}, revealed ? `Round ${view.round}: the roll` : "The aftermath"),
    revealed &&
      h(
        "div",
        { class: "two" },
        revealed.map((each, index) => contestant({ ...each, lines: lines(each) }, index, sides)),
      ),
    revealed && you === null && h("div", { class: "two" }, sides.map(modifierBox)),
    rolled.length > 0 && h("p", {}, rolled.join(" ")),
    rollBox(view),
  ];
}

const after = ({ sides, wanted }) => [
  h("h2", {}, `${sides[1 - wanted.side].name} retreats`),
  isMine(wanted.side)
    ? [
        h("p", {}, `What does ${wanted.who} do? It takes a Leadership roll to be obeyed.`),
        h(
          "div",
          { class: "row" },
          button("Pursue", () => change("after", { after: "pursue" }), { class: "accent" }),
          button("Hold the field", () => change("after", { after: "hold" }), { class: "accent" }),
        ),
      ]
    : h("p", {}, `Waiting for ${wanted.who} to pursue or hold the field.`),
];

const over = ({ ending: [first, ...rest] }) => [
  h("h2", {}, first),
  rest.map((line) => h("p", {}, line)),
];

let oddsFor;
const drawOdds = latest(async () => {
  const { fighting, sides, log } = table.view;
  const about = JSON.stringify([fighting, log]);
  if (about === oddsFor) return;
  oddsFor = about;
  byId("odds").classList.add("stale");
  const odds = await (fighting ? table.get("odds") : Promise.resolve()).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  const chance = (share, index) =>
    h(
      "div",
      { class: sideClass(index) },
      h("p", { class: "chance" }, `${sides[index].name} wins`, h("b", {}, percent(share))),
      bar([share, ""]),
    );
  byId("odds").classList.remove("stale");
  patch(
    byId("odds"),
    odds &&
      h(
        "details",
        { class: "panel odds" },
        h("summary", {}, "The odds from here"),
        h("div", { class: "two" }, odds.wins.map(chance)),
        h("p", { class: "muted" }, odds.about),
      ),
  );
});

function draw() {
  const { view } = table;
  const { sides, you, log } = view;
  patch(
    byId("armies"),
    sides.map((side, index) => armyCard(side, index, you)),
  );
  patch(byId("hand"), { orders, dice, after, over }[view.phase](view));
  patch(
    byId("rounds"),
    log.toReversed().map((round) => roundCard(round, sides)),
    view.notes.map((line) => h("p", { class: "muted" }, line)),
  );
  byId("news").textContent = `${log.at(-1)?.verdict ?? ""} ${byId("hand").firstChild.textContent}`;
  byId("battle").dataset.version = view.version;
  if (you !== null) return;
  byId("undo").disabled = !view.undo;
  byId("undo").title = view.undo ? `Undo ${view.undo}` : "";
  byId("redo").disabled = !view.redo;
  if (view.phase !== "orders") byId("orders").close();
  byId("odds").hidden = !view.fighting;
  drawOdds();
}

function warn(message) {
  byId("offline").textContent = message;
  byId("offline").hidden = !message;
}

table.addEventListener("change", draw);
table.addEventListener("online", ({ detail }) => warn(detail ? "" : "Reconnecting…"));
table.addEventListener("moved", () => location.reload());
table.addEventListener("gone", ({ detail }) => warn(detail));

if (byId("undo")) {
  for (const route of ["undo", "redo"]) byId(route).onclick = () => change(route);
  byId("show-codes").onclick = () => byId("codes").showModal();
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input") && event.target.value;
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    change(event.shiftKey ? "redo" : "undo");
  });
}
