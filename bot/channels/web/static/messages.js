// Draws what the tutor and the learner said.

import { button, fill, h, icon, iconButton } from "./dom.js";
import { media, picture } from "./media.js";
import { code, inline, prose } from "./text.js";

const NAME = /^.{0,70}$/;
const VERDICTS = {
  correct: ["check", "Correct"],
  partial: ["half", "Partly right"],
  incorrect: ["close", "Not quite"],
  unjudged: ["ring", "Your call"],
};
const STANCES = {
  supported: ["check", "Your notes agree", "correct"],
  contradicted: ["close", "Your notes disagree", "incorrect"],
  unknown: ["ring", "Not in your notes", "unjudged"],
};
const POINTS = {
  hit: ["check", "Right"],
  missed: ["ring", "Missing"],
  contradicted: ["close", "Your notes say"],
};
const LISTS = {
  item: "ul.items",
  option: "div.options",
  hit: "ul.points",
  missed: "ul.points",
  contradicted: "ul.points",
};

function quote({ text, label, card, media: digests }, { open, chat }) {
  const source = card
    ? button(
        "source",
        () => open(card),
        { title: "Open the whole card" },
        icon("card"),
        h("span", label || "Open the card"),
      )
    : label;
  return h(
    "figure.quote",
    h("blockquote", prose(text), media(chat.api, digests)),
    source && h("figcaption", source),
  );
}

function option({ text, label }, { choose }, { choices, several }) {
  const face = [h("b", label), h("span", { dir: "auto" }, inline(text))];
  if (several) return h("label.option", h("input", { type: "checkbox", value: label }), face);
  const choice = choices.find((each) => each.label === label);
  return choice ? button("option", () => choose(choice), face) : h("div.option", face);
}

function point({ kind, text }) {
  const [mark, name] = POINTS[kind];
  return h(
    `li.${kind}`,
    icon(mark),
    h("span", h(kind === "hit" ? "span.unseen" : "b", `${name}: `), inline(text)),
  );
}

/** An entry of a list. In a list of names each opens its card; passages have a button for that. */
function item({ text, card }, { open }, { blocks }) {
  if (card && blocks.every((each) => each.kind !== "item" || NAME.test(each.text)))
    return h(
      "li",
      { dir: "auto" },
      button("textual", () => open(card), inline(text)),
    );
  const source = card && iconButton("card", "Open the whole card", () => open(card));
  return h("li", { dir: "auto" }, h("div.entry", h("div", card ? prose(text) : inline(text)), source));
}

function table({ rows: [headers, ...body], label }) {
  const cell = (text, scope) => h("th", { scope, dir: "auto" }, inline(text));
  const row = ([name, ...cells]) =>
    h(
      "tr",
      cell(name, "row"),
      cells.map((text, at) => h("td", { dir: "auto", "data-column": headers[at + 1] }, inline(text))),
    );
  const grid = h(
    "div.table",
    { tabindex: 0, role: "group", "aria-label": "Table" },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headers.map((text) => cell(text, "col")),
        ),
      ),
      h("tbody", body.map(row)),
    ),
  );
  return h("figure", grid, label && h("figcaption", label));
}

const rewording = ({ text, label }) => h("div.rewording", h("small", icon("pen"), label), prose(text));

const DRAW = {
  say: ({ text }) => prose(text),
  ask: ({ text, label }) => h("div.ask", label && h("small", label), prose(text)),
  code: ({ text }) => code(text),
  item,
  quote,
  table,
  rewording,
  option,
  hit: point,
  missed: point,
  contradicted: point,
};

/** A verdict's badge and the blocks after it. A short opening such as "Not quite." becomes the badge. */
function marked(verdict, blocks) {
  const [mark, name] = VERDICTS[verdict];
  const [, opening, text] =
    (blocks[0]?.kind === "say" && blocks[0].text.match(/^([^.!?]{1,24})[.!](?:\s+|$)(.*)/s)) || [];
  const badge = h(`p.mark.${verdict}`, icon(mark), opening ?? name);
  return [badge, opening ? [{ ...blocks[0], text }, ...blocks.slice(1)] : blocks];
}

/** The button that sends the ticked options of a question with several right ones. */
function ticked(element, choose) {
  const letters = () => [...element.querySelectorAll(":checked")].map(({ value }) => value).join(" and ");
  const send = button(
    "chip.primary",
    () => choose({ say: `/answer ${letters()}`, label: letters() }),
    { disabled: true },
    "Check",
  );
  element.addEventListener("change", () => (send.disabled = !letters()));
  return send;
}

