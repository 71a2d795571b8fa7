// The library: every fighter that there is, and the GM’s other files.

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

/** Each kind's key in the library, its route, its words, and the page that opens one. */
const FILES = [
  ["maps", "maps", "A map", "/prepare?map="],
  ["equipment", "equipment", "An equipment library"],
  ["loadouts", "own/loadouts", "A loadout"],
  ["armies", "own/armies", "An army", "/tools/army?name="],
  ["tables", "own/tables", "Mass Combat tables"],
];

const fileRows = ([key, shelf, words, page]) =>
  library[key].map((name) => {
    const title = h("strong", {}, name);
    return h(
      "li",
      { "data-key": `${key} ${name}` },
      h(
        "div",
        { class: "grow" },
        page ? h("a", { href: page + encodeURIComponent(name) }, title) : title,
        h("p", { class: "muted" }, words),
      ),
      owned(shelf, name, name),
    );
  });

function draw() {
  const [query, files] = [byId("picker-search").value, FILES.flatMap(fileRows)];
  patch(byId("fighter-list"), listed(query, row, "h2"));
  patch(byId("file-list"), files);
  byId("files").hidden = !files.length || !!query.trim();
}

byId("picker-search").oninput = draw;
addEventListener("library", draw);
equipAdding({
  onKept: showKept,
  onFolder: showKept,
  say: (...content) => show(byId("picker-status"), content),
});
draw();
