// A calculator's page. The server draws all of it, and this asks again whenever a box changes.

import { latest, reporting, upload } from "./api.js";
import { byId, h, patch, saveFile, toast } from "./dom.js";
import { Judge } from "./judge.js";
import { addOwnFile } from "./own-files.js";

const form = byId("inputs");
const answer = byId("answer");
const USES = {
  fighters: () => ["Prepare an encounter", "/prepare"],
  armies: (id) => ["Run a battle with it", `/battles?${new URLSearchParams({ army: id })}`],
  loadouts: (id) => ["See it", `/tools/armor?${new URLSearchParams({ loadout: id })}`],
};

let judge;
function startJudging() {
  const question = byId("judging")?.dataset.question;
  if (question && question === judge?.asked) return judge.redraw();
  judge?.stop();
  judge = null;
  if (!question) return;
  const own = new Judge(JSON.parse(question), () => {
    if (judge === own) patch(byId("judging"), own.view());
  });
  judge = Object.assign(own, { asked: question });
  own.play();
}

const typed = () => `${location.pathname}?${new URLSearchParams(new FormData(form))}`;

/** An entry has been removed since the request in hand was sent, and its reply would put it back. */
let isOutdated = false;

const workOut = latest(async () => {
  const address = typed();
  isOutdated = false;
  answer.ariaBusy = "true";
  const response = await fetch(address).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  if (isOutdated) return;
  if (page.getElementById("answer")) {
    history.replaceState(null, "", address);
    for (const id of ["menus", "inputs", "answer"])
      patch(
        byId(id),
        [...page.getElementById(id).childNodes].map((e) => document.importNode(e, true)),
      );
  } else {
    const why = page.querySelector("main p")?.textContent ?? "The server cannot be reached.";
    patch(answer, h("p", { class: "panel problem", role: "alert" }, why));
  }
  answer.ariaBusy = "false";
  startJudging();
});

/** Where the answer lies under the form, go down to it. */
function showAnswer() {
  if (answer.offsetTop > form.offsetTop) answer.scrollIntoView();
}

form.onchange = workOut;
form.onsubmit = async (event) => {
  event.preventDefault();
  await workOut();
  showAnswer();
};

/** Go to this page with one box's entries changed. */
function reloadWith(name, change) {
  const query = new URLSearchParams(new FormData(form));
  const entries = change(query.getAll(name).filter(Boolean));
  query.delete(name);
  for (const each of entries) query.append(name, each);
  location.search = query;
}

const fileOf = ({ name, text }) => new File([text], `${name.replace(/[\\/]/g, " ")}.toml`);

const DEEDS = {
  add: (_, { shelf, control }) => addOwnFile(shelf, (id) => reloadWith(control, () => [id])),
  async delete({ dataset: { name } }, { shelf, control }) {
    const { remove } = await import("./library.js");
    if (!(await remove(`own/${shelf}`, name))) return;
    reloadWith(control, (entries) => entries.filter((each) => each !== name));
  },
  remove(button) {
    const first = button.parentElement.querySelector("[name]");
    first.value = "";
    first.focus();
    isOutdated = true;
    workOut();
  },
  async keep(button, made) {
    const path = made.shelf === "fighters" ? "fighters" : `own/${made.shelf}`;
    const { id } = await upload(path, fileOf(made));
    const [label, href] = USES[made.shelf](id);
    const link = h("a", { class: "button accent", href }, label);
    button.replaceWith(link);
    link.focus();
    toast(`Kept as ${id}.`);
  },
  download(_, made) {
    const file = fileOf(made);
    saveFile(file, file.name);
  },
};

const act = reporting((button) =>
  DEEDS[button.dataset.do](button, button.closest("[data-shelf]")?.dataset),
);
addEventListener("click", (event) => {
  if (event.target.dataset.do) act(event.target);
  if (event.target.hash === "#print") {
    event.preventDefault();
    print();
  }
});

for (const current of document.querySelectorAll("#menus [aria-current]"))
  current.scrollIntoView({ block: "nearest", inline: "center" });
if (location.search) {
  history.scrollRestoration = "manual";
  showAnswer();
}
startJudging();
