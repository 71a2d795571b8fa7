// The list of fights and encounters.

import { call, reporting, startFight, upload } from "./api.js";
import { byId } from "./dom.js";
import { askWhichSheets } from "./which-sheets.js";

for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(1000 * time.dataset.at).toLocaleString([], style);
}

for (const button of document.querySelectorAll("[data-play]")) {
  button.onclick = reporting(() => startFight(button.dataset.play));
}

for (const button of document.querySelectorAll("[data-delete]")) {
  button.onclick = reporting(async () => {
    if (!confirm(`Delete ${button.dataset.name} for good?`)) return;
    await call("DELETE", button.dataset.delete.replace("/api/", ""));
    location.reload();
  });
}

for (const button of document.querySelectorAll("[data-rename]")) {
  button.onclick = reporting(async () => {
    const title = prompt("Call this saved fight", button.dataset.name);
    if (title === null) return;
    await call("PATCH", `fights/${button.dataset.rename}`, { title });
    location.reload();
  });
}

async function importEncounter(file, more) {
  const { id } = await upload("encounters/import", file, { more });
  location.href = `/prepare?encounter=${encodeURIComponent(id)}`;
}

byId("import").onclick = () => byId("file").click();
byId("file").onchange = reporting(async ({ target }) => {
  const [file] = target.files;
  const isFight = (await file.slice(0, 200).text()).includes("{");
  target.value = "";
  if (isFight && !file.name.toLowerCase().endsWith(".toml")) {
    location.href = `/fights/${(await upload("fights/import", file)).id}`;
  } else {
    await importEncounter(file).catch((error) => {
      if (!error.questions) throw error;
      askWhichSheets(error.questions, (answers) => importEncounter(file, answers));
    });
  }
});
