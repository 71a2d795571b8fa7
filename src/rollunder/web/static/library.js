// The fighters, encounters and other kept files. The window hears "library" when they change.

import { call } from "./api.js";
import { ask } from "./ask.js";
import { bullets, h } from "./dom.js";
import { drafts } from "./draft.js";

export let library = await call("GET", "library");
let byId = new Map(library.fighters.map((each) => [each.id, each]));

export const entryOf = ({ use }) =>
  byId.get(use) ?? byId.get(use.toLowerCase().replace(/[ _]/g, "-"));
export const nameOf = (member) => member.name ?? entryOf(member)?.name ?? member.use;
export const pathOf = (shelf, id) => `${shelf}/${encodeURIComponent(id)}`;

export async function refreshLibrary() {
  const fresh = await call("GET", "library");
  if (JSON.stringify(fresh) === JSON.stringify(library)) return;
  library = fresh;
  byId = new Map(library.fighters.map((each) => [each.id, each]));
  dispatchEvent(new Event("library"));
}

// Another tab may have changed it.
for (const kind of ["focus", "pageshow"]) {
  addEventListener(kind, (event) => event.persisted === false || refreshLibrary().catch(() => {}));
}

/** Return the fighters that fit every word, by group. */
export function search(query) {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = plain(query).split(/\s+/);
  const found = library.fighters.filter(({ id, name, group, description, words = "" }) => {
    const text = plain(`${name} ${group} ${description} ${words} ${id}`);
    return wanted.every((word) => text.includes(word));
  });
  const isNamed = (each) => query.trim() && wanted.every((word) => plain(each.name).includes(word));
  return Map.groupBy(
    [...found.filter(isNamed), ...found.filter((e) => !isNamed(e))],
    (e) => e.group,
  );
}

export const membersOf = (plan) =>
  (plan.sides ?? [])
    .flatMap((side) => side.members ?? [])
    .flatMap((member) => (member.mount ? [member, member.mount] : [member]));

async function encountersUsing(id) {
  const kept = (await call("GET", pathOf("users", id))).map((each) => each.name);
  const unsaved = drafts("encounter").filter(({ value }) => {
    const files = membersOf(value).flatMap((each) => [each.use, ...(each.libraries ?? [])]);
    return [value.map?.file, ...files].includes(id);
  });
  const users = [
    ...kept,
    ...unsaved.map(({ value }) => `${value.name ?? "An encounter"} (not saved)`),
  ];
  const words = "These encounters use it, and cannot be fought until you give them another:";
  return users.length ? [h("p", {}, words), bullets(users)] : h("p", {}, "No encounter uses it.");
}

async function armiesUsing(path) {
  const users = await call("GET", `${path}/users`);
  const words = "These armies cannot be read without it:";
  return users.length ? [h("p", {}, words), bullets(users)] : h("p", {}, "No other file needs it.");
}

/** Delete a kept file, once the GM knows what uses it. Say whether it went. */
export async function remove(shelf, id, name = id) {
  const path = pathOf(shelf, id);
  const users = await (shelf.startsWith("own/") ? armiesUsing(path) : encountersUsing(id));
  const copies = "Fights and battles that have been started keep their own copy.";
  const content = [users, h("p", { class: "muted" }, copies)];
  if (!(await ask(`Delete ${name}?`, content, "Delete"))) return false;
  await call("DELETE", path);
  await refreshLibrary();
  return true;
}
