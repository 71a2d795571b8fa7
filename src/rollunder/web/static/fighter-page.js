// One fighter's page: what was read of its sheet, and the GM's corrections.

import { call, latest, Refusal, reporting } from "./api.js";
import { askNameOfCopy } from "./ask.js";
import { Edits, isEmpty } from "./cell.js";
import { correctedOutline, FIGURES, LISTS, RARER_LISTS, USUAL_FIGURES } from "./corrections.js";
import { button, byId, field, h, patch, show, signed, toast } from "./dom.js";
import { Draft, when } from "./draft.js";
import { chooseWith } from "./drop.js";
import { choice, fold, ready, record } from "./form.js";
import { pathOf, remove } from "./library.js";
import { OUTFIT, SUIT } from "./outfit.js";
import { asPlayed, marked } from "./reading.js";
import { inScreenWords, labelsOf } from "./wording.js";

const id = byId("fighter").dataset.id;
const path = pathOf("fighters", id);
const { load, encumbrance, ...outfit } = OUTFIT;
const GIVEN = { ...outfit, suit: SUIT };
const LABELS = labelsOf(FIGURES, LISTS, RARER_LISTS, GIVEN);

const draft = new Draft("fighter");
let review = await call("GET", `${path}/review`);
const found = draft.resume((each) => each.source === id);
/** The version of the kept fighter from which these corrections began. */
let version = found?.version ?? review.version;
const edits = new Edits(found?.value ?? review.corrections);
const { root } = edits;

const sheet = () => correctedOutline(review.outline, root.at("changed"));
const inWords = (message) =>
  inScreenWords(message, message.includes("fighter: given") ? edits.value : sheet().get(), LABELS);
const telling = (handler) => reporting(handler, inWords);

function leftOut() {
  const notes = sheet().at("unsupported");
  const line = ({ entry, matters }) =>
    h(
      "li",
      { class: "row", "data-key": entry },
      h("span", { class: matters ? "grow problem" : "grow muted" }, inWords(entry)),
      notes.at(entry).get() &&
        button("Dealt with", () => notes.at(entry).set(undefined), {
          "aria-label": `Dealt with: ${entry}`,
        }),
    );
  const [weighty, rest] = [true, false].map((wanted) =>
    review.left_out.filter((each) => each.matters === wanted),
  );
  const advice = weighty.some(({ entry }) => notes.at(entry).get())
    ? "Add what is missing below, then mark it as dealt with. Until then, the odds say that they leave it out."
    : "The odds say that they leave this out.";
  return [
    weighty.length
      ? [h("ul", { class: "stack tight" }, weighty.map(line)), h("p", { class: "muted" }, advice)]
      : h("p", {}, "Nothing that bears on a fight was left out."),
    rest.length > 0 &&
      fold("rest", `What makes no difference to a fight (${rest.length})`, () =>
        h("ul", { class: "stack tight" }, rest.map(line)),
      ),
    review.pieces.length > 0 &&
      fold("pieces", "The stat block, as it was read", () => [
        marked(review.pieces),
        review.kept && rereading(),
      ]),
  ];
}

const renew = telling(async (file) => {
  const query = new URLSearchParams({ replace: id, name: file.name ?? "" });
  await call("POST", `fighters?${query}`, file, { "if-match": version });
  review = await call("POST", `${path}/review`, edits.value);
  version = review.version;
  if (draft.last) draft.remember(id, version, edits.value);
  toast("The new sheet is in place. Your encounters follow it, and your corrections stay.");
  draw();
});

const rereading = () => [
  field("Its text", h("textarea", { rows: 8, id: "own-text" }, review.text)),
  h(
    "div",
    {},
    button("Read this text in its place", () => renew(new Blob([byId("own-text").value]))),
  ),
];

