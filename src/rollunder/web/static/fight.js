// The table. It draws what the server sends, and knows no rule.

import { latest, reporting } from "./api.js";
import { card } from "./cards.js";
import { byId, h, show, toast } from "./dom.js";
import * as interlude from "./interlude.js";
import { drawLog, thisTurn } from "./log.js";
import { FieldMap } from "./map.js";
import { questionForm } from "./question.js";
import { Table } from "./table.js";
import { openThingMenu } from "./things.js";

const TO_A_POINT = "Move (to a point)";
const RETRY_MILLISECONDS = 1000;
const hasKeyboard = matchMedia("(pointer: fine)").matches;

const gmTools = document.body.classList.contains("gm") && (await import("./gm.js"));
const table = new Table(byId("screen").dataset.fight);
const gm = gmTools ? gmTools.equip(table) : null;

/** The form on show, and the [topic, value] pairs chosen in it so far. */
let form = null;
let picks = [];
/** The latest request for the form failed, so `form` may not be what is on show. */
let isLost = false;

const isAsked = () => ["choice", "point", "roll"].includes(table.view.asking.kind);
const rowFor = (topic) => form?.rows.find((row) => row.topic === topic);
const offers = (topic, label) => rowFor(topic)?.options.some((each) => each.label === label);
const opensTurn = () => rowFor("maneuver") && form.fighter === table.view.turn;
const canWalk = (name) =>
  form?.fighter === name && (!!rowFor("where") || offers("maneuver", TO_A_POINT));

/** The view's fighters, with a player's own sheet put in its place. */
function fighters() {
  const { fighters, you, sheet } = table.view;
  return fighters.map((each) => (each.name === you ? { ...each, sheet } : each));
}

const settled = (rows) => rows.filter((row) => row.chosen).map((row) => [row.topic, row.chosen]);

function choose(topic, value, index) {
  // What stands above a row stays as shown. Below it, only what was chosen on purpose does.
  const above = settled(form.rows.slice(0, index));
  const topics = new Set([topic, ...above.map(([each]) => each)]);
  picks = [...above, [topic, value], ...picks.filter(([each]) => !topics.has(each))];
  refreshForm();
}

function takeAdvice(advised) {
  picks = advised;
  refreshForm();
}

const chooseIn = (topic, value) => choose(topic, value, form.rows.indexOf(rowFor(topic)));

/** The chosen maneuver waits for a point, and is not the one that walks there. */
const isPointing = () => !!rowFor("where") && rowFor("maneuver")?.chosen !== TO_A_POINT;

function choosePoint(point) {
  if (rowFor("where")) return chooseIn("where", point);
  picks = [["where", point]];
  chooseIn("maneuver", TO_A_POINT);
}

/** Move to a hex at once, unless the move brings a roll or a further choice. */
async function walkTo(point) {
  const { version } = table.view;
  choosePoint(point);
  await refreshForm.pending;
  if (version !== table.view.version || isLost) return;
  const isAll = !form.roll && form.rows.at(-1).topic === "where";
  if (isAll && picks.some(([, value]) => value === point)) send(version);
}

/** List the maneuvers that the fighter who is choosing can do to a thing, as [label, action]. */
function deedsOn(name) {
  const options = rowFor("maneuver")?.options.filter(({ things }) => things?.includes(name));
  return (options ?? []).map(({ label }) => [
    `${form.fighter}: ${label}`,
    () => {
      picks = [["what", name]];
      chooseIn("maneuver", label);
    },
  ]);
}

const map = new FieldMap(table, {
  canMove: (name) => !!gm || canWalk(name),
  onMove(name, point, freely) {
    if (gm && (freely || !canWalk(name))) return gm.place(name, point);
    choosePoint(point);
  },
  onPick(name) {
    const fighter = table.view.fighters.find((each) => each.name === name);
    if (table.view.map && isPointing()) choosePoint(fighter.at);
    else if (offers("target", name)) chooseIn("target", name);
    else gm?.open(name);
  },
  onPoint: choosePoint,
  onWalk: walkTo,
  onThing(thing, pixels, point) {
    const walk = point ? [[`${form.fighter}: Move here`, () => walkTo(point)]] : [];
    openThingMenu(thing, pixels, [...deedsOn(thing.name), ...walk], gm?.setDoor);
  },
});

