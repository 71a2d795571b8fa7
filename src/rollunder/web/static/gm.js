// What only the GM's screen has: live odds, undo, the menu and the fighter dialogs.

import { advice } from "./advice.js";
import { call, latest, reporting } from "./api.js";
import { commandBox } from "./command.js";
import { DEEDS, HOW } from "./deeds.js";
import { byId, checkbox, h, percent, select, show, toast } from "./dom.js";
import { editor } from "./editor.js";
import { library } from "./library.js";
import { winOdds } from "./odds.js";
import { openPicker } from "./picker.js";
import { openSetting } from "./setting.js";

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
  const unseen = checkbox("Hidden", {});
  const add = ({ id }) =>
    table.change("fighters", {
      use: id,
      side: side.value,
      count: +count.value,
      hidden: unseen.control.checked,
    });
  openPicker("Add a fighter", add, count, side, unseen);
}

/** Wire up the GM's controls. Return the handlers that the rest of the page needs. */
export function equip(table) {
  const everyone = () => table.view.fighters.map((each) => each.name);
  const control = (more) => table.edit({ kind: "control", fighters: everyone(), ...more });
  const actions = {
    "open-setting": () => openSetting(table),
    add: () => addFighters(table),
    finish: () => table.edit({ kind: "finish" }),
    "run-all": () => control({ run_by: "person", real_dice: true }),
    "roll-all": () => control({ real_dice: false }),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = reporting(action);
  for (const id of ["undo", "redo"])
    byId(id).onclick = () => table.inTurn(id).catch(({ message }) => toast(message));
  commandBox(table);
  byId("more").onclick = () => byId("more").hidePopover();

  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || document.querySelector("dialog[open]")) return;
    // In a box that holds something, these keys are for the typing.
    if (event.target.matches("input:not([type=radio])") && event.target.value) return;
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
    forCards: { DEEDS, HOW, editor },
    encounters: () => library.encounters,
    rest: reporting((minutes) => table.edit({ kind: "rest", minutes: +minutes })),
    next: reporting(async (encounter) => {
      const { id, notes } = await call("POST", table.to("next"), { encounter });
      sessionStorage.setItem(`carried ${id}`, JSON.stringify(notes));
      location.href = `/fights/${id}`;
    }),
    place: reporting((fighter, at) => table.edit({ kind: "place", fighter, at })),
    setDoor: reporting((door, state) => table.edit({ kind: "door", door, state })),
    nudge: reporting((value, label) =>
      table.edit({ kind: "modifier", fighter: table.view.asking.fighter, value, label }),
    ),
    carry: reporting(async (side) => {
      const { id } = await call("POST", table.to("survivors", { side }));
      location.href = `/prepare?encounter=${encodeURIComponent(id)}`;
    }),
  };
}
