// Goes through the cards that the writer made, one at a time: keep, fix or drop, by a key each.

import { cardEditor } from "./cards.js";
import { button, counted, fill, h, modal } from "./dom.js";
import { wholeCard } from "./messages.js";

async function writtenIn(api, deck) {
  const found = [];
  for (let more = true; more;) {
    const query = new URLSearchParams({ deck: deck.id, list: "written", start: found.length });
    const next = await api.call("GET", `cards?${query}`);
    more = next.more;
    found.push(...next.cards.map(({ id }) => id));
  }
  return found;
}

export function goThrough(page, deck) {
  const { api } = page;
  const [body, alert] = [h("div.stack"), h("p.alert", { role: "alert" })];
  const dialog = modal(document.body, `Written by Viva for ${deck.name}`, body, alert);
  const dropped = new Set();
  let [ids, busy] = [[], false];

  /** Do one thing at a time, so that a repeated key never drops a card that was not seen. */
  const guarded = (work) => async () => {
    if (busy) return;
    [busy, alert.textContent] = [true, ""];
    await work().catch((error) => (alert.textContent = error.message));
    busy = false;
  };
  const action = (style, key, label, work) =>
    button(
      style,
      guarded(work),
      { "aria-keyshortcuts": key },
      label,
      h("kbd", { "aria-hidden": "true" }, key),
    );

  async function mark(at, removed) {
    if (removed !== dropped.has(at)) await api.change("PATCH", `cards/${ids[at]}`, { removed });
    dropped[removed ? "add" : "delete"](at);
    await show(at + 1);
  }

  async function show(at) {
    const back = at && action("chip", "B", "Back", () => show(at - 1));
    if (at < ids.length) {
      const card = await api.call("GET", `chat/cards/${ids[at]}`);
      const save = (sides) => api.change("PATCH", `cards/${card.id}`, sides).then(() => show(at));
      const fix = async () =>
        cardEditor(
          body,
          card,
          save,
          guarded(() => show(at)),
        );
      fill(
        body,
        h("p.faint", { role: "status" }, `${at + 1} of ${ids.length}`, dropped.has(at) && " · dropped"),
        wholeCard(api, card),
        h(
          "footer",
          action("chip.primary", "K", "Keep", () => mark(at, false)),
          action("chip", "F", "Fix", fix),
          action("chip.warning", "D", "Drop", () => mark(at, true)),
          back,
        ),
      );
    } else {
      const tally = `That was all: ${counted(ids.length - dropped.size, "card")} kept, ${dropped.size} dropped.`;
      fill(
        body,
        h("p", { role: "status" }, tally),
        h(
          "footer",
          button("chip.primary", () => dialog.close(), "Done"),
          back,
        ),
      );
    }
    body.querySelector("footer button").focus();
  }

  dialog.addEventListener("close", page.changed);
  dialog.addEventListener("keydown", (event) => {
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    const keyed = [...body.querySelectorAll("button")].find(
      (each) => each.ariaKeyShortcuts === event.key.toUpperCase(),
    );
    if (plain && keyed) (event.preventDefault(), keyed.click());
  });
  guarded(async () => ((ids = await writtenIn(api, deck)), show(0)))();
}
