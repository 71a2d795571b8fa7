// Bringing files in. The server tells what each one is, and the GM is asked what it cannot tell.

import { call, Refusal, upload } from "./api.js";
import { ask } from "./ask.js";
import { bullets, checkbox, field, h, toast } from "./dom.js";
import { entryOf, pathOf, refreshLibrary } from "./library.js";
import { askWhichSheets } from "./which-sheets.js";

const OURS = /\.(gcs|eqp|gca5|json|toml|txt|md|csv|tsv|zip|dd2vtt|df2vtt|uvtt)$/i;
const PICTURE = /\.(png|jpe?g|webp)$/i;

const SHELVES = { army: "armies", tables: "tables", library: "equipment libraries" };

const named = ({ kind, id }) =>
  `${entryOf({ use: id })?.name ?? id} among your ${SHELVES[kind] ?? `${kind}s`}`;
const pathIn = (file) => file.path || file.webkitRelativePath || file.name || "";
/** A library goes in first, so that an encounter beside it finds it. */
const isGear = (file) => /\.eqp$/i.test(file.name);
async function askWidth(file) {
  const box = h("input", {
    type: "number",
    name: "yards",
    min: 2,
    max: 2000,
    step: "any",
    required: true,
  });
  const hint = "Three squares of five feet are 5 yards. You can change this later, under Scale.";
  const content = [
    field("Yards from its left edge to its right", box),
    h("p", { class: "muted" }, hint),
  ];
  return (await ask(`How wide is ${file.name}?`, content, "Make a map of it"))?.get("yards");
}

async function send(file) {
  // An exported fight may be larger than any other file.
  if (/"format"\s*:\s*"rollunder fight"/.test(await file.slice(0, 200).text())) {
    return [{ kind: "fight", ...(await upload("fights/import", file)) }];
  }
  const isPicture = PICTURE.test(file.name ?? "");
  const yards = isPicture && (await askWidth(file));
  if (isPicture && !yards) return [];
  return upload("files", file, { name: pathIn(file), more: yards ? [["yards", yards]] : [] });
}

/** An encounter may name sheets that came after it, or that only the GM can tell apart. */
async function sendAgain(file) {
  try {
    return await send(file);
  } catch (error) {
    if (!error.questions) throw error;
    const more = await askWhichSheets(error.questions);
    if (!more) return [];
    return [{ kind: "encounter", ...(await upload("encounters/import", file, { more })) }];
  }
}

/** Offer to put newer sheets in the place of older ones. Those of one batch are not versions. */
async function offerReplacing(kept) {
  const newer = kept.filter(({ older }) => older && !kept.some(({ id }) => id === older));
  const offers = [...new Map(newer.map((each) => [each.older, each])).values()];
  if (!offers.length) return;
  const line = ({ id, older }) => {
    const [now, before] = [id, older].map((use) => entryOf({ use }));
    const figures = h(
      "span",
      { class: "muted" },
      `Kept: ${before.description}`,
      h("br"),
      `New: ${now.description}`,
    );
    return checkbox(h("span", {}, h("b", {}, before.name), h("br"), figures), {
      name: id,
      checked: true,
    });
  };
  const what =
    "Put the new sheet in the old one's place? Your encounters follow it, and your corrections stay.";
  const answer = await ask(
    "You already keep this fighter",
    [h("p", {}, what), offers.map(line)],
    "Replace",
    "Keep both",
  );
  for (const each of offers.filter(({ id }) => answer?.has(id))) {
    await call(
      "POST",
      `${pathOf("fighters", each.older)}/replace?by=${encodeURIComponent(each.id)}`,
    ).then(
      () => Object.assign(each, { id: each.older, isRenewed: true }),
      (error) => kept.push({ problem: error.message }),
    );
  }
  await refreshLibrary();
}

/** Keep files, and tell of those that cannot be read. Return the `kind` and `id` of each kept. */
export async function takeIn(files) {
  const isWanted = (file) =>
    (OURS.test(file.name) && !file.name.startsWith(".")) || !pathIn(file).includes("/");
  const wanted = files.filter(isWanted).sort((one, other) => isGear(other) - isGear(one));
  const [found, later] = [[], []];
  async function attempt(file, sender) {
    try {
      found.push(...(await sender(file)));
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 0) throw error;
      if (error.questions && sender === send) later.push(file);
      else
        found.push({
          problem: error.message.includes(file.name)
            ? error.message
            : `${file.name}: ${error.message}`,
        });
    }
  }
  for (const [index, file] of wanted.entries()) {
    if (wanted.length > 3) toast(`Reading ${index + 1} of ${wanted.length} files…`);
    await attempt(file, send);
  }
  if (wanted.length > 3) toast("");
  for (const file of later) await attempt(file, sendAgain);
  await refreshLibrary();
  await offerReplacing(found);
  const [kept, problems] = [
    found.filter((each) => each.id),
    found.flatMap((each) => each.problem ?? []),
  ];
  if (!wanted.length) problems.push("The folder holds no sheet, map, encounter or fight.");
  if (problems.length) {
    const rest = kept.length > 0 && h("p", {}, `The other ${kept.length} came in.`);
    await ask("Not read", [bullets(problems), rest], "OK", null);
  }
  return kept;
}

/** Say what was kept, and go to it if it is one encounter or one fight, or only a map. */
export function showKept(kept) {
  const kinds = Map.groupBy(kept, (each) => each.kind);
  const only = (kind) => kinds.get(kind)?.length === 1 && encodeURIComponent(kinds.get(kind)[0].id);
  const counts = [...kinds].map(([kind, { length }]) =>
    length > 1 ? `${length} ${SHELVES[kind] ?? `${kind}s`}` : `1 ${kind}`,
  );
  if (kept.length) toast(`Kept ${kept.length === 1 ? named(kept[0]) : counts.join(", ")}.`);
  if (only("fight")) location.href = `/fights/${only("fight")}`;
  else if (only("encounter")) location.href = `/prepare?encounter=${only("encounter")}`;
  else if (
    location.pathname === "/start" &&
    ["fighter", "map", "encounter", "fight"].some((e) => kinds.has(e))
  ) {
    const isOfFighters = kinds.has("fighter") && !kinds.has("encounter") && !kinds.has("fight");
    if (only("map") && kinds.size === 1) location.href = `/prepare?map=${only("map")}`;
    else location.href = isOfFighters ? "/fighters" : "/start";
  }
}
