// Finding the count, the figure or the distance that gives the first side a wanted chance.

import { call, Refusal, reporting } from "./api.js";
import { button, byId, field, h, patch, percent, select } from "./dom.js";
import { ID } from "./follow.js";
import { nameOf, pathOf, refreshLibrary } from "./library.js";

const KINDS = {
  count: "number",
  hp: "HP",
  dr: "DR",
  skill: "skill",
  size: "size",
  distance: "distance",
};
const GOALS = [
  ...[95, 90, 80, 65, 50].map((share) => [`win ${share / 100}`, `${share}% to win`]),
  ...[2, 5, 10, 25].map((share) => [`death ${share / 100}`, `${share}% risk of a death`]),
];

/** Say why an answer is not to be used, if it is not. */
function whyNot(found, what, measure, chance) {
  if (found.interrupted) return "Balance ran out of time before it was sure.";
  if (found.reached) return null;
  const [words, nearest] =
    measure === "win" ? ["a win", found.win] : ["a risk of a death", found.any_death];
  return `No ${what} gives ${words} of ${percent(chance)}. The nearest is ${percent(nearest)}, with ${found.count}.`;
}

export class Balance {
  /** What the form holds. The member is known by its `ID`, so that no other can take its place. */
  asked = { by: "count", member: null, goal: "win 0.8" };
  isWorking = false;

  /** `forecast.epoch` tells whether anything has changed since a search began. */
  constructor(edits, forecast, inWords) {
    Object.assign(this, { edits, forecast, inWords });
    byId("balance").onsubmit = (event) => {
      event.preventDefault();
      if (!this.isWorking) this.run();
    };
  }

  get members() {
    return this.edits.value.sides.flatMap((side, s) =>
      side.members.map((entry, m) => ({ entry, s, m })),
    );
  }

  get chosen() {
    return this.members.find(({ entry }) => entry[ID] === this.asked.member) ?? this.members.at(-1);
  }

  say(...content) {
    patch(byId("balanced"), content);
  }

  async apply({ entry, s, m }, by, value, epoch) {
    const member = this.edits.root.at("sides", s, "members", m);
    if (by === "distance") return this.edits.root.at(by).set(value);
    if (by === "count") return member.at(by).set(value);
    const { id } = await call("POST", `${pathOf("fighters", entry.use)}/adjusted`, { by, value });
    if (epoch !== this.forecast.epoch) throw new Refusal("The encounter changed meanwhile.");
    await refreshLibrary();
    const left = by === "hp" && entry.hp > value && { hp: value };
    member.set({ ...member.get(), use: id, ...left });
  }

  async run() {
    const { chosen } = this;
    const { by, goal } = this.asked;
    const [measure, chance] = goal.split(" ");
    const { epoch } = this.forecast;
    const what =
      by === "distance"
        ? "distance"
        : `${by === "count" ? by : KINDS[by]} of ${nameOf(chosen.entry)}`;
    this.isWorking = true;
    this.draw();
    this.say(
      h(
        "p",
        { class: "row muted" },
        h("progress", { "aria-label": "Balancing" }),
        `Trying each ${what}…`,
      ),
    );
    try {
      const body = {
        encounter: this.edits.value,
        side: chosen.s,
        member: chosen.m,
        by,
        [measure]: +chance,
      };
      const found = await call("POST", "balance", body);
      if (epoch !== this.forecast.epoch) throw new Refusal("The encounter changed meanwhile.");
      const refusal = whyNot(found, what, measure, +chance);
      if (refusal) {
        const use = reporting(() => this.apply(chosen, by, found.count, epoch));
        const chances = `${percent(found.win)} to win, in ${found.runs} fights`;
        return this.say(
          h("p", { class: "problem" }, `${refusal} Nothing was changed.`),
          h("div", {}, button(`Use ${found.count} anyway (${chances})`, use, { class: "wrap" })),
        );
      }
      await this.apply(chosen, by, found.count, epoch);
      const copied =
        !["count", "distance"].includes(by) && " That is a copy, which is now among your fighters.";
      this.say(h("p", {}, this.inWords(found.verdict), copied));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(h("p", { class: "problem" }, `${this.inWords(error.message)} Nothing was changed.`));
    } finally {
      this.isWorking = false;
      this.draw();
    }
  }

  draw() {
    const list = (key, pairs, chosen = this.asked[key]) => {
      const onchange = ({ target }) => {
        this.asked[key] = target.value;
        this.draw();
      };
      return select(pairs, chosen, { onchange, name: key });
    };
    const members = this.members.map(({ entry }) => [entry[ID], nameOf(entry)]);
    patch(
      byId("balance"),
      field("Change the", list("by", Object.entries(KINDS))),
      this.asked.by !== "distance" &&
        this.chosen &&
        field("of", list("member", members, this.chosen.entry[ID])),
      field("to give the players", list("goal", GOALS)),
      h(
        "button",
        { "aria-disabled": this.isWorking && "true" },
        this.isWorking ? "Balancing…" : "Balance",
      ),
    );
  }
}
