// The page of players' codes.

import { call, reporting } from "./api.js";

for (const button of document.querySelectorAll("[data-revoke]")) {
  const fighter = button.dataset.revoke;
  button.onclick = reporting(async () => {
    if (!confirm(`Shut out every phone that plays ${fighter}, and make a new code?`)) return;
    await call("POST", "links/revoke", { fighter });
    location.reload();
  });
}
