// The encounter being edited, and the kept file that it came from. Only Save writes that file.

import { call, Refusal, request } from "./api.js";
import { askNameOfCopy } from "./ask.js";
import { button, byId, h, saveFile, show, toast } from "./dom.js";
import { Draft, when } from "./draft.js";
import { identified } from "./follow.js";
import { entryOf, library, membersOf, pathOf, refreshLibrary } from "./library.js";

const BLANK = { name: "A new encounter", sides: [{ name: "Party" }, { name: "Foes" }] };

const query = new URLSearchParams(location.search);
const draft = new Draft("encounter");
/** The kept or bundled encounter from which this began, and its version then. */
let [source, version] = [query.get("encounter"), null];
/** That encounter's plan at that version. */
let base = null;
/** By `use`, the names that sheets had when the plan last followed them. */
let sheets = {};

const addressOf = (id) => (id ? `/prepare?encounter=${encodeURIComponent(id)}` : "/prepare?new");
const warn = (...content) => show(byId("file-problem"), content);
const isBundled = (id) => library.encounters.some((each) => each.id === id && !each.kept);

const withLike = (route) => (source ? `${route}?like=${encodeURIComponent(source)}` : route);
const usesIn = (plan) => [plan, base ?? {}].flatMap(membersOf).map(({ use }) => use);
const namesOf = (uses) => Object.fromEntries(uses.map((use) => [use, entryOf({ use })?.name]));
const keptNames = () => namesOf(library.fighters.filter((e) => e.kept).map((each) => each.id));

async function readKept() {
  const response = await request("GET", pathOf("encounters", source));
  return { value: await response.json(), version: response.headers.get("etag") };
}

function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}

/**
 * Have a plan follow the fighters and the encounter that have been renamed elsewhere. A `kept` file
 * that differs in nothing else is no later version. Return the plan, and what makes that so.
 */
async function followed(plan, kept) {
  const now = keptNames();
  const renamed = usesIn(plan).filter((use) => sheets[use] && now[use] && sheets[use] !== now[use]);
  const old_names = Object.fromEntries(renamed.map((use) => [use, sheets[use]]));
  const follow = async (encounter) =>
    (encounter &&
      renamed.length > 0 &&
      (await call("POST", "encounters/renamed", { encounter, old_names }).catch(unlessRefused))) ||
    encounter;
  const [own, was] = await Promise.all([plan, base].map(follow));
  const apartFromName = ({ name, ...rest }) => JSON.stringify(rest);
  const isSame = was && kept && apartFromName(was) === apartFromName(kept.value);
  const takesName = isSame && own.name === was.name && own.name !== kept.value.name;
  const adopt = () => {
    sheets = now;
    [base, version] = isSame ? [kept.value, kept.version] : [was, version];
  };
  return [takesName ? { ...own, name: kept.value.name } : own, adopt];
}

/** Follow any renaming in the open editor. Undo cannot go back to names that are gone. */
export async function catchUp(edits) {
  const kept = source && (await readKept().catch(unlessRefused));
  const before = edits.value;
  const [plan, adopt] = await followed(before, kept);
  if (edits.value !== before) return catchUp(edits);
  adopt();
  if (plan === before) return;
  const isDraft = !byId("unsaved").hidden;
  edits.restart(identified(plan));
  if (!isDraft) forgetDraft();
}

function forgetDraft() {
  draft.forget(addressOf(source));
  byId("unsaved").hidden = true;
}

function discardDraft() {
  draft.forget(addressOf(source));
  location.reload();
}

/** Return the plan to edit, or null if its file cannot be read. */
export async function openPlan() {
  const fits = (each) =>
    query.has("draft")
      ? each.id === query.get("draft")
      : query.size
        ? source && each.source === source
        : true;
  const isReturn = !!history.state?.draft;
  const found = draft.resume(fits);
  source = found ? found.source : source;
  let kept = null;
  try {
    kept = source && (await readKept());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const fate =
      error.status === 404 ? "It may have been deleted." : "The file has been left as it is.";
    warn(h("p", { class: "problem" }, `${error.message} ${fate}`));
    if (!found) return null;
  }
  const opened = found || kept || { value: BLANK };
  [version, base] = [opened.version, found ? found.base : kept?.value];
  sheets = found?.sheets ?? {};
  const [plan, adopt] = await followed(opened.value, kept);
  adopt();
  byId("unsaved").hidden = !found;
  if (found && kept && kept.version !== version) {
    const why = "This is an older draft: the encounter has been saved since.";
    warn(
      h("p", { class: "problem" }, why),
      button("Discard it, and open the saved one", discardDraft),
    );
  } else if (found && !isReturn && (kept || !source)) {
    warn(
      h("p", { class: "muted" }, `This is your unsaved draft of ${when(found.at)}.`),
      button("Discard the draft", discardDraft),
      h("a", { class: "button", href: "/prepare?new" }, "New encounter"),
    );
  }
  return plan;
}

export function remember(plan) {
  const known = usesIn(plan).map((use) => [use, sheets[use] ?? entryOf({ use })?.name]);
  draft.remember(source, version, plan, { base, sheets: Object.fromEntries(known) });
  byId("unsaved").hidden = false;
}

function saved(edits, sent, kept) {
  [source, version, base] = [kept.id, `"${kept.version}"`, kept.plan];
  forgetDraft();
  if (edits.value !== sent) remember(edits.value);
  warn();
  toast("Saved. It is listed under Fights.");
}

/** Keep a copy under a name of the GM's choosing. `why` says what stopped a plain Save. */
export async function saveAs(edits, why) {
  const name = await askNameOfCopy(edits.value.name, why);
  if (name === undefined) return;
  edits.root.at("name").set(name || undefined);
  const sent = edits.value;
  saved(edits, sent, await call("POST", withLike("encounters"), sent));
}

export async function save(edits) {
  await refreshLibrary();
  await catchUp(edits);
  const sent = edits.value;
  if (!source || isBundled(source))
    return saved(edits, sent, await call("POST", "encounters", sent));
  try {
    saved(
      edits,
      sent,
      await call("PUT", pathOf("encounters", source), sent, { "if-match": version }),
    );
  } catch (error) {
    if (!(error instanceof Refusal && [404, 409].includes(error.status))) throw error;
    const fate = error.status === 404 ? "deleted" : "saved elsewhere";
    await saveAs(
      edits,
      `This encounter has been ${fate} since you opened it. Keep yours as a copy?`,
    );
  }
}

export async function download(plan) {
  const response = await request("POST", withLike("encounters/file"), plan);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  saveFile(await response.blob(), name);
}
