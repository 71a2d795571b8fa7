// The dialog that a card opens: the character sheet and, for the GM, all that can be done to it.

import { latest, reporting } from "./api.js";
import { button, byId, checkbox, h, patch, select, toast } from "./dom.js";
import { news } from "./log.js";
import { sheetView } from "./sheet.js";

const SET = "Set";
const SHEET = "Sheet";
const isNarrow = matchMedia("(max-width: 52rem)");

/** `gm` has the GM's `DEEDS`, the ways to roll in `HOW`, and the `editor` for the Set tab. */
export function fighterDialog(table, gm) {
  const dialog = byId("editor");
  /** `tab` outlasts the dialog, since a GM often does the same to the next fighter. */
  const state = { tab: "Hurt" };
  const set = (change) => {
    Object.assign(state, change);
    draw();
  };

  const edit = reporting(async (made) => {
    await table.edit(made);
    dialog.close();
  });
  const act = (made) => edit({ ...made, fighters: [state.name, ...state.also] });

  const roll = reporting(async (what) => {
    const { name, how, modifier } = state;
    if (gm) await table.edit({ kind: "roll", fighters: [name], what, how, modifier: +modifier });
    else await table.change("roll", { fighter: name, what });
    if (table.view.because === "gm") dialog.close();
    else set({ result: news(table.view) });
  });

  const others = () => table.view.fighters.map(({ name }) => name).filter((e) => e !== state.name);

  function also() {
    const toggle = (name) => (event) =>
      set({
        also: others().filter((e) => (e === name ? event.target.checked : state.also.includes(e))),
      });
    const box = (name) =>
      checkbox(name, { name, checked: state.also.includes(name), onchange: toggle(name) });
    const summary = state.also.length ? `Also ${state.also.join(", ")}` : "The same for others";
    return h(
      "details",
      { "data-key": "also" },
      h("summary", {}, summary),
      h("div", { class: "fields" }, others().map(box)),
    );
  }

  function controls() {
    const { name, sheet, tab } = state;
    if (tab === SET) return h("div", { "data-slot": true, "data-key": SET });
    const forms = gm.DEEDS[tab]({ name, choices: sheet.choices, others: others(), act, edit });
    return h("div", { class: "stack", "data-key": tab }, also(), forms);
  }

  function tabs() {
    const press = (name) => () =>
      set(name === SHEET ? { isSheet: true } : { tab: name, isSheet: false });
    const shown = isNarrow.matches && state.isSheet ? SHEET : state.tab;
    const names = [...(isNarrow.matches ? [SHEET] : []), ...Object.keys(gm.DEEDS), SET];
    return h(
      "div",
      { class: "switch" },
      names.map((name) => button(name, press(name), { "aria-pressed": String(name === shown) })),
    );
  }

  function rolling() {
    const heard = (key) => ({
      oninput: ({ target }) => Object.assign(state, { [key]: target.value }),
    });
    const modifier = {
      type: "number",
      min: -100,
      max: 100,
      placeholder: "+0",
      value: state.modifier,
    };
    return h(
      "div",
      { class: "row rolling" },
      h("span", { class: "muted grow" }, "Tap a line to roll it."),
      gm && h("input", { ...modifier, "aria-label": "Modifier to the roll", ...heard("modifier") }),
      gm && select(gm.HOW, state.how, { "aria-label": "How to roll", ...heard("how") }),
    );
  }

  function draw() {
    const { name, sheet, result, isSheet } = state;
    const isWide = !gm || !isNarrow.matches;
    const paper = { class: "sheet", "data-key": "sheet", tabindex: 0, "aria-label": "The sheet" };
    dialog.classList.toggle("both", !!gm);
    patch(
      dialog,
      h(
        "div",
        { class: "row" },
        h("h2", { id: "editor-title", class: "grow" }, name),
        button("Close", () => dialog.close()),
      ),
      gm && !isWide && tabs(),
      h(
        "div",
        { class: "halves", "data-key": `${name} ${state.opened}` },
        (isWide || isSheet) && h("section", paper, rolling(), sheetView(sheet, roll)),
        gm &&
          (isWide || !isSheet) &&
          h("div", { class: "deeds", "data-key": "deeds" }, isWide && tabs(), controls()),
      ),
      h("p", { class: "result", role: "status", "data-key": "result" }, result.join(" ")),
      byId("toast").parentNode === dialog && byId("toast"),
    );
    const slot = dialog.querySelector("[data-slot]:empty");
    slot?.append(state.editor);
  }

  const refresh = latest(async () => {
    if (!dialog.open) return;
    const sheet = await table
      .get("sheet", { fighter: state.name })
      .catch(({ message }) => toast(message));
    if (sheet?.name === state.name) set({ sheet });
  });
  table.addEventListener("change", refresh);
  isNarrow.addEventListener("change", () => dialog.open && draw());

  return reporting(async (name) => {
    const sheet = await table.get("sheet", { fighter: name });
    const fresh = { also: [], result: [], how: "open", modifier: "", isSheet: true };
    set({ ...fresh, name, sheet, opened: Date.now(), editor: gm?.editor(table, name, dialog) });
    dialog.showModal();
    if (matchMedia("(pointer: fine)").matches) dialog.querySelector(".deeds form input")?.focus();
  });
}
