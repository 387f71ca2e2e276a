// Lists of cards, and the dialog in which one is read, fixed or removed.

import { button, fill, h, icon, modal } from "./dom.js";
import { form, labelled } from "./forms.js";
import { cardPlace, wholeCard } from "./messages.js";
import { inline } from "./text.js";

const DAY = 86_400_000;

const labels = ({ deck, askable, origin, media, flagged }, withDeck) =>
  [
    withDeck && deck,
    !askable && "Section",
    origin === "written" && "Written by Viva",
    media && "With media",
    flagged && "Flagged",
  ]
    .filter(Boolean)
    .join(" · ");

export const cardRow = (page, card, withDeck) =>
  h(
    "li",
    button(
      "row",
      () => openCard(page, card.id),
      h("b", { dir: "auto" }, inline(card.front)),
      h("span", { dir: "auto" }, inline(card.back)),
      labels(card, withDeck) && h("small", labels(card, withDeck)),
    ),
  );

function standing(card) {
  if (card.removed) return "Removed from your notes.";
  if (card.flagged) return "Flagged, so left out of your quizzes.";
  if (!card.askable) return "For reading: it is searched, but never asked.";
  if (!card.due) return "Not studied yet.";
  const days = Math.round((new Date(card.due) - Date.now()) / DAY);
  return days < 1
    ? "Due today."
    : `Comes back ${new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day")}.`;
}

/** Put a form for the two sides of a card into `body`. `save` is given those that were changed. */
export function cardEditor(body, card, save, cancel) {
  // A side left alone goes on following the file.
  const submit = (sides) =>
    save(Object.fromEntries(Object.entries(sides).filter(([side, text]) => text !== card[side])));
  const side = (name, label, rows) =>
    labelled(label, h("textarea", { name, rows, required: Boolean(card[name]), dir: "auto" }, card[name]));
  const footer = h("footer", h("button.chip.primary", "Save"), button("chip", cancel, "Cancel"));
  const note = h("p.faint", "The fix is yours alone. The file and your progress stay as they are.");
  fill(body, form(submit, side("front", "Front", 2), side("back", "Back", 8), note, footer));
  body.querySelector("textarea").focus();
}

export async function openCard(page, id) {
  const from = page.place;
  const card = await page.api.call("GET", `chat/cards/${id}`).catch((error) => ({ error }));
  if (page.place !== from) return; // They have gone elsewhere meanwhile.
  if (card.error) return void modal(document.body, "Card", h("p", card.error.message));
  const body = h("div.stack");
  const dialog = modal(document.body, cardPlace(card), body);

  async function change(changes) {
    Object.assign(card, await page.api.change("PATCH", `cards/${id}`, changes));
    read();
    body.querySelector("footer button").focus();
    page.changed();
  }

  function read() {
    const alert = h("p.alert", { role: "alert" });
    const action = (label, changes) =>
      button("chip", () => change(changes).catch((error) => (alert.textContent = error.message)), label);
    const quiz = () => (dialog.close(), page.chat.quizOn(card));
    const actions = card.removed
      ? action("Bring it back", { removed: false })
      : [
          card.askable && !card.flagged && button("chip.primary", quiz, icon("chat"), "Quiz me on this"),
          button("chip", edit, "Fix"),
          card.fixed && action("Undo my fix", { front: null, back: null }),
          card.flagged && action("Unflag", { flagged: false }),
          action("Remove", { removed: true }),
        ];
    const note = h("p.faint", { role: "status" }, standing(card), card.fixed && " You fixed this card.");
    fill(body, wholeCard(page.api, card), note, alert, h("footer", actions));
  }

  const edit = () =>
    cardEditor(body, card, change, () => (read(), body.querySelector("footer button").focus()));

  read();
}
