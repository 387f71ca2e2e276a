// A cheat sheet, to read, print or save.

import { button, h, modal } from "./dom.js";
import { saveBlob } from "./forms.js";
import { prose } from "./text.js";

const drawn = ({ title, parts }) =>
  h(
    "article.sheet",
    h("h1", { dir: "auto" }, title),
    parts.map(([heading, lines]) =>
      h(
        "section",
        heading && heading !== title && h("h3", { dir: "auto" }, heading),
        h(
          "ul",
          lines.map((line) => h("li", { dir: "auto" }, prose(line))),
        ),
      ),
    ),
  );

export const saveSheet = ({ title, markdown }) =>
  saveBlob(new Blob([markdown], { type: "text/markdown" }), `${title}.md`);

/** On Viva's own page the open sheet is all that prints. A widget cannot keep its host's page off the paper. */
export function openSheet(parent, sheet) {
  const printable = parent === document.body;
  const actions = h(
    "div.choices",
    printable && button("chip.primary", () => print(), "Print"),
    button("chip", () => saveSheet(sheet), "Download as Markdown"),
  );
  modal(parent, "Cheat sheet", actions, drawn(sheet)).classList.add("paper");
}
