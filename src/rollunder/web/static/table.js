// This browser's line to one fight: the latest view, and the requests that change it.

import { call, Refusal } from "./api.js";

export class Table extends EventTarget {
  view = null;

  constructor(id, path = `fights/${id}`) {
    super();
    this.path = path;
    // A browser allows only a few connections to one server, so a tab out of sight holds none.
    const listenIfSeen = () => {
      this.source?.close();
      if (!document.hidden) this.listen();
    };
    document.addEventListener("visibilitychange", listenIfSeen);
    listenIfSeen();
  }

  tell(kind, detail) {
    this.dispatchEvent(new CustomEvent(kind, { detail }));
  }

  listen() {
    const source = new EventSource(`/api/${this.path}/stream`);
    this.source = source;
    source.onmessage = ({ data }) => this.adopt(JSON.parse(data));
    source.onopen = () => this.tell("online", true);
    source.onerror = () => this.tell("online", false);
    source.addEventListener("gone", ({ data }) => {
      source.close();
      this.tell("gone", JSON.parse(data));
    });
  }

  adopt(view) {
    if (this.view && view.version <= this.view.version) return;
    const before = this.view;
    this.view = view;
    this.tell("change", before);
  }

  get(route) {
    return call("GET", `${this.path}/${route}`);
  }

  post(route, body) {
    return call("POST", `${this.path}/${route}`, { version: this.view.version, ...body });
  }

  /** Make a change to the fight as it was last seen, or else catch up with it. */
  async change(route, body) {
    try {
      this.adopt(await this.post(route, body));
    } catch (error) {
      if (error instanceof Refusal && error.status === 409)
        this.adopt(await call("GET", this.path));
      throw error;
    }
  }

  edit = (edit) => this.change("edit", { edit });
}
