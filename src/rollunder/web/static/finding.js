// What the picker and the library's page share: the list of fighters, and the ways to add one.

import { call, Refusal, reporting, upload } from "./api.js";
import { byId, h } from "./dom.js";
import { chooseWith } from "./drop.js";
import { takeIn } from "./intake.js";
import { entryOf, pathOf, refreshLibrary, search } from "./library.js";

export const fighterLink = ({ id, name }, words, more) =>
  h(
    "a",
    {
      class: "button quiet",
      href: `/${pathOf("fighters", id)}`,
      "aria-label": `${words} ${name}`,
      ...more,
    },
    words,
  );

/** List the fighters that fit a search, each as `row` draws it. */
export function listed(query, row, heading = "h3") {
  const sections = [...search(query)].map(([group, fighters]) =>
    h("section", { "data-key": group }, h(heading, {}, group), h("ul", {}, fighters.map(row))),
  );
  return sections.length ? sections : h("p", {}, "No fighter matches that.");
}

/** Keep a pasted stat block, under any name that is given. Return its review. */
async function keepPasted(text, name) {
  const { id } = await upload("fighters", new Blob([text]));
  const isNew = !entryOf({ use: id });
  await refreshLibrary();
  const path = pathOf("fighters", id);
  const review = await call("GET", `${path}/review`);
  if (!name || name === review.sheet.name) return review;
  const { corrections, version } = review;
  corrections.changed.name = name;
  if (isNew) await call("PUT", `${path}/corrections`, corrections, { "if-match": version });
  const kept = isNew ? { id } : await call("POST", `${path}/copy`, corrections);
  await refreshLibrary();
  return { ...review, ...kept };
}

/** Say what was read of a stat block, and above all what was not. */
function account({ id, sheet, left_out }) {
  const attacks = sheet.attacks.map(({ name, level, damage }) =>
    `${name} (${level}) ${damage}`.trim(),
  );
  const lost = left_out.filter((each) => each.matters).map((each) => each.entry);
  const fighter = entryOf({ use: id });
  return [
    `Added ${fighter.name}: ST ${sheet.st}, DX ${sheet.dx}, HT ${sheet.ht}, ${sheet.hp} HP; ${attacks.join(", ")}. `,
    lost.length > 0 && h("span", { class: "problem" }, `Not in play: ${lost.join("; ")}. `),
    fighterLink(fighter, "Check and correct", { class: null }),
  ];
}

/** Work the controls of adding.html. `onKept` gets what was kept, and `onFolder` a folder's. */
export function equipAdding({ onKept, onFolder, say }) {
  for (const id of ["upload", "upload-folder", "paste"]) byId(`picker-${id}`).disabled = false;
  const taking = (then) => reporting(async (files) => then(await takeIn(files)));
  chooseWith(byId("picker-upload"), byId("picker-file"), taking(onKept));
  chooseWith(byId("picker-upload-folder"), byId("picker-folder"), taking(onFolder));
  byId("picker-paste").onclick = reporting(async () => {
    const [text, name] = [byId("picker-text"), byId("picker-name")];
    say("Reading…");
    try {
      const review = await keepPasted(text.value, name.value.trim());
      await onKept([{ kind: "fighter", id: review.id }]);
      text.value = name.value = "";
      say(account(review));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(h("span", { class: "problem" }, error.message.replace(/^Unnamed: /, "Not read: ")));
    }
  });
}