function drawMap() {
  map.update(
    { ...table.view, fighters: fighters() },
    {
      fighter: form?.fighter,
      target: rowFor("target")?.chosen,
      endsAt: form?.ends_at,
      walk: !isPointing() && form?.walk,
      route: form?.route,
      area: form?.area,
      isPointing: isPointing(),
      point: isPointing() && rowFor("where").chosen,
      usable: rowFor("maneuver")?.options.flatMap(({ things }) => things ?? []) ?? [],
    },
  );
}

function drawQuestion(content, version) {
  const panel = byId("question");
  const isNew = panel.dataset.version !== String(version);
  const scrolled = isNew ? 0 : panel.querySelector(".choices").scrollTop;
  const isIdle = document.activeElement === document.body || panel.contains(document.activeElement);
  show(panel, content);
  panel.dataset.version = version;
  panel.querySelector(".choices").scrollTop = scrolled;
  if (isNew && isIdle && hasKeyboard)
    panel.querySelector(".commit input, .commit .primary")?.focus();
  drawMap();
}

const send = reporting(async (version, total) => {
  await refreshForm.pending;
  if (isLost && isAsked()) return refreshForm();
  const chosen = settled(form?.rows ?? []);
  await table.change("answer", { version, picks: chosen, total });
});

function heading({ fighter, rows, roll }) {
  if (!fighter) return "The GM decides";
  if (opensTurn()) return `${fighter}'s turn`;
  if (rows[0]?.topic === "defense") return `${fighter} is attacked`;
  return rows.length || !roll ? `${fighter} chooses` : `${fighter} rolls`;
}

const fetchForm = latest(async () => {
  const { version, log } = table.view;
  if (!isAsked()) return;
  isLost = false;
  const fetched = await table.post("question", { picks }).catch((error) => {
    // A conflict means that the fight has moved on, and its new view is on the way.
    if (error.status === 409) return;
    isLost = true;
    toast(error.message);
    if (error.status === 0) setTimeout(() => isLost && refreshForm(), RETRY_MILLISECONDS);
  });
  if (!fetched || version !== table.view.version) return;
  form = fetched;
  if (rowFor("where") && form.refused.includes("where")) {
    toast(`${form.fighter} cannot choose that point.`);
    picks = picks.filter(([topic]) => topic !== "where");
  }
  const content = questionForm(form, {
    heading: heading(form),
    context: opensTurn() ? [] : thisTurn(log),
    onChoose: choose,
    onSubmit: (total) => send(version, total),
    onNudge: gm?.nudge,
    extra: form.fighter && form.rows.length > 0 && gm?.advice(settled(form.rows), takeAdvice),
  });
  drawQuestion(content, version);
});

function refreshForm() {
  refreshForm.pending = fetchForm();
}

function drawCards() {
  const { turn, you } = table.view;
  const all = fighters();
  show(
    byId("cards"),
    all.map((each) => h("li", {}, card(each, each.name === turn, gm?.open))),
  );
  const now = byId("cards").querySelector(".now");
  if (now && byId("cards").scrollHeight > byId("cards").clientHeight)
    now.scrollIntoView({ block: "nearest" });
  const own = all.find((each) => each.name === you);
  if (you) show(byId("own"), own && card(own, you === turn));
}

table.addEventListener("change", ({ detail: before }) => {
  const { view } = table;
  const { version, asking } = view;
  // The GM's edits leave the same question open, and what was picked in it.
  if (before?.asked !== view.asked || before.asking.fighter !== asking.fighter) picks = [];
  byId("clock").textContent = view.second ? `Second ${view.second}` : "Not begun";
  byId("news").textContent = before ? thisTurn(view.log).join(" ") : "";
  byId("map").classList.toggle("hexed", !!view.map);
  drawCards();
  drawLog(
    byId("log"),
    view.log,
    reporting(async () => drawLog(byId("log"), await table.get("log"))),
  );
  gm?.update();
  if (view.notices?.length) toast(view.notices.join(" "));
  if (isAsked()) return refreshForm();
  form = null;
  if (view.ending) drawQuestion(interlude.ending(view, gm?.carry), version);
  else if (asking.kind === "pause")
    drawQuestion(
      interlude.pause(view, () => send(version)),
      version,
    );
  else drawQuestion(interlude.waiting(view), version);
});
table.addEventListener("online", ({ detail }) => {
  byId("offline").hidden = detail;
});
table.addEventListener("gone", ({ detail }) => show(byId("question"), interlude.gone(detail)));
