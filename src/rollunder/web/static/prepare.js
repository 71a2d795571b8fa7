// The encounter editor. A plan is the encounter file itself, as JSON.

import { reporting, startFight } from "./api.js";
import { Balance } from "./balance.js";
import { Edits } from "./cell.js";
import { byId, h, patch } from "./dom.js";
import { KINDS } from "./drawing.js";
import { receive } from "./drop.js";
import { fieldsOf, SIDE } from "./encounter-fields.js";
import { follow, identified } from "./follow.js";
import { Forecast } from "./forecast.js";
import { fold, ready, record, unfold } from "./form.js";
import { catchUp, download, openPlan, remember, save, saveAs } from "./keeping.js";
import { chooseMap } from "./map-choice.js";
import { MapEditor } from "./map-editor.js";
import { drawRules, measureIn } from "./rules.js";
import { sidePanel } from "./sides.js";
import { Watch } from "./watch.js";
import { inScreenWords, labelsOf } from "./wording.js";

/** Say whom the distance moves: only those who have no place, on a side but the first. */
function distanceNote({ sides, map }) {
  const present = (some) => some.flatMap((side) => side.members).filter((each) => each.count !== 0);
  const isMarked = sides.slice(1).every((_, index) => map?.grid?.includes(index + 2));
  const others = present(sides.slice(1));
  if (isMarked || (others.length > 0 && others.every((member) => member.at))) {
    return [true, "Yards apart does not apply: the foes have places of their own."];
  }
  const isPartly = present(sides).some((member) => member.at);
  return [
    false,
    isPartly ? "Yards apart does not apply to fighters who have places of their own." : "",
  ];
}

function drawForm(root, fields) {
  const plan = root.get();
  const [isIdle, note] = distanceNote(plan);
  const setting = record(root, fields.top);
  const distance = setting.querySelector("[type=number]");
  distance.toggleAttribute("disabled", isIdle);
  distance.setAttribute("aria-describedby", "distance-note");
  patch(byId("setting"), setting);
  patch(byId("distance-note"), note);
  patch(
    byId("sides"),
    plan.sides.map((_, index) => sidePanel(root.at("sides"), index, fields)),
  );
  const given = Object.entries(fields.extras).filter(([key]) => plan[key] !== undefined);
  const tags = given.map(([, { label }]) => h("span", { class: "tag" }, label));
  patch(
    byId("extras"),
    fold("extras", [h("b", {}, "House rules, lamps, settings and notes "), tags], () =>
      record(root, fields.extras),
    ),
  );
  patch(
    byId("notes"),
    plan.notes?.map((each) => h("li", {}, each)),
  );
}

function edit(opened) {
  const edits = new Edits(identified(opened), follow);
  const { root } = edits;
  const fields = () => fieldsOf(edits.value);
  const { top, extras, member, gear } = fields();
  const labels = labelsOf(top, extras, SIDE, member, gear, KINDS, { count: { label: "Count" } });
  const inWords = (message) => inScreenWords(message, edits.value, labels);
  const telling = (handler) => reporting(handler, inWords);
  const map = new MapEditor(edits, fields, inWords);
  const watch = new Watch(map);
  const forecast = new Forecast(edits, inWords, {
    onResult: (result) => Object.assign(map, { falls: result?.places ?? [] }).draw(),
    onWatch: (run, title) => watch.open(edits.value, run, title),
  });
  const balance = new Balance(edits, forecast, inWords);

  /** The rules as their panel has them, which it keeps for itself. */
  let switched;
  const onRules = (names) => {
    switched = JSON.stringify(names);
    root.at("rules").sparse.set(names);
  };

  function draw() {
    drawForm(root, fields());
    for (const part of [map, forecast, balance]) part.draw();
    const names = edits.value.rules ?? [];
    if (JSON.stringify(names) === switched) return;
    switched = JSON.stringify(names);
    reporting(drawRules)(byId("rules"), names, onRules);
  }

  function rework() {
    watch.close();
    if (!balance.isWorking) balance.say();
    map.falls = [];
    measureIn(edits.value);
    forecast.update();
    map.update();
    queueMicrotask(draw);
  }

  edits.equip(byId("undo"), byId("redo"));
  edits.addEventListener("change", () => {
    remember(edits.value);
    rework();
  });
  addEventListener("library", () => {
    measureIn({}); // The same plan may now mean other fighters.
    rework();
    catchUp(edits);
  });
  addEventListener("redraw", draw);
  addEventListener("kept", (event) => {
    const [only, ...others] = event.detail;
    if (only?.kind !== "map" || others.length) return;
    event.preventDefault();
    chooseMap(root, only.id);
  });
  byId("map-file").onchange = reporting(async ({ target }) => {
    await receive([...target.files]).finally(() => Object.assign(target, { value: "" }));
  });
  byId("add-side").onclick = () =>
    root.at("sides").push({ name: `Side ${edits.value.sides.length + 1}` });
  byId("save").onclick = telling(() => save(edits));
  byId("save-as").onclick = telling(() => saveAs(edits));
  byId("download").onclick = telling(() => download(edits.value));
  byId("print").onformdata = ({ formData }) => formData.set("plan", JSON.stringify(edits.value));
  byId("start").onclick = telling(() => startFight(edits.value));
  if (opened.house_rules?.length || opened.lights?.some((lamp) => lamp.carried_by))
    unfold("extras");
  rework();
  ready();
  const wanted = new URLSearchParams(location.search).get("map");
  if (wanted && !history.state?.draft) chooseMap(root, wanted);
}

const opened = await openPlan();
if (opened) edit(opened);
else byId("map-panel").hidden = true;
