// The odds of the encounter being prepared: who wins, how far to trust it, and who falls.

import { call, latest, Refusal, reporting } from "./api.js";
import { button, byId, dataTable, h, patch, percent, sideClass } from "./dom.js";
import { planWords } from "./encounter-fields.js";
import { fighterLink } from "./finding.js";
import { fold } from "./form.js";
import { entryOf } from "./library.js";
import { limits, winOdds } from "./odds.js";

const RUNS = { typical: "A typical fight", best: "The best fight", worst: "The worst fight" };
const NEEDS_A_RULE = /has no effect unless the rule (\S+) is on/;

const brief = ({ trust, sides }) =>
  trust === "low" ? "Low trust" : `${percent(sides[0].win)} to win`;

export class Forecast {
  /** Counts the changes to all that the odds rest on. */
  epoch = 0;
  result = null;
  problem = null;
  /** The plans as ranked, or a word on why they are not. */
  ranking = null;

  /** `onResult(result)` hears of fresh odds, and `onWatch(run, title)` of a run to show. */
  constructor(edits, inWords, handlers) {
    Object.assign(this, { edits, inWords }, handlers);
    this.work = latest(() => this.workOut());
  }

  get isFresh() {
    return this.shown === this.epoch;
  }

  update() {
    this.epoch += 1;
    this.ranking = null;
    this.draw();
    this.work();
  }

  async workOut() {
    const { epoch } = this;
    const plan = this.edits.value;
    [this.result, this.problem] = await this.oddsOf(plan);
    this.shown = epoch;
    if (this.isFresh) this.onResult(this.result);
    this.draw();
  }

  async oddsOf(plan) {
    if (plan.sides.some((side) => !side.members.length)) return [null, null];
    try {
      return [await call("POST", "odds", plan), null];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return [null, this.inWords(error.message)];
    }
  }

  async rank() {
    const { epoch } = this;
    this.ranking = "Trying each plan…";
    this.draw();
    const found = await call("POST", "plans", this.edits.value).catch((error) =>
      this.inWords(error.message),
    );
    if (epoch === this.epoch) this.ranking = found;
    this.draw();
  }

  plans() {
    const { ranking } = this;
    if (!ranking)
      return h(
        "div",
        {},
        button("Rank the plans", () => this.rank()),
      );
    if (typeof ranking === "string") return h("p", { class: "muted", role: "status" }, ranking);
    const own = this.edits.root.at("sides", 0, "plan");
    const row = ({ name, win, any_death }) => [
      planWords(name),
      percent(win),
      percent(any_death),
      name === (own.get() ?? "advance")
        ? "theirs"
        : button("Use", () => own.set(name), {
            class: "quiet",
            "aria-label": `Use the plan: ${planWords(name)}`,
          }),
    ];
    return [
      h("p", {}, ranking.verdict),
      dataTable(
        ["Plan", ">Wins", ">A death", [">", h("span", { class: "unseen" }, "Use")]],
        ranking.plans.map(row),
        { "aria-label": "Plans" },
      ),
      h(
        "p",
        { class: "muted" },
        `${ranking.runs.toLocaleString()} fights of each, on the same dice.`,
      ),
    ];
  }

  falls() {
    const row = ({ name, side, falls, dies, cause }) => [
      [
        h("b", { class: `who ${sideClass(side)}` }, name),
        cause && h("div", { class: "muted" }, `mostly to ${cause}`),
      ],
      percent(falls),
      percent(dies),
    ];
    const where = this.edits.value.map
      ? "Tick “Show where they fall” under the map."
      : "Choose a map to see where.";
    return [
      dataTable(["Fighter", ">Falls", ">Dies"], this.result.falls.map(row), {
        "aria-label": "Who falls",
      }),
      h("p", { class: "muted" }, where),
    ];
  }

  leftOut() {
    const members = this.edits.value.sides.flatMap((side) => side.members).map(entryOf);
    return Object.entries(this.result.ignored).map(([name, items]) => {
      const fighter = members.find((each) => each?.name === name);
      return h(
        "p",
        { class: "muted" },
        h("b", {}, `${name}: `),
        this.inWords(items.join(", ")),
        " ",
        fighter && fighterLink(fighter, "Correct", { class: null }),
      );
    });
  }

  /** Offer to switch on each rule without which something that was set does nothing. */
  switches() {
    const rules = this.edits.root.at("rules");
    const wanted = new Set(
      this.result.warnings.flatMap((each) => each.match(NEEDS_A_RULE)?.[1] ?? []),
    );
    const turnOn = (rule) =>
      rules.set([...(rules.get() ?? []).filter((each) => each !== `-${rule}`), rule]);
    return [...wanted].map((rule) =>
      h(
        "div",
        {},
        button(`Turn on ${rule}`, () => turnOn(rule), { class: "wrap" }),
      ),
    );
  }

  told() {
    const { result } = this;
    const trust = limits({ ...result, warnings: result.warnings.map(this.inWords) });
    const [bars, verdict] = [winOdds(result), h("p", {}, this.inWords(result.verdict))];
    const size = `${result.runs.toLocaleString()} simulated fights, ${result.mean_length.toFixed(0)} s long on average.`;
    return [
      result.trust === "low" ? [verdict, trust, ...bars] : [...bars, verdict, trust],
      this.switches(),
      h("p", { class: "muted" }, size),
    ];
  }

  draw() {
    const { result, problem, isFresh } = this;
    const waiting =
      this.shown === undefined
        ? "Working out the odds…"
        : "Add fighters to each side to see who wins.";
    patch(
      byId("odds"),
      result ? this.told() : h("p", { class: problem ? "problem" : "muted" }, problem ?? waiting),
    );
    byId("odds").classList.toggle("stale", !isFresh);
    byId("odds").ariaBusy = !isFresh;
    byId("odds-working").hidden = isFresh;
    byId("odds-brief").textContent = result && isFresh ? brief(result) : "Odds";
    byId("balance").hidden = !result;
    const watch = ([name, title]) =>
      button(
        name,
        reporting(() => this.onWatch(result.notable[name], title)),
        { disabled: !isFresh, "aria-label": `Watch ${title.toLowerCase()}` },
      );
    patch(
      byId("odds-more"),
      result && [
        h(
          "div",
          { class: "row watching" },
          h("span", { class: "grow" }, "Watch a fight"),
          Object.entries(RUNS).map(watch),
        ),
        Object.keys(result.ignored).length > 0 &&
          fold("left out", "What these odds leave out", () => this.leftOut()),
        fold("falls", "Who falls", () => this.falls()),
        fold("plans", "Which plan is best", () => this.plans()),
      ],
    );
  }
}
