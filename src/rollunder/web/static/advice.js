// The GM's button that gives the chance of winning after each of a fighter's best choices.

import { reporting } from "./api.js";
import { button, h, percent, show } from "./dom.js";

const ROUGH = 15;

function row({ label, picks, chosen, win, win_interval: [low, high] }, onTake) {
  // After very few fights, the share won would only mislead.
  const points = Math.round(50 * (high - low));
  const range = `${percent(low)} to ${percent(high)}`;
  const figure = h("b", { title: range }, points > ROUGH ? range : `${percent(win)} ±${points}`);
  return button([h("span", {}, label, chosen && " (as chosen)"), figure], () => onTake(picks));
}

function reading({ side, runs, trust, choices }) {
  const [best] = choices;
  const isClear = best.win_interval[0] > choices.find((each) => each.chosen).win_interval[1];
  return [
    `How often ${side} win, over ${runs.toLocaleString()} ${runs === 1 ? "fight" : "fights"} each.`,
    !isClear && choices.length > 1 && "None is clearly better than what is chosen.",
    trust === "low" && "Trust is low: see the odds.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function advice(table, picks, onTake) {
  const box = h("div", { class: "advice", "aria-live": "polite", "data-fresh": true });
  const offer = button(
    "Advice",
    reporting(async () => {
      show(box, h("p", { class: "muted" }, "Playing each choice out…"));
      const result = await table.post("advice", { picks }).finally(() => show(box, offer));
      const rows = result.choices.map((each) => row(each, onTake));
      show(box, rows, h("p", { class: "muted" }, reading(result)));
      box.scrollIntoView({ block: "nearest" });
    }),
    { title: "The chance of winning after each of the best choices" },
  );
  show(box, offer);
  return box;
}
