// Choosing the map that an encounter is fought on, and its scale.

import { reporting } from "./api.js";
import { Cell } from "./cell.js";
import { button, byId, field, h, select, toast } from "./dom.js";
import { drawnIn, KINDS, mapped } from "./drawing.js";
import { flag, fold, number, unfold } from "./form.js";
import { library, remove } from "./library.js";
import { unplaced } from "./placing.js";

const [PLANE, HEXES, GRID] = ["/plane", "/hexes", "/grid"];
const FIRST_GRID = "#############\n#1....#....2#\n#1....+....2#\n#1....#....2#\n#############\n";
const KEY =
  "# wall · . floor · + shut door · ' open door · = bars · ~ bad footing · o cover · > exit · 1, 2 where each side starts";

const kindOf = ({ map }) => (map ? (map.file ?? (map.open ? HEXES : GRID)) : PLANE);

/** Put an encounter on another map. Places on one map would make no sense on another. */
export function chooseMap(root, kind) {
  const before = root.get();
  if (kind === kindOf(before)) return;
  if (kind === GRID) unfold("grid");
  const isOpen = [kind, kindOf(before)].every((each) => [PLANE, HEXES].includes(each));
  const { map, ...plan } = isOpen ? before : unplaced(before);
  if (!isOpen) {
    delete plan.cover;
    plan.lights = plan.lights?.filter((lamp) => !lamp.at);
    if (!plan.lights?.length) delete plan.lights;
  }
  const chosen = { [HEXES]: { open: true }, [GRID]: { grid: FIRST_GRID } }[kind] ?? { file: kind };
  root.set(kind === PLANE ? plan : { ...plan, map: chosen });
  if (drawnIn(root.get()).length < drawnIn(before).length) {
    toast("What you drew was left on the other map. Undo brings it back.");
  }
}

/** Change the yards to a square. All that is on the map stays where it is in the picture. */
function rescale(root, yards) {
  let plan = root.get();
  const ratio = yards / yardsToASquare(plan.map);
  const stretch = (value) => mapped(value, (point) => point.map((each) => each * ratio));
  const copy = new Cell(
    () => plan,
    (changed) => {
      plan = changed;
    },
  );
  for (const { kind, index, value } of drawnIn(plan))
    copy.at(...KINDS[kind].place, index).set(stretch(value));
  const sides = plan.sides.map((side) => ({ ...side, members: side.members.map(stretch) }));
  root.set({ ...plan, sides, map: { ...plan.map, yards_per_square: +yards.toFixed(4) } });
}

const yardsToASquare = (map) => map.yards_per_square ?? (map.file ? 5 / 3 : 1);

export function mapChoice(root) {
  const plan = root.get();
  const choices = [
    [PLANE, "None: open ground"],
    [HEXES, "Open hexes"],
    [GRID, "A grid that you type"],
    ...library.maps.map((name) => [name, name]),
  ];
  const onchange = ({ target }) => chooseMap(root, target.value);
  const onDelete = reporting(
    async () => (await remove("maps", plan.map.file)) && chooseMap(root, PLANE),
  );
  return [
    field("Map", select(choices, kindOf(plan), { onchange })),
    button("Add a map or a picture", () => byId("map-file").click(), { "data-key": "add" }),
    library.maps.includes(plan.map?.file) &&
      button("Delete this map", onDelete, { class: "quiet", "data-key": "delete" }),
  ];
}

export function typedGrid(root) {
  const grid = root.at("map", "grid");
  const onchange = ({ target }) => grid.set(target.value);
  const rows = Math.min(24, (grid.get() ?? "").split("\n").length + 1);
  const about = { class: "grid", "aria-label": "Grid", rows, wrap: "off", spellcheck: "false" };
  const content = () => [
    h("textarea", { ...about, onchange }, grid.get()),
    h("p", { class: "muted" }, KEY),
  ];
  return grid.get() !== undefined && fold("grid", "Edit the grid as text", content);
}

/** `box` is the map's, as it was last laid. */
export function scaleFields(root, box) {
  const { map } = root.get();
  if (!map || map.open) return null;
  const [now, wide] = [yardsToASquare(map), box && box[2] - box[0]];
  const figure = (value, toYards) =>
    new Cell(
      () => +value.toFixed(2),
      (typed) => typed > 0 && rescale(root, toYards(typed)),
    );
  return h(
    "div",
    { class: "record" },
    number("Scale: yards to a square").draw(figure(now, (yards) => yards)),
    wide && number("Scale: yards across").draw(figure(wide, (yards) => (now * yards) / wide)),
    map.file && flag("Openings are windows", true).draw(root.at("map", "windows")),
  );
}
