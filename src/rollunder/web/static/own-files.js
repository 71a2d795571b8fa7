// Choosing among the bundled armies, loadouts or tables and the GM's own, and adding to those.

import { reporting, upload } from "./api.js";
import { h } from "./dom.js";

/** Ask for a file, keep it as one of a kind, and pass on its name. */
export function addOwnFile(kind, then) {
  const input = h("input", { type: "file", accept: ".toml,.csv,.tsv,.txt" });
  input.onchange = reporting(async () => then((await upload(`own/${kind}`, input.files[0])).id));
  input.click();
}

/** Options from rows of a value, a label and a group. */
export function grouped(rows, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return [...Map.groupBy(rows, ([, , group]) => group)].map(([label, members]) =>
    label ? h("optgroup", { label }, members.map(option)) : members.map(option),
  );
}
