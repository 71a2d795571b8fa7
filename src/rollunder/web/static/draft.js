// Work that is not saved yet. It lives in the browser, and outlasts leaving the page or closing it.
//
// A tab's own draft is in its history entry too, so two tabs on one file keep a draft each.

const PREFIX = "draft ";
const fresh = () => Math.random().toString(36).slice(2);

function read(id) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

/** List the drafts of a kind, the latest first. Each has its `source`, `version` and `value`. */
export function drafts(kind) {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const all = ids.map((key) => read(key.slice(PREFIX.length)));
  return all.filter((each) => each?.kind === kind).sort((one, other) => other.at - one.at);
}

export const discard = (id) => localStorage.removeItem(PREFIX + id);
export const when = (at) =>
  new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export class Draft {
  /** What this page last wrote or took up. */
  last = null;

  constructor(kind) {
    this.kind = kind;
    this.isSafe = true;
    // What is being typed counts once its box loses the focus.
    addEventListener("beforeunload", (event) => {
      document.activeElement?.blur();
      if (!this.isSafe) event.preventDefault();
    });
  }

  /** Take up this tab's own draft, or else the latest that `fits`. */
  resume(fits) {
    const own = history.state?.draft;
    this.last = own === undefined ? (drafts(this.kind).find(fits) ?? null) : own;
    history.replaceState({ draft: this.last }, "");
    return this.last;
  }

  /** Say whether no other tab has written to the draft since this one did. */
  get isOwn() {
    return this.last !== null && (read(this.last.id)?.stamp ?? this.last.stamp) === this.last.stamp;
  }

  /** `more` is whatever else a page needs in order to take it up again. */
  remember(source, version, value, more = {}) {
    const id = this.isOwn ? this.last.id : fresh();
    const text = JSON.stringify({
      id,
      stamp: fresh(),
      at: Date.now(),
      kind: this.kind,
      source,
      version,
      value,
      ...more,
    });
    this.last = JSON.parse(text);
    history.replaceState({ draft: this.last }, "");
    try {
      localStorage.setItem(PREFIX + id, text);
      this.isSafe = true;
    } catch {
      this.isSafe = false;
    }
  }

  forget(address) {
    if (this.isOwn) discard(this.last.id);
    [this.last, this.isSafe] = [null, true];
    history.replaceState({ draft: null }, "", address);
  }
}
