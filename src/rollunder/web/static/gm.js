// What only the GM's screen has: live odds, undo, the menu and the fighter dialogs.

import { advice } from "./advice.js";
import { call, latest, reporting } from "./api.js";
import { byId, h, percent, select, show } from "./dom.js";
import { openEditor } from "./editor.js";
import { winOdds } from "./odds.js";
import { openPicker } from "./picker.js";

function liveOdds(table) {
  const refresh = latest(async () => {
    const result = await table.get("odds").catch((error) => {
      if (error.status === 400) show(byId("odds"), h("p", { class: "problem" }, error.message));
    });
    if (!result) return;
    const [{ name, any_death }] = result.sides;
    const risk = `${percent(any_death)} risk of a death among ${name}, over ${result.runs.toLocaleString()} fights from here. ${result.risks}`;
    const doubt = result.doubt && h("p", { class: "problem" }, result.doubt);
    show(byId("odds"), doubt, winOdds(result), h("p", { class: "muted" }, risk));
    byId("odds").classList.toggle("stale", result.version !== table.view.version);
  });
  show(byId("odds"), h("p", { class: "muted" }, "Working out the odds…"));
  return () => {
    byId("odds").hidden = !!table.view.ending;
    byId("odds").classList.add("stale");
    if (!table.view.ending) refresh();
  };
}

function addFighters(table) {
  const { sides } = table.view;
  const side = select(
    sides.map((name) => [name, name]),
    sides.at(-1),
    { "aria-label": "Side" },
  );
  const count = h("input", { type: "number", min: 1, value: 1, "aria-label": "How many" });
  const add = ({ id }) =>
    table.change("fighters", { use: id, side: side.value, count: +count.value });
  openPicker("Add a fighter", add, count, side);
}

/** Wire up the GM's controls. Return the handlers that the rest of the page needs. */
export function equip(table) {
  const everyone = () => table.view.fighters.map((each) => each.name);
  const control = (more) => table.edit({ kind: "control", fighters: everyone(), ...more });
  const actions = {
    undo: () => table.change("undo"),
    redo: () => table.change("redo"),
    add: () => addFighters(table),
    finish: () => table.edit({ kind: "finish" }),
    "run-all": () => control({ run_by: "person", real_dice: true }),
    "roll-all": () => control({ real_dice: false }),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = reporting(action);
  byId("more").onclick = () => byId("more").hidePopover();

  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  });

  const updateOdds = liveOdds(table);
  return {
    update() {
      const { undo, redo, ending } = table.view;
      Object.assign(byId("undo"), { disabled: !undo, title: undo ? `Undo ${undo}` : "" });
      byId("redo").disabled = !redo;
      byId("finish").disabled = !!ending;
      updateOdds();
    },
    advice: (picks, onTake) => advice(table, picks, onTake),
    open: (name) => openEditor(table, name),
    place: reporting((fighter, at) => table.edit({ kind: "place", fighter, at })),
    setDoor: reporting((door, state) => table.edit({ kind: "door", door, state })),
    nudge: reporting((value, label) =>
      table.edit({ kind: "modifier", fighter: table.view.asking.fighter, value, label }),
    ),
    carry: reporting(async (side) => {
      const { id } = await call("POST", `${table.path}/survivors?side=${side}`);
      location.href = `/prepare?encounter=${encodeURIComponent(id)}`;
    }),
  };
}
