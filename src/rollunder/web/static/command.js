// The GM's box: a typed line, what the server makes of it, and the words that could come next.

import { latest, reporting } from "./api.js";
import { byId, h, patch } from "./dom.js";

const NOTHING = { completions: [], reading: "", problem: "" };

export function commandBox(table) {
  const [box, list, hint] = ["command", "completions", "reading"].map(byId);
  let reply = NOTHING;
  let chosen = -1;
  const earlier = [];

  function draw() {
    const isOpen = document.activeElement === box;
    const option = ({ word, example }, index) =>
      h(
        "li",
        { id: `completion-${index}`, role: "option", "aria-selected": String(index === chosen) },
        word,
        example && h("small", {}, example),
      );
    patch(list, isOpen ? reply.completions.map(option) : []);
    list.hidden = !list.children.length;
    box.ariaExpanded = !list.hidden;
    if (chosen < 0 || list.hidden) box.removeAttribute("aria-activedescendant");
    else box.setAttribute("aria-activedescendant", `completion-${chosen}`);
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
    const isMidWord = !list.hidden && !box.value.endsWith(" ");
    const problem = isMidWord ? "Tab completes the word." : reply.problem;
    hint.textContent = box.value && (reply.reading ? `Enter: ${reply.reading}` : problem);
  }

  const ask = latest(async () => {
    const text = box.value;
    const fresh = await table.get("completions", { text }).catch(() => NOTHING);
    if (text !== box.value) return;
    [reply, chosen] = [fresh, -1];
    draw();
  });

  function put(line) {
    box.value = line;
    chosen = -1;
    ask.pending = ask();
  }

  const run = reporting(async () => {
    const text = box.value;
    await table.change("command", { text });
    earlier.push(text);
    if (box.value === text) box.value = "";
    [reply, chosen] = [NOTHING, -1];
    draw();
    if (table.view.because === "gm") box.blur();
  });

  async function complete() {
    await ask.pending;
    const completion = reply.completions[Math.max(chosen, 0)];
    if (completion) put(completion.line);
  }

  box.oninput = box.onfocus = () => put(box.value);
  box.onblur = draw;
  box.onkeydown = (event) => {
    const { key } = event;
    const count = reply.completions.length;
    if (key === "Escape") box.blur();
    else if (key === "ArrowUp" && !box.value && chosen < 0 && earlier.length) put(earlier.at(-1));
    else if ((key === "ArrowDown" || key === "ArrowUp") && count) {
      chosen =
        key === "ArrowDown" ? (chosen + 1) % count : (Math.max(chosen, 0) + count - 1) % count;
      draw();
    } else if (key === "Enter" && chosen >= 0) complete();
    else if (key === "Tab" && !event.shiftKey && box.value && (count || !reply.reading)) complete();
    else return;
    event.preventDefault();
  };
  // Pressing a completion must not take the focus, and with it a phone's keyboard, from the box.
  list.onmousedown = (event) => event.preventDefault();
  list.onclick = ({ target }) => {
    const completion = reply.completions[[...list.children].indexOf(target.closest("li"))];
    if (completion) put(completion.line);
  };
  box.form.onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim()) run();
  };
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input:not([type=number], [type=radio]), textarea");
    if (event.key !== "/" || isTyping || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    box.focus();
  });
}
