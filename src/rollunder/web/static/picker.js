// The dialog for choosing a fighter: from the library, from a file, or from pasted text.

import { reporting } from "./api.js";
import { button, byId, h, patch, show } from "./dom.js";
import { equipAdding, fighterLink, listed } from "./finding.js";
import { showKept } from "./intake.js";
import { entryOf, remove } from "./library.js";

let onPick;

const say = (...content) => show(byId("picker-status"), content);

async function pick(fighter) {
  await onPick(fighter);
  say(`Added ${fighter.name}.`);
}

async function take(kept) {
  const fighters = kept.filter((each) => each.kind === "fighter");
  for (const { id } of fighters) await pick(entryOf({ use: id }));
  if (fighters.length > 1) say(`Added ${fighters.length} fighters.`);
  if (fighters.length < kept.length) showKept(kept);
}

function entry(fighter) {
  const label = [h("strong", {}, fighter.name), h("span", { class: "muted" }, fighter.description)];
  const onDelete = reporting(() => remove("fighters", fighter.id, fighter.name));
  return h(
    "li",
    {},
    button(
      label,
      reporting(() => pick(fighter)),
      { class: "pick", "data-key": fighter.id },
    ),
    fighterLink(fighter, "View"),
    fighter.kept &&
      button("Delete", onDelete, { class: "quiet", "aria-label": `Delete ${fighter.name}` }),
  );
}

const list = () => patch(byId("picker-list"), listed(byId("picker-search").value, entry));

/**
 * Open the dialog. `choose` gets each fighter that is picked until it closes. The rest are more
 * controls for it, or words to search for.
 */
export function openPicker(title, choose, ...more) {
  onPick = choose;
  byId("picker-title").textContent = title;
  byId("picker-search").value = more.filter((each) => typeof each === "string").join(" ");
  show(
    byId("picker-extra"),
    more.filter((each) => typeof each !== "string"),
  );
  say("Sheets can be GCS, GCA 5, Foundry, TOML or a stat block.");
  list();
  byId("picker").showModal();
}

byId("picker-search").oninput = list;
addEventListener("library", () => byId("picker").open && list());
byId("picker").addEventListener("kept", (event) => {
  event.preventDefault();
  event.stopPropagation();
  reporting(take)(event.detail);
});
equipAdding({ onKept: take, onFolder: showKept, say });