/** Buttons for what the browser itself does with a message. They stay when the conversation moves on. */
function tools({ sheet, effect }, { chat }) {
  const tool = (style, label, module, act) => button(style, () => import(module).then(act), label);
  const found = [
    sheet &&
      tool("chip.primary", "Open the sheet", "./sheet.js", ({ openSheet }) => openSheet(chat.root, sheet)),
    sheet && tool("chip", "Download as Markdown", "./sheet.js", ({ saveSheet }) => saveSheet(sheet)),
    effect === "export" && tool("chip", "Export cards", "./data.js", ({ exportCards }) => exportCards(chat)),
    effect === "export" &&
      tool("chip", "Download my data", "./data.js", ({ exportData }) => exportData(chat)),
  ].filter(Boolean);
  return found.length && h("div.tools", found);
}

function heading({ step, of, stance }) {
  if (stance) return h(`p.mark.${STANCES[stance][2]}`, icon(STANCES[stance][0]), STANCES[stance][1]);
  return step && h("progress.step", { value: step, max: of, "aria-label": `Step ${step} of ${of}` });
}

const WRITING = { kind: "rewording", label: "Writing…", text: "" };

/** A message's blocks, with a place above the quote for what the writer has yet to say. */
function awaiting({ blocks, unfinished }) {
  if (!unfinished || blocks.some(({ kind }) => kind === "rewording")) return blocks;
  const quoted = blocks.findIndex(({ kind }) => kind === "quote");
  return blocks.toSpliced(quoted < 0 ? blocks.length : quoted, 0, WRITING);
}

function message(said, actions) {
  const { move, blocks, choices, verdict, unfinished, written } = said;
  const [badge, rest] = verdict ? marked(verdict, blocks) : [heading(said), awaiting(said)];
  const element = h("div.message", { "data-move": move, "aria-busy": unfinished && "true" }, badge);
  for (const block of rest) {
    const list = LISTS[block.kind];
    if (list && !element.lastChild?.matches(list)) element.append(h(list));
    (list ? element.lastChild : element).append(...[DRAW[block.kind](block, actions, said)].flat());
    if (block.media?.length && block.kind !== "quote") element.append(media(actions.chat.api, block.media));
  }
  const letters = blocks.filter((block) => block.kind === "option").map((block) => block.label);
  const row = choiceRow(
    choices.filter((choice) => !letters.includes(choice.label)),
    actions.choose,
  );
  if (said.several) row.prepend(ticked(element, actions.choose));
  const unlabelled = written && !rest.some(({ kind }) => kind === "rewording");
  return fill(
    element,
    said.sheet && [element.firstChild, tools(said, actions)], // Above a long sheet, where they are seen.
    [...element.childNodes].slice(said.sheet ? 1 : 0),
    said.picture && picture(said.picture.url, said.picture.alt),
    unlabelled && h("small.byline", icon("pen"), "Written by Viva, from your notes"),
    !said.sheet && tools(said, actions),
    row.firstChild && row,
  );
}

/** Redraw the messages that the writer is adding to. Their buttons stay as they are, and keep the focus. */
export function redraw(article, { messages }, actions) {
  article.querySelectorAll(".message").forEach((element, place) => {
    if (!element.ariaBusy) return;
    const fresh = message(messages[place], actions);
    element.querySelectorAll(":scope > :not(.choices)").forEach((child) => child.remove());
    element.prepend(...fresh.querySelectorAll(":scope > :not(.choices)"));
    element.ariaBusy = fresh.ariaBusy;
  });
}

export const choiceRow = (choices, choose) =>
  h(
    "div.choices",
    choices.map((choice) => button("chip", () => choose(choice), choice.label)),
  );

/** A reply. `actions` has the `chat`, `open(cardId)` and `choose(choice)`. */
export const tutorSaid = ({ messages }, actions) =>
  h(
    "article.tutor",
    h("span.unseen", "Viva: "),
    messages.map((each) => message(each, actions)),
  );

export const learnerSaid = (text, heard) =>
  h(
    "div.learner",
    h("span.unseen", heard ? "Viva heard: " : "You: "),
    heard && icon("mic"),
    h("p", { dir: "auto" }, text),
  );

export const problem = (text, ...more) => h("div.problem", h("p", text), more);

const right = (card, option) => card.back.split("\n").includes(option);
const cardOption = (card, text) =>
  h(
    `li.${right(card, text) ? "hit" : "faint"}`,
    icon(right(card, text) ? "check" : "ring"),
    h("span", right(card, text) && h("span.unseen", "Right: "), inline(text)),
  );

export const wholeCard = (api, card) => [
  h("div.front", prose(card.front), media(api, card.front_media)),
  h(
    "div.back",
    card.options.some((text) => right(card, text))
      ? h(
          "ul.points",
          card.options.map((text) => cardOption(card, text)),
        )
      : prose(card.back),
    media(api, card.back_media),
  ),
  card.hint && h("p.faint", `Hint: ${card.hint}`),
  card.origin === "written" &&
    h(
      "div.rewording",
      h("small", icon("pen"), "Written by Viva", card.passage && ", from this passage"),
      card.passage && h("blockquote", { tabindex: 0 }, prose(card.passage)),
    ),
];
export const cardPlace = (card) => [card.deck, card.section, card.place].filter(Boolean).join(" › ");
