// What changes on a map: lamps, cover, doors and things, and what the asked fighter has in mind.

import { sideClass, svg } from "./dom.js";
import { cover } from "./plane.js";
import { apart, circle, outline, path, run, text, through } from "./shapes.js";
import { door, dropped } from "./things.js";

const NAMED_PIXELS = 26;
const endOf = ({ route }) => route.at(-1);

/** Return the way to the hex in reach that a point is in, if there is one. */
export function wayTo(plan, point) {
  const near = plan.walk?.reach?.filter((way) => apart(endOf(way), point) < 0.56) ?? [];
  return near.sort((one, other) => apart(endOf(one), point) - apart(endOf(other), point))[0];
}

const trail = (route, kind) => [
  path(through(route), `trail ${kind}`),
  path(run(route.at(-1)), `goal ${kind}`),
];

/** The way under the pointer, with its cost. */
export const drawPointed = (way, scale) => [
  trail(way.route, "pointed"),
  text(String(way.cost), endOf(way), 13, scale, "label cost"),
];

function lamp({ name, at, carried_by }, scale) {
  const flame = circle(at, Math.max(0.14, 2.5 / scale), "flame");
  flame.append(svg("title", {}, name));
  return !carried_by && flame;
}

/** Return what lies under the walls and over them, and the words of the legend. */
export function drawHexes({ view, plan, asked, box, scale, shapes, onPress }) {
  const isNear = scale >= NAMED_PIXELS;
  const reach = plan.walk?.reach ?? [];
  const options = { scale, usable: plan.usable, onPress };
  const label = (words, at) => isNear && text(words, at, 11, scale, "label");
  const [exit] = [...shapes.exits.runs, ...shapes.exits.shapes];
  const swatch = (kind, words) => [kind, words];
  return {
    under: [
      view.light < 0 &&
        svg(
          "g",
          { "clip-path": shapes.box && "url(#floor)" },
          svg("rect", { ...box, class: "night", opacity: -view.light * 0.025 }),
          view.map.lit && path(outline(view.map.lit), "lamp"),
        ),
      asked &&
        svg(
          "g",
          { class: sideClass(asked.side), "clip-path": shapes.box && "url(#floor)" },
          path(reach.map((way) => run(endOf(way))).join(""), "in-reach"),
        ),
      plan.area && path(outline(plan.area), "area"),
      view.cover.map((piece) => {
        const name = isNear && piece.name !== "cover" && piece.name;
        return cover({ ...piece, name, width: 0.8 * piece.width }, scale);
      }),
      shapes.raised.map(({ height, at }) => label(`+${+height.toFixed(1)} yd`, at)),
    ],
    over: [
      view.lights.map((each) => lamp(each, scale)),
      view.map.doors.map((each) => door(each, options)),
      plan.route?.length > 1 && trail(plan.route, "chosen"),
      plan.point && path(run(plan.point), "goal chosen"),
    ],
    top: view.map.things.map((each, index) => dropped(each, index, options)),
    legend: [
      "1 yd hexes",
      view.light < 0 && `light ${view.light}`,
      reach.length > 0 &&
        swatch(`in-reach ${sideClass(shapes.picture ? 0 : asked.side)}`, "in reach"),
      plan.area && swatch("area", "area"),
      ...[
        ["rough", "bad footing"],
        ["brush", "brush"],
        ["dim", "out of sight"],
      ].filter(([kind]) => shapes[kind].runs.length + shapes[kind].shapes.length),
      shapes.raised.length > 0 && swatch("raised", "raised"),
      exit && swatch("exit", "exit"),
      view.map.things.length > 0 && "† a dropped weapon",
    ],
  };
}
