// The table. It draws what the server sends, and knows no rule.

import { latest, reporting } from "./api.js";
import { card, marked } from "./cards.js";
import { cue } from "./cue.js";
import { byId, h, patch, toast } from "./dom.js";
import { fighterDialog } from "./fighter.js";
import { Intent } from "./intent.js";
import * as interlude from "./interlude.js";
import { drawLog, news, thisTurn } from "./log.js";
import { FieldMap } from "./map.js";
import { questionForm } from "./question.js";
import { apart } from "./shapes.js";
import { Table } from "./table.js";
import { openThingMenu } from "./things.js";

const TO_A_POINT = "Move (to a point)";
const RETRY_MILLISECONDS = 1000;
const hasKeyboard = matchMedia("(pointer: fine)").matches;

const gmTools = document.body.classList.contains("gm") && (await import("./gm.js"));
const { fight, previewed } = byId("screen").dataset;
const table = new Table(fight, undefined, previewed);
const gm = gmTools ? gmTools.equip(table) : null;

const openCard = fighterDialog(table, gm?.forCards);
const intent = new Intent(`${fight} ${previewed}`);

/** The form on show, and the version of the fight that it is for. */
let form = null;
let formVersion = 0;
/** The latest request for the form failed, so `form` may not be what is on show. */
let isLost = false;

const isAsked = () => ["choice", "point", "roll"].includes(table.view.asking.kind);
const rowFor = (topic) => form?.rows.find((row) => row.topic === topic);
const offers = (topic, label) => rowFor(topic)?.options.some((each) => each.label === label);
const opensTurn = () => rowFor("maneuver") && form.fighter === table.view.turn;
const canWalk = (name) =>
  form?.fighter === name && (!!rowFor("where") || offers("maneuver", TO_A_POINT));

/** The view's fighters, with a player's own figures put in their places. */
function fighters() {
  const { fighters, sheets } = table.view;
  const own = new Map(Object.entries(sheets ?? {}));
  return marked(fighters.map((each) => ({ sheet: own.get(each.name), ...each })));
}

const settled = (rows) => rows.filter((row) => row.chosen).map((row) => [row.topic, row.chosen]);

function choose(topic, value, index) {
  // What stands above a row stays as shown. Below it, only what was chosen on purpose does.
  const above = settled(form.rows.slice(0, index));
  const topics = new Set([topic, ...above.map(([each]) => each)]);
  pick([...above, [topic, value], ...intent.picks.filter(([each]) => !topics.has(each))]);
}

function pick(picks) {
  intent.set({ picks });
  refreshForm();
}

const chooseIn = (topic, value) => choose(topic, value, form.rows.indexOf(rowFor(topic)));

/** The chosen maneuver waits for a point, and is not the one that walks there. */
const isPointing = () => !!rowFor("where") && rowFor("maneuver")?.chosen !== TO_A_POINT;

function choosePoint(point) {
  if (rowFor("where")) return chooseIn("where", point);
  intent.set({ picks: [["where", point]] });
  chooseIn("maneuver", TO_A_POINT);
}

/** Move to a hex at once, unless the move brings a roll or a further choice. */
async function walkTo(point) {
  const { version } = table.view;
  choosePoint(point);
  await refreshForm.pending;
  if (version !== table.view.version || isLost) return;
  const isAll = !form.roll && form.rows.at(-1).topic === "where";
  if (isAll && intent.picks.some(([, value]) => value === point)) send(version);
}

