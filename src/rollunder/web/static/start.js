// The list of fights and encounters.

import { reporting, startFight } from "./api.js";
import { ask } from "./ask.js";
import { button, byId, h, patch } from "./dom.js";
import { discard, drafts, when } from "./draft.js";
import { chooseWith, receive } from "./drop.js";
import "./saved.js";

const keptNames = new Map();
for (const button of document.querySelectorAll("[data-play]")) {
  keptNames.set(button.dataset.play, button.dataset.name);
  button.onclick = reporting(() => startFight(button.dataset.play));
}

function drawDrafts() {
  const row = ({ id, at, kind, source, value, base }) => {
    const isFighter = kind === "fighter";
    const own = isFighter ? (value.changed.name ?? source) : value.name;
    const name = (own === base?.name && keptNames.get(source)) || own || "An encounter";
    const onDiscard = async () => {
      if (await ask(`Discard your unsaved work on ${name}?`, null, "Discard")) discard(id);
      drawDrafts();
    };
    const href = isFighter ? `/fighters/${encodeURIComponent(source)}` : `/prepare?draft=${id}`;
    return h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("strong", {}, name),
        h("p", { class: "muted" }, `${isFighter ? "A fighter" : "An encounter"} · ${when(at)}`),
      ),
      h("a", { class: "button accent", href, "aria-label": `Go on with ${name}` }, "Go on"),
      button("Discard", onDiscard, { class: "quiet", "aria-label": `Discard ${name}` }),
    );
  };
  const unsaved = [...drafts("encounter"), ...drafts("fighter")];
  byId("drafts").hidden = !unsaved.length;
  patch(byId("draft-list"), unsaved.map(row));
}

drawDrafts();
for (const kind of ["pageshow", "storage"]) addEventListener(kind, drawDrafts);
chooseWith(byId("import"), byId("file"), reporting(receive));
