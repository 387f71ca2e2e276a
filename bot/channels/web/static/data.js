// A learner's own data, on the page and in the widget: taking it away, deleting it and signing out.

import { button, h } from "./dom.js";
import { ask, form, labelled, save } from "./forms.js";

const FORMATS = { apkg: "Anki package", csv: "CSV, for a spreadsheet", md: "Markdown", jsonl: "JSON Lines" };

/** Offer one deck's cards, or all, as a file. */
export function exportCards(chat, { id = "", name = "Viva cards" } = {}, chosen) {
  const submit = ({ format }) =>
    save(chat.api, `chat/export?${new URLSearchParams({ format, deck: id })}`, `${name}.${format}`);
  const options = Object.entries(FORMATS).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  ask(
    chat.root,
    id ? `Export ${name}` : "Export all cards",
    { verb: "Download", submit },
    labelled("Format", h("select", { name: "format" }, options)),
  );
}

const download = (chat) => save(chat.api, "chat/data", "viva-data.json");

export function exportData(chat) {
  ask(
    chat.root,
    "Download your data",
    { verb: "Download", submit: () => download(chat) },
    h("p", "One JSON file holds your uploads, fixes, reviews, reminders and conversation."),
  );
}

export function signOut(chat) {
  const submit = () => chat.api.call("DELETE", "chat/session").then(({ done }) => chat.restart(null, done));
  const owner = chat.state.role === "owner";
  const back = owner
    ? "Run ./run sign-in for a link back in."
    : "Unless you have linked another device or channel, you will not be able to get back to your progress.";
  ask(chat.root, "Sign out of this browser?", { verb: "Sign out", danger: !owner, submit }, h("p", back));
}

export function erase(chat) {
  const submit = async ({ confirm }) => {
    const body = { confirm: confirm.trim().toLowerCase() };
    const { session, done } = await chat.api.change("DELETE", "chat/data", body);
    chat.restart(session, done);
  };
  ask(
    chat.root,
    "Delete your data?",
    { verb: "Delete for good", danger: true, submit },
    h(
      "p",
      "This erases your uploaded decks, fixes, reviews, reminders and conversation, in every linked channel. It cannot be undone. Shared decks stay.",
    ),
    labelled(
      "Type “delete” to confirm",
      h("input", { name: "confirm", required: true, autocomplete: "off", autocapitalize: "none" }),
    ),
  );
}

export const part = (title, about, ...children) =>
  h("div.stack", h("h2", title), about && h("p.faint", about), children);

export function linking(chat) {
  const code = h("input", {
    name: "code",
    required: true,
    inputmode: "numeric",
    autocomplete: "one-time-code",
    placeholder: "Or enter a code",
    "aria-label": "Link code",
  });
  const redeem = () => (chat.say(`/link ${code.value}`), (code.value = ""));
  const get = () => chat.say("/link", { label: "Get a link code" });
  return part(
    "Study anywhere",
    "A code joins this chat with another browser, Telegram or Alexa. The progress of both is kept.",
    form(redeem, h("div.inline", button("chip", get, "Get a code"), code, h("button.chip", "Link"))),
  );
}

export function ownData(chat) {
  const buttons = h(
    "div.choices",
    button("chip", () => exportCards(chat), "Export cards"),
    h("button.chip", "Download my data"),
    button("chip.warning", () => erase(chat), "Delete my data"),
  );
  return part(
    "Your data",
    "Your uploads, fixes, reviews and conversation are yours to take or delete.",
    form(() => download(chat), buttons),
  );
}

const WHO = {
  owner: ["You are the owner", "This is the same learner as in the terminal chat, with every imported deck."],
  member: ["You are a member", "You see the decks that the owner shares, and your own."],
  guest: [
    "You are a guest",
    "You see the public decks and your own, and only this browser holds the key to your progress.",
  ],
};

export function who(chat) {
  const role = chat.state?.role;
  const leave = button("chip", () => signOut(chat), "Sign out");
  return part(...WHO[role ?? "guest"], role && h("div.choices", leave));
}
