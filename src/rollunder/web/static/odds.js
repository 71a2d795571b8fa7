// Each side's chance to win, as a bar and in figures.

import { bar, h, percent, sideClass } from "./dom.js";

function doubt({ win_interval: [low, high] }) {
  const points = Math.round(50 * (high - low));
  return points > 3 ? ` ±${points}` : "";
}

/** Round the sides' chances so that they do not add up to more than the whole. */
function rounded(sides) {
  const points = sides.map(({ win }) => Math.round(100 * win));
  const excess = (n) => points[n] - 100 * sides[n].win;
  while (points.reduce((sum, each) => sum + each) > 100)
    points[[...points.keys()].toSorted((one, other) => excess(other) - excess(one))[0]]--;
  return points.map((each, n) => percent(each % 100 ? each / 100 : sides[n].win));
}

export const winOdds = (result) => [
  bar(...result.sides.map((side, index) => [side.win, sideClass(index)])),
  result.sides.map((side, index) =>
    h(
      "p",
      {
        class: `chance ${sideClass(index)}`,
        title: `95% interval: ${side.win_interval.map((end) => percent(end, 1)).join(" to ")}`,
      },
      side.name,
      h("b", {}, `${rounded(result.sides)[index]}${doubt(side)} to win`),
    ),
  ),
];

const TRUST = {
  whole: "nothing that bears on this fight was left out.",
  partial: "some things were left out, and are not likely to decide it.",
  low: "something that may decide this fight was left out.",
};

/** How far a simulation can be trusted, and its warnings, most important first. */
export const limits = ({ trust, warnings }) =>
  h(
    "div",
    { class: `trust ${trust}` },
    h("p", {}, h("b", {}, `Trust is ${trust}: `), TRUST[trust]),
    trust === "low" && warnings.length > 0 && h("p", { class: "muted" }, "Besides that:"),
    warnings.map((warning) => h("p", { class: "problem" }, warning)),
  );
