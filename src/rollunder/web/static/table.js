// This browser's line to one fight: the latest view, and the requests that change it.

import { call, Refusal } from "./api.js";

/** The server sends a beat every 4 seconds. */
const SILENCE_MILLISECONDS = 12_000;
const RETRY_MILLISECONDS = 1000;

export class Table extends EventTarget {
  view = null;
  /** Whose screen the GM is looking at, if it is a player's. */
  previewed = null;
  #queue = Promise.resolve();

  constructor(id, path = `fights/${id}`, previewed = null) {
    super();
    Object.assign(this, { path, previewed });
    document.addEventListener("visibilitychange", () => this.listen());
    this.listen();
  }

  tell(kind, detail) {
    this.dispatchEvent(new CustomEvent(kind, { detail }));
  }

  /** Return the path of a route under /api/. */
  to(route, query = {}) {
    const all = new URLSearchParams(this.previewed ? { ...query, as: this.previewed } : query);
    return `${this.path}${route && `/${route}`}${all.size ? `?${all}` : ""}`;
  }

  /** Connect afresh if nothing is heard for a time. A link can die without closing. */
  watch(milliseconds = SILENCE_MILLISECONDS) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.tell("online", false);
      this.listen();
    }, milliseconds);
  }

  hangUp() {
    this.source?.close();
    clearTimeout(this.timer);
  }

  listen() {
    this.hangUp();
    // A browser allows only a few connections to one server, so a tab out of sight holds none.
    if (document.hidden) return;
    const source = new EventSource(`/api/${this.to("stream")}`);
    this.source = source;
    this.watch();
    const heard = () => {
      this.watch();
      this.tell("online", true);
    };
    const ending = (kind) => (event) => {
      this.hangUp();
      this.tell(kind, event && JSON.parse(event.data));
    };
    source.onmessage = ({ data }) => {
      heard();
      this.adopt(JSON.parse(data));
    };
    source.addEventListener("beat", heard);
    source.addEventListener("gone", ending("gone"));
    source.addEventListener("moved", ending("moved"));
    source.onerror = async () => {
      this.tell("online", false);
      if (source.readyState !== EventSource.CLOSED) return;
      const refusal = await this.catchUp().catch((error) => error);
      if ([401, 403].includes(refusal?.status)) ending("moved")();
      else this.watch(RETRY_MILLISECONDS);
    };
  }

  adopt(view) {
    if (this.view && view.version <= this.view.version) return;
    const before = this.view;
    this.view = view;
    this.tell("change", before);
  }

  async catchUp() {
    this.adopt(await this.get(""));
  }

  get(route, query) {
    return call("GET", this.to(route, query));
  }

  post(route, body) {
    return call("POST", this.to(route), { version: this.view.version, ...body });
  }

  /** Make a change to the fight as it was last seen, or else catch up with it. */
  async change(route, body) {
    const version = body?.version ?? this.view.version;
    try {
      this.adopt(await this.post(route, body));
    } catch (error) {
      if (!(error instanceof Refusal) || ![0, 409].includes(error.status)) throw error;
      await this.catchUp().catch(() => {});
      // It may be only the reply that was lost.
      if (error.status === 409 || this.view.version === version) throw error;
    }
  }

  /** Make a change after those that are under way, for a key that is pressed again and again. */
  inTurn(route, body) {
    const done = this.#queue.then(() => this.change(route, body));
    this.#queue = done.catch(() => {});
    return done;
  }

  edit = (edit) => this.change("edit", { edit });
}
