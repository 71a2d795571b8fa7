// The GM's dialog for the light, the weather and the rules of a fight under way.

import { reporting } from "./api.js";
import { button, byId, checkbox, field, h, patch, select } from "./dom.js";

const MOST_SHOWN = 40;
const penalties = (names) =>
  Array.from({ length: 11 }, (_, n) => [
    -n,
    [n ? `−${n}` : "0", names[n]].filter(Boolean).join(", "),
  ]);
const LIGHT = penalties({
  0: "daylight",
  3: "torchlight",
  5: "moonlight",
  7: "starlight",
  10: "total darkness",
});
const WEATHER = penalties({ 0: "clear", 1: "light rain", 3: "heavy rain" });

export async function openSetting(table) {
  const dialog = byId("setting");
  let rules = await table.get("rules");
  let search = "";
  const change = reporting(async (edit) => {
    try {
      await table.edit({ kind: "scene", ...edit });
      rules = await table.get("rules");
    } finally {
      draw();
    }
  });
  const penalty = (label, name, options) =>
    field(
      label,
      select(options, table.view[name], {
        name,
        onchange: ({ target }) => change({ [name]: +target.value }),
      }),
    );
  const row = ({ id, summary, on }) => {
    const onchange = () => change({ rules: [on ? `-${id}` : id] });
    const box = checkbox(id, { checked: on, name: id, onchange });
    return h("li", { "data-key": id }, box, h("p", { class: "muted" }, summary));
  };
  const oninput = ({ target }) => {
    search = target.value;
    draw();
  };

  function draw() {
    const words = search.toLowerCase().split(/\s+/);
    const fits = ({ id, summary, optional }) =>
      search ? words.every((word) => `${id} ${summary}`.toLowerCase().includes(word)) : optional;
    const found = rules.filter(fits);
    patch(
      dialog,
      h(
        "div",
        { class: "row" },
        h("h2", { id: "setting-title", class: "grow" }, "Light and rules"),
        button("Close", () => dialog.close()),
      ),
      h(
        "div",
        { class: "fields" },
        penalty("Light", "light", LIGHT),
        penalty("Weather", "weather", WEATHER),
      ),
      field("Find a rule", h("input", { type: "search", name: "search", value: search, oninput })),
      h("ul", { class: "picker-list" }, found.slice(0, MOST_SHOWN).map(row)),
      h(
        "p",
        { class: "muted" },
        `${Math.min(MOST_SHOWN, found.length)} of ${rules.length} rules. A change counts at once, and can be undone.`,
      ),
      byId("toast").parentNode === dialog && byId("toast"),
    );
  }
  draw();
  dialog.showModal();
}
