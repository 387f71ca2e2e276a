// The notes view: adding notes, the decks by course, and browsing or searching their cards.

import { cardRow } from "./cards.js";
import { conflicts } from "./conflicts.js";
import { deckHeading, shelf } from "./decks.js";
import { button, counted, fill, h, icon } from "./dom.js";
import { updater } from "./forms.js";
import { Uploader } from "./upload.js";

const AS_GUEST =
  "As a guest you see the public decks and your own. If this is your Viva, open the link that it printed to see the rest.";
const WHILE_WORKING = 3000; // Milliseconds between looks at background work.

export class Notes {
  #pages = 1;
  #shown = ""; // The deck and list that were last asked for.
  #timer;
  #update = updater((data) => this.#draw(data));

  constructor(page) {
    this.page = page;
    this.uploader = new Uploader(page);
    this.uploader.element.addEventListener("adding", () => ((this.search.value = ""), this.refresh()));
    const oninput = () => ((this.#pages = 1), this.#refreshIn(120));
    this.search = h("input.search", {
      type: "search",
      maxlength: 200,
      "aria-label": "Search cards",
      oninput,
    });
    this.head = h("div.stack");
    this.count = h("p.unseen", { role: "status" });
    this.list = h("div");
    this.element = h(
      "section.view",
      { "aria-label": "Notes" },
      this.head,
      this.search,
      this.count,
      this.uploader.element,
      this.list,
    );
  }

  async refresh() {
    const { deck, list } = this.page.place;
    const moved = this.#shown !== deck + list;
    const inside = moved && this.element.matches(":has(:focus-visible)");
    if (moved) [this.#shown, this.#pages, this.search.value] = [deck + list, 1, ""];
    await this.#update(this.#fetch(deck, list));
    if (inside) this.search.focus();
  }

  #refreshIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () =>
        document.hidden ? this.#refreshIn(WHILE_WORKING) : this.element.checkVisibility() && this.refresh(),
      ms,
    );
  }

  async #fetch(deck, list) {
    const [q, { api }] = [this.search.value.trim(), this.page];
    const cardsFrom = (start) => api.call("GET", `cards?${new URLSearchParams({ deck, q, list, start })}`);
    const cards = async () => {
      const found = { cards: [], more: Boolean(deck || q) };
      for (let page = 0; page < this.#pages && found.more; page++) {
        const next = await cardsFrom(found.cards.length);
        Object.assign(found, next, { cards: [...found.cards, ...next.cards] });
      }
      return found;
    };
    const [library, found] = await Promise.all([api.call("GET", "decks"), cards()]);
    this.uploader.update(library.maxUpload, library.decks);
    if (library.decks.some(({ work }) => work && !work.finished)) this.#refreshIn(WHILE_WORKING);
    return { ...library, ...found, wanted: deck, q, list, course: this.page.chat.state?.course };
  }

  #draw(data) {
    const { error, decks, wanted, cards, more, q, list, guest } = data;
    if (error) return fill(this.list, h("p.empty", error));
    const deck = decks.find(({ id }) => id === wanted);
    if (wanted && !deck) return this.page.go({ deck: "", list: "" }, { replace: true });
    this.uploader.element.hidden = Boolean(deck || q);
    this.search.placeholder = deck ? "Search this deck" : "Search your notes";
    this.count.textContent = q && `${counted(cards.length, "card")}${more ? " and more" : ""} found`;
    // Background work redraws the view every few seconds, which must not take the keyboard's place away.
    const controls = () => [...this.element.querySelectorAll("button")];
    const focused = controls().indexOf(document.activeElement);
    fill(this.head, deck && deckHeading(this.page, deck, list, decks));
    fill(
      this.list,
      deck || q
        ? this.#cards(cards, more, q, !deck)
        : [
            conflicts(this.page, data.conflicts),
            shelf(this.page, data),
            guest && h("p.faint.guest", AS_GUEST),
          ],
    );
    if (document.activeElement === document.body) controls()[focused]?.focus({ preventScroll: true });
  }

  #cards(cards, more, q, withDeck) {
    const rows = cards.map((card, place) => [
      !q &&
        card.section &&
        card.section !== cards[place - 1]?.section &&
        h("li.section", { dir: "auto" }, card.section),
      cardRow(this.page, card, withDeck),
    ]);
    const showMore = async () => {
      this.#pages++;
      await this.refresh();
      this.list.querySelectorAll(".row")[cards.length]?.focus();
    };
    const explain = () => this.page.chat.say(`/explain ${q}`, { label: `Explain ${q}` });
    return [
      cards.length ? h("ul.rows", rows) : h("p.empty", q ? "No card has those words." : "No cards here."),
      h(
        "div.choices.centred",
        more && button("chip", showMore, "Show more"),
        q && button("chip", explain, icon("chat"), "Ask Viva"),
      ),
    ];
  }
}
