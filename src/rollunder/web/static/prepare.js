// The encounter editor. `plan` is the encounter file itself, as JSON.

import { call, latest, Refusal, reporting, startFight } from "./api.js";
import { drawBalance, equipBalance } from "./balance.js";
import { byId, capital, field, h, select, show } from "./dom.js";
import { download, openDraft, remember, save } from "./draft.js";
import { extras } from "./extras.js";
import { drawMapChoice } from "./map-choice.js";
import { limits, winOdds } from "./odds.js";
import { library } from "./picker.js";
import { drawRules } from "./rules.js";
import { setter, sidePanel } from "./sides.js";

const plan = await openDraft();

function changed() {
  remember(plan);
  byId("odds").classList.add("stale");
  show(byId("balanced"));
  // A change is heard as its control loses the focus. Let the focus land before redrawing.
  setTimeout(drawSides);
  updateOdds();
}

function drawSetting() {
  const control = (name) => ({ "data-key": name, onchange: setter(plan, name, changed) });
  const penalties = (pairs) =>
    pairs.map(([value, name]) => [value, capital(name) + (value ? ` (${value})` : "")]);
  const levels = (name, value) =>
    select(penalties(library[name]), value, { "data-numeric": true, ...control(name) });
  const distance = { id: "distance", type: "number", min: 0, step: "any" };
  const described = { "aria-describedby": "distance-note", ...control("distance") };
  show(
    byId("setting"),
    field("Name", h("input", { value: plan.name, ...control("name") })),
    field("Yards apart", h("input", { ...distance, ...described })),
    field("Light", levels("light", plan.light ?? 0)),
    field("Weather", levels("weather", Math.min(0, ...[plan.weather ?? 0].flat()))),
  );
}

/** The first side's front is fixed, so the distance moves only the others who have no place. */
function drawDistance() {
  const present = (sides) => sides.flatMap((side) => side.members).filter((m) => m.count !== 0);
  const others = present(plan.sides.slice(1));
  const isIdle = others.length > 0 && others.every((member) => member.at);
  const box = byId("distance");
  box.disabled = isIdle;
  box.placeholder = isIdle ? "Does not apply" : "10";
  if (box !== document.activeElement) box.value = isIdle ? "" : (plan.distance ?? 10);
  const partly = "Yards apart does not apply to fighters who have places of their own.";
  const wholly = "Yards apart does not apply: the foes have places of their own.";
  const anyPlaced = present(plan.sides).some((member) => member.at);
  byId("distance-note").textContent = isIdle ? wholly : partly;
  byId("distance-note").hidden = !anyPlaced;
}

function drawSides() {
  // Redrawing between the press and the release of a click would swallow the click.
  if (document.querySelector("#sides:active, #extras:active")) return setTimeout(drawSides, 50);
  show(
    byId("sides"),
    plan.sides.map((_, index) => sidePanel(plan.sides, index, changed)),
  );
  show(byId("extras"), extras(plan, changed));
  drawDistance();
  drawBalance(plan);
}

function leftOut(result) {
  const ignored = Object.entries(result.ignored);
  return (
    ignored.length > 0 &&
    h(
      "details",
      { class: "muted" },
      h("summary", {}, "What these odds leave out"),
      ignored.map(([name, items]) => h("p", {}, h("b", {}, `${name}: `), items.join(", "))),
    )
  );
}

async function oddsOf() {
  if (plan.sides.some((side) => !side.members?.length)) {
    return [false, h("p", { class: "muted" }, "Add fighters to each side to see who wins.")];
  }
  try {
    const result = await call("POST", "odds", plan);
    const size = `${result.runs.toLocaleString()} simulated fights, ${result.mean_length.toFixed(0)} s long on average.`;
    const [bars, verdict] = [winOdds(result), h("p", {}, result.verdict)];
    const told =
      result.trust === "low"
        ? [verdict, limits(result), ...bars]
        : [...bars, verdict, limits(result)];
    return [true, ...told, h("p", { class: "muted" }, size), leftOut(result)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [false, h("p", { class: "problem" }, error.message)];
  }
}

const updateOdds = latest(async () => {
  const [ready, ...content] = await oddsOf();
  show(byId("odds"), content);
  byId("odds").classList.remove("stale");
  byId("balance").hidden = !ready;
});

// A file dropped on the page would otherwise replace it.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

if (plan) {
  plan.sides ??= [];
  equipBalance(plan, changed);
  byId("add-side").onclick = () => {
    plan.sides.push({ name: `Side ${plan.sides.length + 1}` });
    changed();
  };
  byId("save").onclick = reporting(() => save(plan));
  byId("download").onclick = reporting(() => download(plan));
  byId("start").onclick = reporting(() => startFight(plan));
  drawSetting();
  drawMapChoice(plan, changed);
  drawSides();
  updateOdds();
  await reporting(drawRules)(byId("rules"), plan.rules ?? [], (rules) => {
    plan.rules = rules;
    changed();
  });
} else {
  for (const each of document.querySelectorAll("main button")) each.disabled = true;
}
