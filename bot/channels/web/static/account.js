// The "You" view: who is signed in, linking, appearance, and one's own data.

import { linking, ownData, part, who } from "./data.js";
import { fill, h } from "./dom.js";

const THEMES = { auto: "Automatic", light: "Light", dark: "Dark" };

function appearance(api) {
  const apply = (theme) => api.keep("theme", (document.documentElement.dataset.theme = theme));
  apply(api.recall("theme") ?? "auto");
  const choice = ([value, name]) =>
    h(
      "label",
      h("input.unseen", {
        type: "radio",
        name: "theme",
        checked: value === api.recall("theme"),
        onchange: () => apply(value),
      }),
      name,
    );
  return part(
    "Appearance",
    null,
    h("div.segments", { role: "radiogroup", "aria-label": "Appearance" }, Object.entries(THEMES).map(choice)),
  );
}

export class Account {
  constructor({ api, chat }) {
    this.chat = chat;
    this.who = h("div");
    this.element = h(
      "section.view.parts",
      { "aria-label": "You" },
      this.who,
      linking(chat),
      appearance(api),
      ownData(chat),
    );
  }

  refresh() {
    const role = this.chat.state?.role;
    if (this.who.firstChild && role === this.role) return;
    this.role = role;
    fill(this.who, who(this.chat));
  }
}
