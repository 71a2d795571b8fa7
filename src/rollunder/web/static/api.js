// Talking to the server.

import { toast } from "./dom.js";

export class Refusal extends Error {
  constructor(message, status, questions) {
    super(message);
    this.status = status;
    this.questions = questions;
  }
}

/** Send JSON, or a file as it is, and return the response. Throws a `Refusal`. */
export async function request(method, path, body, headers = {}) {
  const json = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`/api/${path}`, {
    method,
    body: json ? JSON.stringify(body) : body,
    headers: json ? { "content-type": "application/json", ...headers } : headers,
  }).catch(() => {
    throw new Refusal("The server cannot be reached. Is rollunder serve still running?", 0);
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => null);
  throw new Refusal(reply?.error ?? "The server failed.", response.status, reply?.questions);
}

/** The same, but return the JSON reply. */
export const call = async (...values) => (await request(...values)).json().catch(() => null);

export function upload(path, file, { name = file.name ?? "", more = [] } = {}) {
  return call("POST", `${path}?${new URLSearchParams([["name", name], ...more])}`, file);
}

/** Wrap a handler so that a refusal is shown, `inWords`, and it cannot run twice at once. */
export function reporting(handler, inWords = (message) => message) {
  let busy = false;
  return async (...values) => {
    if (busy) return;
    busy = true;
    try {
      await handler(...values);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(inWords(error.message));
    } finally {
      busy = false;
    }
  };
}

/** Wrap slow work so that calls made while it runs become one more run afterwards. */
export function latest(work) {
  let wanted = false;
  let running = null;
  async function drain() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    running ??= drain();
    return running;
  };
}

export async function startFight(encounter) {
  const { id } = await call("POST", "fights", { encounter });
  location.href = `/fights/${id}`;
}
