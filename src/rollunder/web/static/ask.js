// A question in a dialog of its own.

import { button, byId, field, h } from "./dom.js";

/** Resolve to the form's data once `yes` is pressed, or else to null. `no` may be left out. */
export function ask(title, content, yes, no = "Cancel") {
  return new Promise((resolve) => {
    const form = h(
      "form",
      { class: "stack", method: "dialog" },
      h("h2", {}, title),
      content,
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary", value: "yes" }, yes),
        no && button(no, () => dialog.close()),
      ),
    );
    const onclose = () => {
      resolve(dialog.returnValue ? new FormData(form) : null);
      document.body.append(byId("toast"));
      dialog.remove();
    };
    const dialog = h("dialog", { class: "asking", "aria-label": title, onclose }, form);
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Resolve to a name for a copy, or to `undefined`. `why` says what stopped a plain Save. */
export async function askNameOfCopy(value, why) {
  const box = h("input", { name: "name", value, required: true, maxlength: 200 });
  const content = [why && h("p", {}, why), field("Name of the copy", box)];
  const asking = ask("Save as a copy", content, "Save the copy");
  box.select();
  return (await asking)?.get("name").trim();
}
