// What a person has picked and typed for a question. It outlasts a redraw, a reload and an undo.

const MOST_KEPT = 50;

export class Intent {
  /** The [topic, value] pairs that have been chosen. */
  picks = [];
  /** What is in the dice box. */
  dice = "";

  constructor(fight) {
    this.name = `intents ${fight}`;
    this.all = new Map(JSON.parse(sessionStorage.getItem(this.name) ?? "[]"));
  }

  /** Turn to a view's question. The GM's edits leave that as it was. */
  turnTo({ asked, asking }) {
    this.question = `${asked} ${asking.fighter}`;
    Object.assign(this, { picks: [], dice: "" }, this.all.get(this.question));
  }

  set(change, question = this.question) {
    const kept = { ...this.all.get(question), ...change };
    this.all.delete(question);
    this.all.set(question, kept);
    if (question === this.question) Object.assign(this, change);
    sessionStorage.setItem(this.name, JSON.stringify([...this.all].slice(-MOST_KEPT)));
  }
}
