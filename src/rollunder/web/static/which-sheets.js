// Asking the GM which kept sheet or map each doubtful path of an imported encounter means.

import { reporting, upload } from "./api.js";
import { button, byId, field, h, show } from "./dom.js";

function question({ path, likely, map }) {
  const what = map ? "map" : "sheet";
  const option = (id, label) => h("option", { value: id }, label);
  const list = h(
    "select",
    { required: true, "data-path": path },
    option("", likely.length ? `Choose a ${what}` : `Upload its ${what}`),
    likely.map(({ id, name, description }) => option(id, map ? name : `${name}: ${description}`)),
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

/** `onAnswer` gets the query that settles the questions. */
export function askWhichSheets(questions, onAnswer) {
  const dialog = byId("which-sheets");
  const answer = reporting(onAnswer);
  const onsubmit = (event) => {
    event.preventDefault();
    answer(
      [...dialog.querySelectorAll("select")].flatMap((list) => [
        ["path", list.dataset.path],
        ["sheet", list.value],
      ]),
    );
  };
  const cancel = button("Cancel", () => dialog.close());
  document.body.append(byId("toast"));
  show(
    dialog,
    h(
      "form",
      { class: "stack", onsubmit },
      h("h2", {}, "Which sheets does this encounter mean?"),
      questions.map(question),
      h("div", { class: "row" }, h("button", { class: "primary" }, "Import"), cancel),
    ),
  );
  dialog.showModal();
}
