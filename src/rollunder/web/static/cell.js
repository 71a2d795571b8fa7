// Data that is edited by replacing it, so that a change can be told and undone.

const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);

function withKey(table, key, value) {
  if (Array.isArray(table)) return table.toSpliced(key, 1, ...(value === undefined ? [] : [value]));
  const changed = { ...table, [key]: value };
  if (value === undefined) delete changed[key];
  return changed;
}

export const isEmpty = (value) => typeof value === "object" && !Object.keys(value ?? {}).length;

/** One place in some data. Setting it to `undefined` takes it out. `was` is what a sheet had. */
export class Cell {
  constructor(get, set, path = "", was = undefined) {
    Object.assign(this, { get, set, path, was });
  }

  at(key, ...further) {
    const set = (value) => this.set(withKey(this.get(), key, value));
    const cell = new Cell(
      () => own(this.get(), key),
      set,
      `${this.path}/${key}`,
      own(this.was, key),
    );
    return further.length ? cell.at(...further) : cell;
  }

  /** The same place, where an empty list or table is no entry at all. */
  get sparse() {
    const set = (value) => this.set(isEmpty(value) ? undefined : value);
    return new Cell(this.get, set, this.path, this.was);
  }

  push(value) {
    this.set([...(this.get() ?? []), value]);
  }
}

/** A value and its history. `settle(before, after)` may amend each change. */
export class Edits extends EventTarget {
  past = [];
  future = [];

  constructor(value, settle = (_, after) => after) {
    super();
    this.value = value;
    const set = (after) => {
      if (JSON.stringify(after) === JSON.stringify(this.value)) return;
      this.future = [];
      this.take(settle(this.value, after), this.past);
    };
    this.root = new Cell(() => this.value, set);
  }

  take(value, history) {
    history.push(this.value);
    this.value = value;
    this.dispatchEvent(new Event("change"));
  }

  /** Go on from a value, with no way back. */
  restart(value) {
    [this.past, this.future] = [[], []];
    this.take(value, []);
  }

  undo() {
    if (this.past.length) this.take(this.past.pop(), this.future);
  }

  redo() {
    if (this.future.length) this.take(this.future.pop(), this.past);
  }

  /** Work two buttons, and Ctrl+Z wherever nobody is typing. */
  equip(undo, redo) {
    [undo.onclick, redo.onclick] = [() => this.undo(), () => this.redo()];
    this.addEventListener("change", () => {
      [undo.disabled, redo.disabled] = [!this.past.length, !this.future.length];
    });
    addEventListener("keydown", (event) => {
      const isTyping = event.target.closest(
        "textarea, dialog, input:not([type=radio], [type=checkbox])",
      );
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      event.shiftKey ? this.redo() : this.undo();
    });
  }
}
