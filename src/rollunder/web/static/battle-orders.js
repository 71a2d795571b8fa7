// The form on which one side gives its orders.

import { reporting } from "./api.js";
import { button, field, h, select, sideClass, signed } from "./dom.js";

const option = ({ id, label, level, effects }, chosen) =>
  h(
    "label",
    { class: "strategy" },
    h("input", { type: "radio", name: "strategy", value: id, required: true, checked: chosen }),
    h("span", {}, h("b", {}, label), h("small", {}, effects)),
    level !== undefined && h("b", { class: "level" }, level),
  );

/** `close` puts the form away, on a screen that the two sides share. */
export function ordersForm(table, index, close) {
  const { round, most_risk: most, sides } = table.view;
  const { name, options, plan, pick } = sides[index];
  const heroes = sides[index].heroes.filter((hero) => !hero.out);
  const risks = Array.from({ length: 2 * most + 1 }, (_, n) => [n - most, signed(n - most)]);
  const byPlan = { id: "", label: "Follow the plan", effects: plan };

  const send = reporting(async (form) => {
    const given = new FormData(form);
    const taken = given.getAll("risk").map((risk, n) => [heroes[n].name, Number(risk)]);
    const strategy = given.get("strategy") || null;
    await table.change("orders", {
      round,
      side: index,
      strategy,
      risks: Object.fromEntries(taken),
    });
    close?.();
  });
  const onsubmit = (event) => {
    event.preventDefault();
    send(event.target);
  };
  const risk = (hero) =>
    field(`Risk for ${hero.name}`, select(risks, pick?.risks[hero.name] ?? 0, { name: "risk" }));

  return h(
    "form",
    { class: `stack ${sideClass(index)}`, "data-key": `orders ${round} ${index}`, onsubmit },
    h(
      "fieldset",
      { class: "strategies" },
      h("legend", {}, `${name}'s strategy, and what it would roll against`),
      [...options, byPlan].map((each) => option(each, !!pick && (pick.strategy ?? "") === each.id)),
    ),
    heroes.length > 0 && h("div", { class: "fields" }, heroes.map(risk)),
    h(
      "div",
      { class: "row send" },
      h("button", { class: "primary" }, pick ? "Change the orders" : "Seal the orders"),
      close && button("Cancel", close),
    ),
  );
}
