// Messages not yet answered, oldest first. Each has a key that makes it count once, and outlasts a reload.

import { patience, sleep } from "./api.js";

const DOUBLE_TAP = 400; // Milliseconds.
const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const LOST = "Connection lost. Your message is kept, and will be sent as soon as Viva is back.";

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  #waiting = [];
  #pressed = {}; // The latest button's text, and when it was pressed.

  constructor(api) {
    this.api = api;
  }

  get isEmpty() {
    return !this.#waiting.length;
  }

  add(message) {
    this.#waiting.push(message);
    this.api.keep("outbox", this.#waiting);
  }

  settleOldest() {
    this.#waiting.shift();
    this.api.keep("outbox", this.isEmpty ? null : this.#waiting);
  }

  /** Note that a button was pressed, and tell whether that only repeats its last press. */
  isDoubleTap(text) {
    const [last, at] = [this.#pressed, performance.now()];
    this.#pressed = { text, at };
    return (
      (last.text === text && at - last.at < DOUBLE_TAP) || this.#waiting.some((each) => each.text === text)
    );
  }

  /** Send until it is answered or refused. `afresh` tells that the session had ended, so a new one began. */
  async deliver({ label, ...message }, { notify, trouble }) {
    for (let tries = 0, afresh = false; ; tries++) {
      try {
        return { ...(await this.api.stream("chat/messages", { ...message, zone: ZONE }, notify)), afresh };
      } catch (error) {
        if (error.status === 401 && !afresh) afresh = true;
        else if (!error.temporary) throw error;
        else (trouble(error.status ? error.message : LOST), await sleep(patience(tries)));
      }
    }
  }
}
