// A list of saved fights or battles.

import { call, reporting } from "./api.js";

for (const time of document.querySelectorAll("time[data-at]")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(1000 * time.dataset.at).toLocaleString([], style);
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
