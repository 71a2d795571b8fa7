// Choosing the map that an encounter is fought on, or bringing in a map maker's file.

import { reporting, upload } from "./api.js";
import { byId, field, h, select, show } from "./dom.js";
import { library } from "./picker.js";

const [PLANE, HEXES, OWN] = ["/plane", "/hexes", "/own"];

export function drawMapChoice(plan, changed) {
  // What the GM added to the encounter's own map would make no sense on another.
  const own = plan.map;
  const plain = own?.open ? HEXES : own?.file;
  const isPlain = own && Object.keys(own).length === 1 && [HEXES, ...library.maps].includes(plain);

  function choose(value) {
    if (value === PLANE) delete plan.map;
    else plan.map = value === OWN ? own : value === HEXES ? { open: true } : { file: value };
    changed();
  }

  const bringIn = reporting(async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const { id } = await upload("maps", file);
    if (!library.maps.includes(id)) library.maps.push(id);
    choose(id);
    draw(id);
  });

  function draw(chosen) {
    const choices = [
      [PLANE, "None: the open plane"],
      [HEXES, "Open hexes"],
      ...(own && !isPlain ? [[OWN, "The encounter's own"]] : []),
      ...library.maps.map((name) => [name, name]),
    ];
    const accept = ".dd2vtt,.df2vtt,.uvtt,.json";
    show(
      byId("map-choice"),
      field("Map", select(choices, chosen, { onchange: ({ target }) => choose(target.value) })),
      field("Add a map file", h("input", { type: "file", accept, onchange: bringIn })),
    );
  }

  draw(own ? (isPlain ? plain : OWN) : PLANE);
}
