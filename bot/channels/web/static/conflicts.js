// Cards that the learner fixed and the file then changed too, and the choice between the two.

import { button, counted, fill, h, modal } from "./dom.js";
import { prose } from "./text.js";

function choose(page, waiting) {
  const body = h("div.stack");
  const dialog = modal(document.body, "Your fix, or the file's edit?", body);
  dialog.classList.add("asking");
  dialog.addEventListener("close", page.changed);

  function show([card, ...rest]) {
    if (!card) return dialog.close();
    const alert = h("p.alert", { role: "alert" });
    const settle = (keep) =>
      page.api.change("POST", `cards/${card.card_id}/fix`, { keep }).then(
        () => show(rest),
        (error) => (alert.textContent = error.message),
      );
    const version = (name, front, back, verb, keep) =>
      h(
        "section.version",
        h("small", name),
        h("div.front", prose(front)),
        h("div.back", prose(back)),
        button("chip", () => settle(keep), verb),
      );
    fill(
      body,
      h("p.faint", { dir: "auto" }, card.deck, rest.length && ` · ${rest.length} more after this`),
      version("As you fixed it", card.front, card.back, "Keep my fix", true),
      version("As the file has it now", card.file_front, card.file_back, "Use the file's", false),
      alert,
    );
    body.querySelector("button").focus();
  }

  show(waiting);
}

export const conflicts = (page, waiting) =>
  waiting.length &&
  h(
    "div.problem",
    h(
      "p",
      `The file has changed ${counted(waiting.length, "card")} that you had fixed. Until you choose, your fix is used.`,
    ),
    button("chip", () => choose(page, waiting), "Choose"),
  );
