// The page: the chat, and beside it one of three views. On a phone the four take turns.

import { Account } from "./account.js";
import { Api } from "./api.js";
import { openCard } from "./cards.js";
import { Chat } from "./chat.js";
import { button, fill, h, icon } from "./dom.js";
import { Notes } from "./notes.js";
import { Progress } from "./progress.js";

const $ = (selector) => document.querySelector(selector);
const narrow = matchMedia("(max-width: 860px)");
const api = new Api("page");
const chat = new Chat(api, { openCard: (id) => openCard(page, id) });

/** What the views share. `place` is where the learner is, and is what the browser's Back returns to. */
const page = {
  api,
  chat,
  go,
  place: history.state ?? { view: "chat", side: api.recall("side") ?? "notes", deck: "", list: "" },
  changed: () => (refresh(), chat.load()),
};
const views = { notes: new Notes(page), progress: new Progress(page), you: new Account(page) };
const TABS = {
  chat: ["chat", "Chat"],
  notes: ["card", "Notes"],
  progress: ["chart", "Progress"],
  you: ["person", "You"],
};
let timer;

/** Move to a view, or within the notes. Only a move that shows becomes a step of the browser's history. */
function go(changes, { replace } = {}) {
  const place = { ...page.place, ...changes };
  if (place.view !== "chat") api.keep("side", (place.side = place.view));
  const looks = ({ view, side, deck, list }) => [narrow.matches ? view : side, deck, list].join();
  const moved = looks(place) !== looks(page.place);
  history[moved && !replace ? "pushState" : "replaceState"](place, "");
  show(place);
  return moved && refreshView();
}

function show(place) {
  const { view, side } = (page.place = place);
  const current = narrow.matches ? view : side;
  document.body.dataset.view = view;
  Object.keys(TABS).forEach(
    (each, at) => ($("nav").children[at].ariaCurrent = each === current ? "page" : null),
  );
  Object.entries(views).forEach(([each, { element }]) => (element.hidden = each !== side));
  if (view === "chat") chat.reveal();
}

const refreshView = () => $("aside").checkVisibility() && views[page.place.side].refresh();

function showCourses() {
  const { courses = [], course } = chat.state ?? {};
  const options = [["all", "All courses"], ...courses.map((name) => [name, name])];
  const select = $("select.course");
  if (select.textContent !== options.map(([, label]) => label).join(""))
    fill(
      select,
      options.map(([value, label]) => h("option", { value }, label)),
    );
  [select.value, select.hidden] = [course || "all", courses.length < 2];
}

async function refresh() {
  refreshView();
  showCourses();
  const { due } = await api.call("GET", "due").catch(() => ({}));
  [$(".due").hidden, $(".due").textContent] = [
    !due || Boolean(chat.asking),
    `Review ${due?.toLocaleString("en")} due`,
  ];
  document.title = due ? `Viva (${due})` : "Viva";
}

async function signIn() {
  const link = new URLSearchParams(location.hash.slice(1)).get("sign-in");
  if (!link) return;
  history.replaceState(page.place, "", location.pathname);
  return api.signIn(link).catch((error) => error);
}

async function start() {
  const failure = await signIn();
  const started = chat.start();
  if (!failure) return;
  await started;
  if (chat.state.role !== "owner") chat.complain(failure.message);
}

const tab = ([name, [picture, label]]) =>
  button(`tab.for-${name}`, () => go({ view: name }) || refreshView(), icon(picture), label);
fill($("nav"), Object.entries(TABS).map(tab));
fill($("main"), chat.element);
fill(
  $("aside"),
  Object.values(views).map((view) => view.element),
);
go({}, { replace: true });
if (!narrow.matches) chat.input.focus();

narrow.addEventListener("change", () => (show(page.place), refresh()));
chat.addEventListener("say", () => go({ view: "chat" }));
chat.addEventListener("restart", () => (history.replaceState(null, ""), location.reload()));
chat.addEventListener("change", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, timer ? 250 : 0);
});
$(".due").addEventListener("click", () => chat.say("/quiz due", { label: "Review what is due" }));
$("select.course").addEventListener("change", ({ target }) =>
  chat.say(`/course ${target.value}`, { label: `Study ${target.selectedOptions[0].text}` }),
);
addEventListener("popstate", ({ state }) => {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  if (state) (show(state), refreshView());
});
addEventListener("hashchange", () => location.reload());
addEventListener("storage", ({ key }) => key?.endsWith(":session") && chat.reload());
start();
