// A list of saved fights, battles or encounters.

import { call, reporting } from "./api.js";
import { when } from "./draft.js";

for (const time of document.querySelectorAll("time[data-at]")) {
  time.textContent = when(1000 * time.dataset.at);
}

for (const button of document.querySelectorAll("[data-rename]")) {
  button.onclick = reporting(async () => {
    const title = prompt("Call it", button.dataset.name);
    if (title === null) return;
    await call("PATCH", button.dataset.rename, { title });
    location.reload();
  });
}

for (const button of document.querySelectorAll("[data-discard]")) {
  button.onclick = reporting(async () => {
    if (!confirm(`Delete ${button.dataset.name} for good?`)) return;
    await call("DELETE", button.dataset.discard);
    location.reload();
  });
}
