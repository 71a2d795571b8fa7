// Asking the GM which kept sheet or map each doubtful path of an imported encounter means.

import { reporting, upload } from "./api.js";
import { ask } from "./ask.js";
import { field, h } from "./dom.js";

function question({ path, likely, map }) {
  const what = map ? "map" : "sheet";
  const option = (id, label) => h("option", { value: id }, label);
  const list = h(
    "select",
    { required: true, name: path },
    option("", likely.length ? `Choose a ${what}` : `Upload its ${what}`),
    likely.map(({ id, name, description }) =>
      option(id, map ? name : `${name}: ${description} (${id})`),
    ),
  );
  const onchange = reporting(async ({ target }) => {
    const [file] = target.files;
    const { id } = await upload(map ? "maps" : "fighters", file, { name: path });
    list.append(option(id, `${file.name}, just uploaded`));
    list.selectedIndex = list.length - 1;
  });
  const file = h("input", {
    type: "file",
    "aria-label": `Upload the ${what} for ${path}`,
    onchange,
  });
  return h("div", { class: "stack" }, field(path, list), file);
}

/** Resolve to the query that settles the questions, or to null. */
export async function askWhichSheets(questions) {
  const answer = await ask(
    "Which sheets does this encounter mean?",
    questions.map(question),
    "Import",
  );
  return (
    answer &&
    [...answer].flatMap(([path, sheet]) => [
      ["path", path],
      ["sheet", sheet],
    ])
  );
}
