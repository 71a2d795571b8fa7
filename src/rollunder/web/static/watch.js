// Watching one of the simulated fights on the map, and taking it over at the table.

import { call, reporting } from "./api.js";
import { fit } from "./camera.js";
import { button, byId, h, patch } from "./dom.js";

const MILLISECONDS_A_TURN = 900;

/** Each frame has only what changed. Give each all that is then so. */
function filled(frames) {
  const cards = new Map();
  let last = {};
  return frames.map((frame) => {
    for (const card of frame.fighters) cards.set(card.name, card);
    last = { ...last, ...frame, fighters: [...cards.values()] };
    return last;
  });
}

export class Watch {
  run = null;
  timer = null;
  /** Where the editor was looking from. */
  camera = null;
  /** The camera that keeps up with the fight, until the GM looks elsewhere. */
  following = null;

  constructor(editor) {
    this.editor = editor;
    this.takeOver = reporting(async () => {
      const { plan, number, frames, at } = this.run;
      this.play(false);
      const { id } = await call("POST", "runs/fight", {
        encounter: plan,
        run: number,
        second: frames[at].second,
      });
      location.href = `/fights/${id}`;
    });
  }

  async open(plan, number, title) {
    const { frames, whole } = await call("POST", "runs", { encounter: plan, run: number });
    if (plan !== this.editor.edits.value) return;
    this.run = { plan, number, title, whole, frames: filled(frames), at: 0 };
    const { board } = this.editor;
    this.camera = board.camera;
    board.camera = this.following = null;
    this.editor.isLent = true;
    this.editor.draw();
    this.play(!matchMedia("(prefers-reduced-motion)").matches);
    byId("map-panel").scrollIntoView({ block: "start" });
    byId("watch").querySelector("[data-key=play]").focus({ preventScroll: true });
  }

  close() {
    if (!this.run) return;
    clearInterval(this.timer);
    this.run = this.timer = null;
    this.editor.isLent = false;
    this.editor.board.camera = this.camera;
    this.editor.board.element.classList.remove("playing");
    patch(byId("watch"));
    this.editor.draw();
  }

  play(isOn) {
    const { run } = this;
    clearInterval(this.timer);
    if (isOn && run.at === run.frames.length - 1) run.at = 0;
    const step = () => (++run.at < run.frames.length - 1 ? this.draw() : this.goTo(run.at));
    this.timer = isOn ? setInterval(step, MILLISECONDS_A_TURN) : null;
    this.draw();
  }

  goTo(at) {
    this.run.at = Math.max(0, Math.min(at, this.run.frames.length - 1));
    this.play(false);
  }

  draw() {
    const { frames, at, title, whole } = this.run;
    const frame = frames[at];
    const { board, stage } = this.editor;
    board.element.classList.add("playing");
    if (board.camera === this.following) {
      const present = frame.fighters.filter(({ state }) => state !== "fled");
      const focus = present.find(({ name }) => name === frame.turn);
      const ground = board.hasEdges ? board.ground.shapes : null;
      board.camera = this.following = fit(present, board.size, this.following, { ground, focus });
    }
    board.show({
      ...stage,
      ...frame,
      doors: frame.doors ?? [],
      marked: frame.turn,
      isDark: this.run.plan.light < 0,
    });
    const slider = { type: "range", min: 0, max: frames.length - 1, value: at, class: "grow" };
    const about = { "aria-label": "Turn", "aria-valuetext": `Second ${frame.second}` };
    const lines = frame.lines.length ? frame.lines : [["", "The sides are lined up."]];
    const hurt = frame.fighters.filter(
      ({ sheet, state }) => sheet.hp < sheet.max_hp || state !== "fighting",
    );
    const standing = ({ name, sheet, state, awaited }) =>
      h(
        "span",
        { class: "tag" },
        `${name}: ${awaited ? "to come" : state === "fighting" ? `${sheet.hp} of ${sheet.max_hp} HP` : state}`,
      );
    patch(
      byId("watch"),
      h(
        "div",
        { class: "row" },
        h(
          "b",
          { class: "grow" },
          `${title}: second ${frame.second} of ${frames.at(-1).second}${whole ? "" : " shown"}`,
        ),
        button(`Take over from second ${frame.second}`, this.takeOver, {
          class: "accent",
          "data-key": "take",
        }),
        button("Back to editing", () => this.close()),
      ),
      h(
        "div",
        { class: "row" },
        button(this.timer ? "Pause" : "Play", () => this.play(!this.timer), { "data-key": "play" }),
        button("‹", () => this.goTo(at - 1), { "aria-label": "The turn before" }),
        button("›", () => this.goTo(at + 1), { "aria-label": "The next turn" }),
        h("input", {
          ...slider,
          ...about,
          oninput: ({ target }) => this.goTo(+target.value),
          onchange: () => {},
        }),
      ),
      h(
        "div",
        { class: "told", tabindex: 0, role: "log", "aria-label": "This turn" },
        lines.map(([tone, text]) => h("p", { class: tone }, text)),
      ),
      h("div", { class: "row" }, hurt.map(standing)),
    );
  }
}
