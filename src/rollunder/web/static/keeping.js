// The encounter being edited, and the kept file that it came from. Only Save writes that file.

import { call, Refusal, request } from "./api.js";
import { askNameOfCopy } from "./ask.js";
import { button, byId, h, saveFile, show, toast } from "./dom.js";
import { Draft, when } from "./draft.js";
import { library, pathOf } from "./library.js";

const BLANK = { name: "A new encounter", sides: [{ name: "Party" }, { name: "Foes" }] };

const query = new URLSearchParams(location.search);
const draft = new Draft("encounter");
/** The kept or bundled encounter from which this began, and its version then. */
let [source, version] = [query.get("encounter"), null];

const addressOf = (id) => (id ? `/prepare?encounter=${encodeURIComponent(id)}` : "/prepare?new");
const warn = (...content) => show(byId("file-problem"), content);
const isBundled = (id) => library.encounters.some((each) => each.id === id && !each.kept);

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
    const response = source && (await request("GET", pathOf("encounters", source)));
    kept = source && { value: await response.json(), version: response.headers.get("etag") };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const fate =
      error.status === 404 ? "It may have been deleted." : "The file has been left as it is.";
    warn(h("p", { class: "problem" }, `${error.message} ${fate}`));
    if (!found) return null;
  }
  const opened = found || kept || { value: BLANK };
  version = opened.version;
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
  return opened.value;
}

export function remember(plan) {
  draft.remember(source, version, plan);
  byId("unsaved").hidden = false;
}

function saved(edits, sent, kept) {
  [source, version] = [kept.id, `"${kept.version}"`];
  draft.forget(addressOf(source));
  byId("unsaved").hidden = true;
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
  saved(edits, sent, await call("POST", "encounters", sent));
}

export async function save(edits) {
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
  const response = await request("POST", "encounters/file", plan);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  saveFile(await response.blob(), name);
}
