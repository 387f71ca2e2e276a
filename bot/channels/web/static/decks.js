// Decks: the list of them by course, and the heading of one with what can be done to it.

import { exportCards } from "./data.js";
import { button, counted, h, icon, iconButton } from "./dom.js";
import { ask, labelled } from "./forms.js";
import { goThrough } from "./written.js";

const size = ({ cards, sections }) =>
  [cards && counted(cards, "card"), sections && counted(sections, "section")].filter(Boolean).join(", ") ||
  "Empty";

/** How far the writing of questions, or the reading of a scan, has got. */
export function progressOf({ work }) {
  if (!work?.total || work.finished) return null;
  const bar = h("progress", {
    "aria-label": "Background work",
    value: work.done ? work.done / work.total : null,
  });
  return h("div.work", bar, h("small", work.text));
}

/** Ways to start on a deck. One with nothing to ask offers no quiz. */
export function studying({ chat }, deck, labels = ["Quiz me", "Teach me"]) {
  const offer = (style, command, label, said) =>
    button(style, () => chat.say(`${command} deck:${deck.id}`, { label: `${said} ${deck.name}` }), label);
  return [
    deck.cards && offer("chip.primary", "/quiz", labels[0], "Quiz me on"),
    deck.cards + deck.sections &&
      offer(deck.cards ? "chip" : "chip.primary", "/teach", labels[1], "Teach me"),
  ];
}

export function undoImport(page, { id, decks }, done = () => {}) {
  const submit = async () => {
    done(await page.api.change("DELETE", `imports/${id}`));
    page.changed();
  };
  ask(
    document.body,
    "Undo the last import?",
    { verb: "Undo it", submit },
    h("p", `${decks.join(", ")} will be as before that import. Your reviews are kept.`),
  );
}

export function shelf(page, { decks, course: chosen, undo }) {
  const row = (deck) =>
    h(
      "li",
      button(
        "row.deck",
        () => page.go({ view: "notes", deck: deck.id }),
        icon("card"),
        h("b", { dir: "auto" }, deck.name),
        h("span", `${size(deck)} · ${deck.own ? "only you" : "shared"}`),
        progressOf(deck),
      ),
    );
  const courses = [...new Set(decks.map(({ course }) => course))].sort((a, b) => !a - !b);
  const group = (course) => {
    const study = () => page.chat.say(`/course ${course}`, { label: `Study ${course}` });
    const choice =
      course === chosen
        ? h("small", "Studying now")
        : button("chip", study, { "aria-label": `Study ${course}` }, "Study");
    const title = course || (courses.length > 1 ? "Other decks" : "Decks");
    return [
      h("header.course", h("h2", { dir: "auto" }, title), course && choice),
      h("ul.rows", decks.filter((deck) => deck.course === course).map(row)),
    ];
  };
  return [
    decks.length ? courses.map(group) : h("p.empty", "No decks yet."),
    undo &&
      h(
        "div.choices.centred",
        button("chip", () => undoImport(page, undo), "Undo the last import"),
      ),
  ];
}

function move(page, deck, decks) {
  const submit = ({ course }) => page.api.change("PATCH", `decks/${deck.id}`, { course }).then(page.changed);
  const known = new Set(decks.map(({ course }) => course).filter(Boolean));
  ask(
    document.body,
    `Which course is ${deck.name} in?`,
    { verb: "Save", submit },
    labelled(
      "Course",
      h("input", {
        name: "course",
        value: deck.course,
        list: "courses",
        maxlength: 100,
        autocomplete: "off",
      }),
    ),
    h(
      "datalist",
      { id: "courses" },
      [...known].map((value) => h("option", { value })),
    ),
    h(
      "p.faint",
      "Questions, quizzes, plans and progress can stay within one course. Leave it blank for none.",
    ),
  );
}

function remove(page, deck) {
  const submit = () => page.api.change("DELETE", `decks/${deck.id}`).then(page.changed);
  const warning = deck.own
    ? "It leaves your notes and quizzes."
    : "This deck is shared, so it goes for every learner.";
  ask(
    document.body,
    `Remove ${deck.name}?`,
    { verb: "Remove deck", danger: true, submit },
    h("p", `${warning} Progress is kept, and returns if the file is added again.`),
  );
}

export function deckHeading(page, deck, list, decks) {
  const LISTS = {
    "": "All",
    written: deck.written && `${deck.written.toLocaleString("en")} written by Viva`,
    removed: (deck.removed || list === "removed") && `${deck.removed.toLocaleString("en")} removed`,
  };
  const lists = Object.entries(LISTS)
    .filter(([, label]) => label)
    .map(([name, label]) =>
      button("filter", () => page.go({ list: name }), { "aria-pressed": String(name === list) }, label),
    );
  const sheet = () => page.chat.say(`/sheet deck:${deck.id}`, { label: `A cheat sheet for ${deck.name}` });
  const filled = deck.cards + deck.sections;
  return [
    h(
      "header.deck",
      iconButton("left", "All decks", () => page.go({ deck: "", list: "" })),
      h(
        "div",
        h("h2", { dir: "auto" }, deck.name),
        h("p.faint", [deck.course, size(deck)].filter(Boolean).join(" · ")),
      ),
    ),
    h(
      "div.choices",
      studying(page, deck),
      filled && button("chip", sheet, "Cheat sheet"),
      filled && button("chip", () => exportCards(page.chat, deck), "Export"),
      deck.editable && button("chip", () => move(page, deck, decks), "Course"),
      deck.editable && button("chip", () => remove(page, deck), "Remove"),
    ),
    progressOf(deck) ?? (deck.work?.total && !deck.written && h("p.faint", deck.work.text)),
    lists.length > 1 && h("div.filters", { role: "group", "aria-label": "Show" }, lists),
    list === "removed" && h("p.faint", "You removed these from your notes. Open one to bring it back."),
    list === "written" &&
      deck.written &&
      h(
        "div.choices",
        button("chip", () => goThrough(page, deck), icon("pen"), "Go through them"),
      ),
  ];
}
