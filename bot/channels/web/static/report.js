// What came of an import, kept up to date while its scan is read and its questions are written.

import { progressOf, studying, undoImport } from "./decks.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
import { prose } from "./text.js";

const MARKS = { correct: "check", partial: "half", incorrect: "close" };

export class Report {
  #drawn;

  /** `outcome` is the server's answer to the upload, or holds an `error`. */
  constructor(page, element, name, outcome) {
    Object.assign(this, { page, element, name, outcome, unread: outcome.scanning });
    [this.work, this.choices] = [h("div"), h("div.choices")];
    const { report, question, error } = outcome;
    this.#tell(report ?? question ?? error, error ? "incorrect" : question ? "partial" : "correct");
  }

  #tell(text, tone) {
    const dismiss = iconButton("close", "Dismiss", () => this.element.remove());
    const header = h("header", icon(MARKS[tone]), h("b", { dir: "auto" }, this.name), dismiss);
    fill(this.element, header, h("div.stack", { tabindex: 0 }, prose(text)), this.work, this.choices);
    this.element.className = `report ${tone}`;
  }

  offer(...buttons) {
    fill(this.choices, buttons);
  }

  follow(decks) {
    const {
      scanning,
      undo,
      deck: { id },
    } = this.outcome;
    const deck = this.undone ? null : decks.find((each) => each.id === id);
    if (this.unread) this.#lookAtScan(id);
    if (this.#drawn === (this.#drawn = JSON.stringify(deck))) return;
    fill(this.work, deck && progressOf(deck));
    if (!deck) return this.offer();
    const undone = ({ report }) => (
      (this.undone = true),
      (this.unread = false),
      this.#tell(report, "correct")
    );
    this.offer(
      studying(this.page, deck, ["Quiz me on it", "Teach me it"]),
      scanning &&
        deck.cards + deck.sections &&
        button("chip", () => this.page.go({ deck: id }), "See what was read"),
      undo && button("chip", () => undoImport(this.page, { id: undo, decks: [deck.name] }, undone), "Undo"),
    );
  }

  async #lookAtScan(id) {
    const { report, failed } = await this.page.api.call("GET", `decks/${id}/scan`).catch(() => ({}));
    if (!report || !this.unread) return;
    this.unread = false;
    this.#tell(report, failed ? "incorrect" : "correct");
  }
}
