// The library: every fighter and map that there is.

import { reporting } from "./api.js";
import { button, byId, h, patch, show } from "./dom.js";
import { equipAdding, listed } from "./finding.js";
import { showKept } from "./intake.js";
import { library, pathOf, remove } from "./library.js";

const owned = (shelf, id, name) => [
  h(
    "a",
    { class: "button quiet", href: `/api/${pathOf(shelf, id)}`, "aria-label": `Download ${name}` },
    "Download",
  ),
  button(
    "Delete",
    reporting(() => remove(shelf, id, name)),
    { class: "quiet", "aria-label": `Delete ${name}` },
  ),
];

const row = (fighter) =>
  h(
    "li",
    { "data-key": fighter.id },
    h(
      "div",
      { class: "grow" },
      h("a", { href: `/${pathOf("fighters", fighter.id)}` }, h("strong", {}, fighter.name)),
      fighter.corrected && [" ", h("span", { class: "tag" }, "corrected")],
      h("p", { class: fighter.unreadable ? "problem" : "muted" }, fighter.description),
    ),
    fighter.kept && owned("fighters", fighter.id, fighter.name),
  );

const mapRow = (name) =>
  h(
    "li",
    { "data-key": name },
    h("a", { class: "grow", href: `/prepare?map=${encodeURIComponent(name)}` }, name),
    owned("maps", name, name),
  );

function draw() {
  patch(byId("fighter-list"), listed(byId("picker-search").value, row, "h2"));
  patch(byId("map-list"), library.maps.map(mapRow));
  byId("maps").hidden = !library.maps.length;
}

byId("picker-search").oninput = draw;
addEventListener("library", draw);
equipAdding({
  onKept: showKept,
  onFolder: showKept,
  say: (...content) => show(byId("picker-status"), content),
});
draw();
