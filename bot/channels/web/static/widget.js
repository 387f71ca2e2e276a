// Adds a chat bubble to any page: <script src="https://viva.example/widget.js" data-deck="Name" async></script>
// The chat itself is the page's own, and is fetched when the bubble is first opened.

(async (script) => {
  const from = (name) => new URL(`static/${name}`, script.src).href;
  const { h, icon, iconButton, modal } = await import(from("dom.js"));
  const { deck = "", theme, title = "Viva" } = script.dataset;
  let chat;

  async function toggle(open) {
    panel.hidden = !open;
    bubble.ariaExpanded = String(open);
    if (!open) return (chat?.voice.stop(), bubble.focus());
    const [{ Api }, { Chat }] = await Promise.all([import(from("api.js")), import(from("chat.js"))]);
    if (!chat) {
      chat = new Chat(new Api(from("")), { deck });
      panel.append(chat.element);
      chat.start();
    }
    chat.reveal();
    chat.input.focus();
  }

  async function account() {
    const { linking, ownData, who } = await import(from("data.js"));
    const dialog = modal(chat.root, "You", h("div.parts", who(chat), linking(chat), ownData(chat)));
    for (const name of ["say", "restart"]) chat.addEventListener(name, () => dialog.close(), { once: true });
  }

  const bubble = iconButton("chat", `Study with ${title}`, () => toggle(panel.hidden));
  bubble.classList.add("bubble");
  bubble.ariaExpanded = "false";
  const header = h(
    "header",
    icon("chat"),
    h("h1", title),
    iconButton("person", "You and your data", () => chat && account()),
    iconButton("close", "Close the chat", () => toggle(false)),
  );
  const panel = h("section.panel", { role: "dialog", "aria-label": title, hidden: true }, header);
  const root = h("div.viva", { "data-theme": theme, lang: "en", dir: "ltr" }, panel, bubble);
  root.addEventListener("keydown", (event) => {
    event.stopPropagation(); // The host's keyboard shortcuts must not fire on what is typed here.
    if (event.key === "Escape" && !root.querySelector("dialog")) toggle(false);
  });

  if (!document.body) await new Promise((done) => document.addEventListener("DOMContentLoaded", done));
  const shadow = document.body.appendChild(h("viva-chat")).attachShadow({ mode: "open" });
  const sheet = (name) =>
    new Promise((onload) => shadow.append(h("link", { rel: "stylesheet", href: from(name), onload })));
  await Promise.all(
    ["base.css", "messages.css", "aids.css", "chat.css", "forms.css", "widget.css"].map(sheet),
  );
  shadow.append(root);
})(document.currentScript);
