// The progress view. Its charts are lists underneath, so a screen reader gets every figure.

import { cardRow } from "./cards.js";
import { button, counted, fill, h } from "./dom.js";
import { updater } from "./forms.js";

const DAY = 86_400_000;
const DAYS_SHOWN = 14;
const TOPICS_SHOWN = 8;

const figure = (value, name) => h("li", h("b", value.toLocaleString("en")), " ", h("span", name));
const tone = (recall) => (recall >= 0.8 ? "correct" : recall >= 0.6 ? "partial" : "incorrect");

function coming({ coming, today }) {
  const counts = new Map(coming.map(({ day, count }) => [day, count]));
  const days = Array.from({ length: DAYS_SHOWN }, (_, ahead) => new Date(Date.parse(today) + ahead * DAY));
  const countOn = (date) => counts.get(date.toISOString().slice(0, 10)) ?? 0;
  const most = Math.max(1, ...days.map(countOn));
  const column = (date, ahead) => {
    const named = (parts) => date.toLocaleDateString("en", { ...parts, timeZone: "UTC" });
    const title = `${ahead ? named({ weekday: "long", month: "long", day: "numeric" }) : "Today"}: ${counted(countOn(date), "review")}`;
    const count = countOn(date) ? countOn(date).toLocaleString("en", { notation: "compact" }) : "";
    const drawing = [
      h("b", count),
      h("i", { style: { "--share": countOn(date) / most } }),
      h("span", named({ weekday: "narrow" })),
    ];
    return h("li", { title }, h("span.unseen", title), h("div", { "aria-hidden": "true" }, drawing));
  };
  return h("ol.columns", days.map(column));
}

function exam({ chat }, { course, day, days_left: left, new: unseen, due, seen, cards, recall }) {
  const date = new Date(day).toLocaleDateString("en-GB", {
    weekday: "long",
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  const share = [due && counted(due, "review"), unseen && counted(unseen, "new card")]
    .filter(Boolean)
    .join(" and ");
  const start = () => chat.say("/quiz due", { label: "Start today's cards" });
  return h(
    "section.exam",
    h(
      "header",
      h("h2", { dir: "auto" }, course || "Your exam"),
      h("b", ["Today", "Tomorrow"][left] ?? `In ${left} days`),
    ),
    h("p.faint", `${date} · ${seen.toLocaleString("en")} of ${counted(cards, "card")} seen`),
    h("div.track", h(`i.${tone(recall)}`, { style: { "--share": recall } })),
    h(
      "p",
      h("b", `${Math.round(recall * 100)}%`),
      " is what you would recall on the day, if you stopped now.",
    ),
    h(
      "footer",
      h("span", share ? `Today: ${share}` : "Today's share is done."),
      share && button("chip.primary", start, "Start"),
    ),
  );
}

export class Progress {
  #every = false;
  #update = updater((data) => this.#draw(data));

  constructor(page) {
    this.page = page;
    this.element = h("section.view", { "aria-label": "Progress" });
  }

  refresh() {
    return this.#update(this.page.api.call("GET", "progress"));
  }

  #draw(data) {
    if (data.error) return fill(this.element, h("p.empty", data.error));
    const { due, reviews, streak, weak } = data;
    const offer = (label, say, style = "chip") =>
      button(style, () => this.page.chat.say(say, { label }), label);
    fill(
      this.element,
      h(
        "ul.figures",
        figure(due, "due today"),
        figure(data.new, "new"),
        figure(reviews, reviews === 1 ? "review" : "reviews"),
        figure(streak, "day streak"),
      ),
      data.exams.map((each) => exam(this.page, each)),
      reviews
        ? h("div", h("h2", "Coming reviews"), coming(data))
        : h(
            "div.empty",
            h("p", "Answer a few questions, and this shows what you will remember and when it comes back."),
            offer("Start a quiz", "/quiz", "chip.primary"),
          ),
      h(
        "div.choices",
        reviews && offer("What next?", "/coach"),
        !data.exams.length && offer("Plan for an exam", "/plan"),
      ),
      data.topics.length && h("div", h("h2", "Recall by topic"), this.#topics(data)),
      weak.length &&
        h(
          "div",
          h("h2", "Weak spots"),
          h(
            "ul.rows",
            weak.map((card) => cardRow(this.page, card)),
          ),
        ),
    );
  }

  #topics(data) {
    const shown = this.#every ? data.topics : data.topics.slice(0, TOPICS_SHOWN);
    const row = ({ name, recall, seen, cards }) => {
      const quiz = () => this.page.chat.say(`/quiz ${name}`, { label: `Quiz me on ${name}` });
      const studied = recall !== null;
      const bar = studied && h(`i.${tone(recall)}`, { style: { "--share": recall } });
      const about = studied
        ? [h("small", `${seen} of ${cards} seen`), h("b", `${Math.round(recall * 100)}%`)]
        : h("small", `${cards} new`);
      return h(
        "li",
        button(
          "topic",
          quiz,
          { title: "Quiz me on this" },
          h("span", { dir: "auto" }, name),
          about,
          h("span.track", bar),
        ),
      );
    };
    const showAll = () => {
      this.#every = true;
      this.#draw(data);
      this.element.querySelectorAll(".topic")[TOPICS_SHOWN].focus();
    };
    return [
      h("ul.topics", shown.map(row)),
      shown.length < data.topics.length && button("chip", showAll, `Show all ${data.topics.length} topics`),
    ];
  }
}
