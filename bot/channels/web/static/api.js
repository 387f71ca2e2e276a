// Talks to the server. The session travels in a header, never in a cookie, so it works from any site.

export const ROOT = new URL("..", import.meta.url);
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
export const patience = (tries) => Math.min(400 * 2 ** tries, 4000);

/** A failure that is fit to show. Status 0 means that the server was not reached. */
export class Refusal extends Error {
  constructor(status, message = "Can't reach Viva. Check that it is running and that you are online.") {
    super(message);
    this.status = status;
  }

  get temporary() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export class Api {
  #memory = {};
  #joining = null;

  constructor(scope) {
    this.scope = `viva:${scope}:`;
  }

  /** A value kept across reloads, or for this visit where the browser allows no storage. */
  recall(name) {
    try {
      return JSON.parse(localStorage.getItem(this.scope + name));
    } catch {
      return this.#memory[name] ?? null;
    }
  }

  keep(name, value) {
    this.#memory[name] = value;
    try {
      if (value === null) localStorage.removeItem(this.scope + name);
      else localStorage.setItem(this.scope + name, JSON.stringify(value));
    } catch {
      // The copy in memory serves.
    }
  }

  async fetch(method, path, body) {
    const session = this.recall("session");
    const headers = session ? { Authorization: `Bearer ${session}` } : {};
    if (body && !(body instanceof Blob)) {
      headers["Content-Type"] = "application/json";
      body = JSON.stringify(body);
    }
    const sent = fetch(new URL(`api/${path}`, ROOT), { method, headers, body, credentials: "omit" });
    const response = await sent.catch(() => Promise.reject(new Refusal(0)));
    if (response.ok) return response;
    if (response.status === 401 && session === this.recall("session")) this.keep("session", null);
    const { error } = await response.json().catch(() => ({}));
    throw new Refusal(response.status, error ?? `Viva could not answer (error ${response.status}).`);
  }

  async call(method, path, body) {
    const response = await this.fetch(method, path, body);
    return response.json().catch(() => Promise.reject(new Refusal(0)));
  }

  /** Trade the owner's link for a session or, with no link, become an anonymous learner. */
  async signIn(link) {
    const { session } = await this.call("POST", "chat/session", { link });
    this.keep("session", session);
  }

  /** A visitor becomes a learner only once there is something to keep. */
  async join() {
    if (this.recall("session")) return;
    this.#joining ??= this.signIn().finally(() => (this.#joining = null));
    await this.#joining;
  }

  async change(method, path, body) {
    await this.join();
    return this.call(method, path, body);
  }

  /** Post, and read lines of JSON: notices for `notify`, then the outcome, which is returned. */
  async stream(path, body, notify) {
    await this.join();
    const reader = (await this.fetch("POST", path, body)).body
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let rest = ""; ;) {
      const { value } = await reader.read().catch(() => ({}));
      if (value === undefined) throw new Refusal(0);
      const lines = (rest + value).split("\n");
      rest = lines.pop();
      for (const event of lines.filter(Boolean).map((line) => JSON.parse(line))) {
        if (event.error) throw new Refusal(event.status, event.error);
        if (!event.notice) return event;
        notify(event.notice);
      }
    }
  }
}
