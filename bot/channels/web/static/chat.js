// The conversation, as both the page and the widget show it.

import { patience, ROOT, sleep } from "./api.js";
import { composer, PROMPT } from "./composer.js";
import { button, fill, h, icon, modal } from "./dom.js";
import { cardPlace, choiceRow, learnerSaid, problem, redraw, tutorSaid, wholeCard } from "./messages.js";
import { newKey, Outbox } from "./outbox.js";
import { Voice } from "./voice.js";

const SHOWN_TURNS = 200;
const HEARD = "heard-"; // Starts the key of a spoken message, so that history can show it as one.

/** Fires "change" whenever the learner's progress or identity may have changed. */
export class Chat extends EventTarget {
  #outbox;
  #sending = Promise.resolve();
  #labels = new Map(); // What each button said, so that history shows that and not its command.
  #turn = null; // The turn up to which the log is complete.
  #loading = null;
  seen = 0; // The latest turn on this screen. Every message names it, so none answers a question unseen.

  /** `deck` keeps the chat to one deck; `openCard` replaces the plain view of a card. */
  constructor(api, { deck = "", openCard } = {}) {
    super();
    Object.assign(this, { api, deck, state: null });
    this.openCard = openCard ?? ((id) => this.#showCard(id));
    this.#outbox = new Outbox(api);
    this.voice = new Voice(this);
    this.welcome = h("div.welcome");
    this.log = h("div.log", { role: "log", "aria-label": "Conversation" });
    this.typing = h("div.typing", { role: "status" });
    this.scroller = h(
      "section.scroller",
      { tabindex: 0, "aria-label": "Messages" },
      h("div.column", this.welcome, this.log, this.typing),
    );
    this.status = h("p.status", { role: "status" });
    const { input, commands, form } = composer(this);
    this.input = input;
    const dock = h("div.dock", this.status, commands, this.voice.bar, form);
    this.element = h("div.chat", this.scroller, dock);
    // The learner may have gone on in another tab or channel.
    document.addEventListener("visibilitychange", () => document.hidden || this.load());
  }

  /** Where dialogs go: on the page the chat may be hidden, and in the widget the body is the host's. */
  get root() {
    return this.element.closest("body") ?? this.element;
  }

  /** Show the conversation, and send what an earlier visit left unanswered. */
  start() {
    this.api.recall("outbox")?.forEach((message) => this.#post(message));
    return this.load();
  }

  /** Fetch the state, waiting out a server that is away or still starting. */
  load() {
    return (this.#loading ??= this.#load().finally(() => (this.#loading = null)));
  }

  /** Load for a learner who may now be another. */
  async reload() {
    await this.#loading;
    this.#turn = null;
    await this.load();
  }

  /** Go on as another learner, or as nobody, with nothing left of the last. */
  restart(session, notice) {
    this.voice.stop();
    for (const name of ["outbox", "draft", "paste"]) this.api.keep(name, null);
    this.api.keep("session", session);
    this.api.keep("notice", notice);
    this.input.value = "";
    this.#labels.clear();
    this.dispatchEvent(new Event("restart"));
    return this.reload();
  }

  async #load() {
    for (let tries = 0; !(await this.#fetchState()); tries++)
      await sleep(this.state ? 1000 : patience(tries));
  }

  async #fetchState() {
    const idleSince = this.#outbox.isEmpty ? this.#sending : null;
    let state;
    try {
      state = await this.api.call("GET", `chat/state?${new URLSearchParams({ deck: this.deck })}`);
    } catch (error) {
      // A browser does not tell a page whether another site is away or has refused it.
      const why =
        ROOT.origin === location.origin
          ? ""
          : " It may be off, or its owner may have to add this site to VIVA_WEB_ORIGINS.";
      this.#tell(error.status ? error.message : `Can't reach Viva.${why} Trying again…`);
      return false;
    }
    const changed = JSON.stringify(state) !== JSON.stringify(this.state);
    if (state.away && state.away !== this.state?.away) this.#turn = null;
    this.state = state;
    this.#tell(
      state.ready ? "" : "Viva is still starting. Go ahead: your message will be answered in a moment.",
    );
    if (changed) this.#showWelcome();
    // History that was read while a message was under way may lack it.
    if (idleSince === this.#sending) this.#showHistory();
    if (changed) this.dispatchEvent(new Event("change"));
    return state.ready;
  }

  #showWelcome() {
    const { suggestions, title, missing } = this.state;
    const suggestion = ({ say, label, about }) => {
      this.#labels.set(say, label);
      return button(
        "suggestion",
        () => this.say(say, { label }),
        h("b", { dir: "auto" }, label),
        h("span", about),
      );
    };
    fill(
      this.welcome,
      h("h2", { dir: "auto" }, title),
      h(
        "p",
        "I explain from the notes, mark answers in your own words, and bring back what you are about to forget.",
      ),
      [missing, this.api.recall("notice")].map((text) => text && problem(text)),
      h("div.suggestions", suggestions.map(suggestion)),
    );
  }

  #showHistory() {
    const { history, away, suggestions } = this.state;
    const turn = history.at(-1)?.reply.turn ?? 0;
    if (turn === this.#turn) return;
    [this.#turn, this.seen, this.asking, this.learning] = [turn, turn, false, false];
    this.input.placeholder = PROMPT;
    // A screen reader should announce new replies, not recite the old ones.
    this.log.ariaLive = "off";
    setTimeout(() => (this.log.ariaLive = "polite"), 100);
    fill(
      this.log,
      history.map(({ said, key, reply }) => [
        learnerSaid(this.#label(said), key.startsWith(HEARD)),
        this.#drawn(reply, key),
      ]),
    );
    if (away) {
      if (!this.asking) this.#retire();
      const choices = choiceRow(suggestions.slice(0, 3), ({ say, label }) => this.say(say, { label }));
      this.log.append(h("article.tutor.return", h("div.message", h("p", away), choices)));
    }
    this.reveal();
  }

  #label(said) {
    return (
      (said.startsWith("/") && this.#labels.get(said)) ||
      said.replace(/\b(?:topics=)?(card|deck):\w{16}\b/, "this $1")
    );
  }

  #drawn(reply, key) {
    const choices = reply.messages.flatMap((message) => message.choices);
    choices.forEach(({ say, label }) => this.#labels.set(say, label));
    this.asking = choices.some(({ say }) => say === "/skip");
    this.input.placeholder = this.asking ? "Your answer" : PROMPT;
    this.seen = reply.turn || this.seen;
    this.learning = reply.messages.at(-1)?.move === "lesson";
    const choose = ({ say, label }) => this.say(say, { label });
    const actions = { chat: this, open: this.openCard, choose };
    const element = tutorSaid(reply, actions);
    if (reply.messages.some(({ unfinished }) => unfinished)) this.#follow(element, reply, key, actions);
    this.#retire();
    this.latest = element;
    return element;
  }

  /** Stream in what the writer adds to the latest reply. If it cannot be had, the quote stands alone. */
  async #follow(element, reply, key, actions) {
    const show = (draft) => redraw(element, (reply = draft), actions);
    await sleep(0); // Until the rest of the history is drawn.
    if (key && element === this.latest) {
      const body = { key, deck: this.state?.deck };
      await this.api.stream("chat/sequel", body, show).then(
        (outcome) => show(outcome.reply),
        () => {},
      );
    }
    show({ messages: reply.messages.map((message) => ({ ...message, unfinished: false })) });
  }

  /** Put away the buttons of what has been answered, without dropping the keyboard's place. */
  #retire() {
    for (const element of [this.latest, this.log.querySelector(".return")]) {
      if (element?.matches(":has(:focus-visible)")) this.input.focus();
      element?.querySelectorAll(".choices").forEach((row) => row.remove());
      element?.querySelectorAll("button.option, .option input").forEach((option) => (option.disabled = true));
    }
  }

  /** Say something. Resolves to the server's answer, or to null if it was refused. */
  say(text, { label = text, heard, turn = this.seen, speak } = {}) {
    if (label !== text && this.#outbox.isDoubleTap(text)) return null;
    if (label !== text) this.#labels.set(text, label);
    if (!heard && !speak) this.voice.stop(); // Whoever types or presses has stopped talking to it.
    if (this.welcome.matches(":has(:focus-visible)")) this.input.focus();
    this.api.keep("notice", null);
    this.dispatchEvent(new Event("say"));
    return this.#post({ text, label, key: (heard ? HEARD : "") + newKey(), turn, speak });
  }

  #post(message) {
    const bubble = learnerSaid(message.label, message.key.startsWith(HEARD));
    this.#retire();
    this.log.append(bubble);
    this.#outbox.add(message);
    this.#wait();
    return (this.#sending = this.#sending.then(() => this.#answer(message, bubble)));
  }

  async #answer(message, bubble) {
    const answer = await this.#deliver(message).catch((error) => ({ error }));
    // Asked aloud for "more", the server reads on in the same reply.
    if (answer.reply?.turn && answer.reply.turn === this.#turn) this.latest?.remove();
    const again = () => (shown.remove(), bubble.remove(), this.#post(message));
    const shown = answer.error
      ? problem(answer.error.message, button("chip", again, "Send again"))
      : this.#drawn(answer.reply, message.key);
    bubble.after(shown);
    this.#outbox.settleOldest();
    if (this.#outbox.isEmpty) fill(this.typing);
    while (this.log.children.length > SHOWN_TURNS * 2) this.log.firstChild.remove();
    this.#scroll(shown);
    if ("session" in answer) this.restart(answer.session, answer.done);
    else if (answer.afresh) this.#startAfresh();
    else if (answer.reply?.turn) this.#catchUp(answer.reply);
    this.dispatchEvent(new Event("change"));
    return answer.error ? null : answer;
  }

  async #startAfresh() {
    await this.reload();
    this.log.prepend(problem("You were signed out, or your data was deleted, so this is a fresh start."));
  }

  /** Fetch what a reply shows to be out of date: turns taken elsewhere, or who the learner is. */
  async #catchUp({ turn, messages }) {
    const follows = this.#turn !== null && turn - this.#turn <= 1 && turn >= this.#turn;
    this.#turn = follows && messages[0].move !== "link" ? turn : null;
    if (this.#turn && this.state.role && !["course", "undo"].includes(messages[0].move)) return;
    await this.#loading;
    this.load();
  }

  async #deliver(message) {
    if (this.deck && !this.state?.ready) await this.load(); // The state has the deck's id.
    const told = { notify: (notice) => this.#wait(notice), trouble: (text) => this.#tell(text) };
    return this.#outbox.deliver({ ...message, deck: this.state?.deck }, told).finally(() => this.#tell(""));
  }

  #wait(notice) {
    fill(
      this.typing,
      h("i"),
      h("i"),
      h("i"),
      notice ? h("span", notice) : h("span.unseen", "Viva is typing"),
    );
    this.#scroll(this.typing);
  }

  #tell(text) {
    if (this.status.textContent !== text) this.status.textContent = text;
  }

  complain(text) {
    this.#scroll(this.log.appendChild(problem(text)));
  }

  /** Go to the end, but never past the start of a long reply. */
  #scroll(element) {
    const go = () => (this.scroller.scrollTop = element ? element.offsetTop - 84 : 0);
    go();
    element?.addEventListener("load", () => element === this.log.lastChild && go(), { capture: true });
  }

  /** Bring the latest reply into view, as when the chat was hidden. */
  reveal() {
    this.#scroll(this.log.lastChild);
  }

  async #showCard(id) {
    try {
      const card = await this.api.call("GET", `chat/cards/${id}`);
      const quiz = () => (dialog.close(), this.quizOn(card));
      const footer = card.askable && h("footer", button("chip", quiz, icon("chat"), "Quiz me on this"));
      const dialog = modal(this.root, cardPlace(card), wholeCard(this.api, card), footer);
    } catch (error) {
      this.complain(error.message);
    }
  }

  quizOn(card) {
    this.say(`/quiz card:${card.id}`, { label: "Quiz me on this card" });
  }
}
