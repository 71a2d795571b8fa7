// Measuring what a change does to an encounter: it plays on, with progress, until it can tell.

import { call, Refusal } from "./api.js";
import { button, dataTable, h, scrolling } from "./dom.js";

const count = (number) => number.toLocaleString("en");

export class Judge {
  /** The server's latest word. */
  trial = null;
  error = "";
  running = false;

  /** `redraw` is called whenever `view` has something new to show. */
  constructor(question, redraw) {
    this.question = question;
    this.redraw = redraw;
  }

  stop() {
    this.running = false;
  }

  /** Play until it can tell or, if it already can, until there are twice as many fights. */
  async play() {
    this.running = true;
    this.error = "";
    const atLeast = this.trial?.next ?? 0;
    this.redraw();
    if (this.busy) return;
    this.busy = true;
    try {
      this.trial ??= await call("POST", "comparisons", this.question);
      while (this.running && this.trial.next && (!this.trial.told || this.trial.runs < atLeast)) {
        this.trial = await call("POST", `comparisons/${this.trial.id}`);
        this.redraw();
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.error = error.message;
      if (error.status === 404) this.trial = null;
    } finally {
      this.running = this.busy = false;
      this.redraw();
    }
  }

  progress() {
    const { runs = 0, next } = this.trial ?? {};
    const stop = () => {
      this.stop();
      this.redraw();
    };
    if (!this.running)
      return (
        (next || this.error) &&
        h(
          "div",
          {},
          button("Play more", () => this.play()),
        )
      );
    return h(
      "div",
      { class: "row" },
      h("progress", { value: next && runs, max: next, "aria-label": "Toward the next look" }),
      h("span", { class: "muted grow" }, `${count(runs)} pairs of fights played`),
      button("Stop", stop),
    );
  }

  table() {
    const { headings, rows, notes } = this.trial;
    return [
      scrolling("Measure by measure", dataTable(headings, rows)),
      ...notes.map((line) => h("p", { class: "muted" }, line)),
    ];
  }

  /** With `folded`, the table lies under the verdict until it is asked for. */
  view({ folded = false } = {}) {
    const { verdict, told } = this.trial ?? {};
    const state = this.running ? "playing" : told ? "told" : "stopped";
    const soFar = verdict && !told && this.running && "So far: ";
    return h(
      "div",
      { class: "stack judge", "data-state": state },
      this.error && h("p", { class: "problem" }, this.error),
      h("p", { role: "status", class: told ? "verdict" : "muted" }, soFar, verdict),
      this.progress(),
      verdict &&
        (folded
          ? h("details", {}, h("summary", {}, "Measure by measure"), this.table())
          : this.table()),
    );
  }
}