/** List the maneuvers that the fighter who is choosing can do to a thing, as [label, action]. */
function deedsOn(name) {
  const options = rowFor("maneuver")?.options.filter(({ things }) => things?.includes(name));
  return (options ?? []).map(({ label }) => [
    `${form.fighter}: ${label}`,
    () => {
      intent.set({ picks: [["what", name]] });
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
    const fighter = fighters().find((each) => each.name === name);
    if (isPointing()) choosePoint(fighter.at);
    else if (offers("target", name)) chooseIn("target", name);
    else if (fighter.sheet) openCard(name);
  },
  onGround(point) {
    const walker = fighters().find((each) => canWalk(each.name));
    if (isPointing() || (walker && apart(walker.at, point) <= walker.sheet.move + 1))
      choosePoint(point);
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
  const isNew = panel.dataset.question !== intent.question;
  const isIdle = () => document.activeElement === document.body;
  const wasHere = panel.contains(document.activeElement);
  patch(panel, content);
  Object.assign(panel.dataset, { version, question: intent.question });
  if (isNew) panel.querySelector(".choices").scrollTop = 0;
  if (hasKeyboard && (isNew ? wasHere || isIdle() : wasHere && isIdle()))
    panel.querySelector(".commit input, .commit .primary")?.focus();
  drawMap();
}

const send = reporting(async (version, total) => {
  await refreshForm.pending;
  if (isLost && isAsked()) return refreshForm();
  const [picks, { question }] = [settled(form?.rows ?? []), intent];
  await table.change("answer", { version, picks, total });
  intent.set({ dice: "" }, question);
});

function heading({ fighter, rows, roll }) {
  const { because } = table.view;
  if (!fighter) return "The GM decides";
  if (because === "wait") return `${fighter}'s Wait goes off`;
  if (because === "gm" && roll?.skill && !rows.length) return `${fighter} must roll ${roll.skill}`;
  if (opensTurn()) return `${fighter}'s turn`;
  if (rows[0]?.topic === "defense") return `${fighter} is attacked`;
  return rows.length || !roll ? `${fighter} chooses` : `${fighter} rolls`;
}

function context() {
  if (table.view.because === "gm") return news(table.view).slice(-3);
  return opensTurn() ? [] : thisTurn(table.view.log);
}

function drawForm() {
  const version = formVersion;
  const content = questionForm(form, intent, {
    heading: heading(form),
    context: context(),
    onChoose: choose,
    onFold: () => formVersion === table.view.version && drawForm(),
    onDice(dice) {
      intent.set({ dice });
      if (formVersion === table.view.version) drawForm();
    },
    onSubmit: (total) => send(version, total),
    onNudge: gm?.nudge,
    extra: form.fighter && form.rows.length > 0 && gm?.advice(settled(form.rows), pick),
  });
  drawQuestion(content, version);
}

const fetchForm = latest(async () => {
  const { version } = table.view;
  if (!isAsked()) return;
  isLost = false;
  const fetched = await table.post("question", { picks: intent.picks }).catch((error) => {
    // A conflict means that the fight has moved on, and its new view is on the way.
    if (error.status === 409) return;
    isLost = true;
    toast(error.message);
    if (error.status === 0) setTimeout(() => isLost && refreshForm(), RETRY_MILLISECONDS);
  });
  if (!fetched || version !== table.view.version) return;
  [form, formVersion] = [fetched, version];
  if (rowFor("where") && form.refused.includes("where")) {
    toast(`${form.fighter} cannot choose that point.`);
    intent.set({ picks: intent.picks.filter(([topic]) => topic !== "where") });
  }
  drawForm();
});

function refreshForm() {
  byId("question").ariaBusy = true;
  refreshForm.pending = fetchForm().finally(() => byId("question").removeAttribute("aria-busy"));
}

function drawCards(before) {
  const { turn, you } = table.view;
  const all = fighters();
  const cardOf = (each) => card(each, each.name === turn, each.sheet && openCard);
  const list = byId("cards");
  patch(
    list,
    all.map((each) => h("li", {}, cardOf(each))),
  );
  if (before?.turn !== turn && list.scrollHeight > list.clientHeight)
    list.querySelector(".now")?.scrollIntoView({ block: "nearest" });
  if (you) patch(byId("own"), all.filter((each) => each.sheet).map(cardOf));
}

function drawInterlude() {
  const { view } = table;
  const carried = JSON.parse(sessionStorage.getItem(`carried ${fight}`) ?? "[]");
  form = null;
  if (view.ending) return interlude.ending(view, gm);
  if (view.asking.kind === "pause") return interlude.pause(view, () => send(view.version), carried);
  return interlude.waiting(view, thisTurn(view.log));
}

table.addEventListener("change", ({ detail: before }) => {
  const { view } = table;
  intent.turnTo(view);
  byId("clock").textContent = view.second ? `Second ${view.second}` : "Not begun";
  byId("news").textContent = before ? news(view).slice(-3).join(" ") : "";
  byId("map").classList.toggle("hexed", !!view.map);
  drawCards(before);
  drawLog(
    byId("log"),
    view.log,
    reporting(async () => drawLog(byId("log"), await table.get("log"))),
  );
  gm?.update();
  if (view.you) cue(isAsked());
  if (view.notices?.length) toast(view.notices.join(" "));
  if (isAsked()) refreshForm();
  else drawQuestion(drawInterlude(), view.version);
});
table.addEventListener("online", ({ detail }) => {
  byId("offline").hidden = detail;
});
// A player's own address shows whichever fight their characters are in.
table.addEventListener("moved", () => location.assign("/"));
table.addEventListener("gone", ({ detail }) => {
  if (gm || previewed) patch(byId("question"), interlude.gone(detail));
  else location.assign("/");
});

byId("zoom-large").onclick = ({ target }) => {
  target.ariaPressed = byId("screen").classList.toggle("large-map");
};
for (const tab of byId("panes").children)
  tab.onclick = () => {
    byId("screen").dataset.pane = tab.dataset.pane;
    for (const each of byId("panes").children) each.ariaPressed = each === tab;
    byId("log").scrollTop = byId("log").scrollHeight;
  };