function draw() {
  const outline = sheet();
  const { problem, lapsed, lost, kept } = review;
  const sizes = Array.from({ length: 21 }, (_, n) => [n - 8, `SM ${signed(n - 8)}`]);
  const size = root.at("size");
  const present = Object.entries(RARER_LISTS).filter(
    ([key]) => ["skills", "traits"].includes(key) || !isEmpty(review.outline[key]),
  );
  patch(byId("fighter-name"), review.sheet.name);
  patch(byId("left-out"), leftOut());
  patch(
    byId("correcting"),
    record(outline, FIGURES, USUAL_FIGURES),
    h(
      "p",
      { class: "muted" },
      "Damage follows ST. Each other figure stays as it is until you change it. Give defenses without a shield's DB.",
    ),
    record(outline, LISTS),
    fold("rarer", "Skills, traits and spells on the sheet", () =>
      record(outline, Object.fromEntries(present)),
    ),
  );
  patch(
    byId("giving"),
    record(
      root.at("given"),
      GIVEN,
      ["weapons", "armor", "spells", "abilities"],
      "Add potions, traits, a suit…",
    ),
    h(
      "div",
      { class: "record" },
      choice("Resize it to", sizes, "Its own size").draw(
        Object.assign(Object.create(size), { get: () => size.get() ?? undefined }),
      ),
    ),
    h(
      "p",
      { class: "muted" },
      "Resizing scales ST, HP, hide and weight, and the damage that comes from ST.",
    ),
  );
  patch(
    byId("played"),
    problem &&
      h(
        "p",
        { class: "problem", role: "alert" },
        `${inWords(problem)} Below is the sheet with no correction.`,
      ),
    lapsed.length > 0 &&
      h(
        "p",
        { class: "problem" },
        `The sheet no longer has ${lapsed.join(", ")}, so your correction to that does nothing.`,
      ),
    asPlayed(review.sheet),
    lost.length > 0 &&
      h(
        "p",
        { class: "muted" },
        `Correcting this sheet has these side effects: ${lost.join("; ")}.`,
      ),
  );
  byId("unsaved").hidden = !draft.last;
  byId("original").hidden =
    !kept ||
    isEmpty({
      ...edits.value.changed,
      ...edits.value.given,
      ...(edits.value.size != null && { size: 1 }),
    });
}

const tryOut = latest(async () => {
  try {
    review = await call("POST", `${path}/review`, edits.value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    review = { ...review, problem: error.message };
  }
  draw();
});

async function saveCopy(why) {
  const name = await askNameOfCopy(sheet().get().name, why);
  if (!name) return;
  const copy = await call("POST", `${path}/copy`, {
    ...edits.value,
    changed: { ...edits.value.changed, name },
  });
  draft.forget();
  location.replace(`/${pathOf("fighters", copy.id)}`);
}

async function save() {
  const sent = edits.value;
  try {
    await call("PUT", `${path}/corrections`, sent, { "if-match": version });
  } catch (error) {
    if (error.status !== 409) throw error;
    return saveCopy(
      "This fighter has been changed elsewhere since you opened it. Keep yours as a copy?",
    );
  }
  ({ version } = await call("GET", `${path}/review`));
  draft.forget();
  if (edits.value !== sent) draft.remember(id, version, edits.value);
  show(byId("file-problem"));
  toast("Saved. Your encounters use it as it now is.");
  draw();
}

edits.equip(byId("undo"), byId("redo"));
edits.addEventListener("change", () => {
  draft.remember(id, version, edits.value);
  queueMicrotask(draw);
  tryOut();
});
addEventListener("redraw", draw);
byId("copy").onclick = telling(() => saveCopy());
byId("reset").onclick = () => root.set({ changed: {}, size: null, given: {} });
if (review.kept) {
  byId("save").onclick = telling(save);
  byId("delete").onclick = reporting(async () => {
    if (!(await remove("fighters", id, review.sheet.name))) return;
    draft.forget();
    location.href = "/fighters";
  });
  chooseWith(byId("renew"), byId("newer"), ([file]) => renew(file));
}
if (found) {
  const discard = () => {
    draft.forget();
    location.reload();
  };
  const age = version === review.version ? "" : " The fighter has been changed since.";
  show(
    byId("file-problem"),
    h("p", { class: "muted" }, `These are your unsaved changes of ${when(found.at)}.${age}`),
    button("Discard them", discard),
  );
  tryOut();
}
draw();
ready();
