// Adds notes: files chosen or dropped anywhere on the page, and pasted text.

import { sleep } from "./api.js";
import { button, counted, fill, h, icon } from "./dom.js";
import { ask, labelled } from "./forms.js";
import { Report } from "./report.js";

const RETRIES = 40;
const CHOICES = { replace: "Replace the deck", add: "Add to it", separate: "Make a new deck" };
const EXAMPLE =
  "Osmosis: the movement of water through a membrane\n\nWhat does a ribosome do?\nIt builds proteins.";

/** The files in what was dropped, folders opened and hidden entries left out. */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const [reader, files] = [entry.createReader(), []];
  for (
    let some;
    (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;
  ) {
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
  return files;
}

export class Uploader {
  #queue = Promise.resolve();
  #limit = Infinity;
  #reported = []; // The reports that follow a deck.

  constructor(page) {
    this.page = page;
    const onchange = () => (this.add([...picker.files]), (picker.value = ""));
    const picker = h("input", { type: "file", multiple: true, hidden: true, onchange });
    this.reports = h("div.reports", { "aria-live": "polite" });
    const zone = h(
      "div.drop",
      h("b", "Drop in your notes"),
      h(
        "p.faint",
        "PDF, Word, slides, Markdown, Anki, a spreadsheet or a photo of a page. Only you will see them.",
      ),
      h(
        "div.choices",
        button("chip.primary", () => picker.click(), icon("upload"), "Choose files"),
        button("chip", () => this.#paste(), "Paste text"),
      ),
      picker,
    );
    this.element = h("div", zone, this.reports);
    this.#catchDrops();
  }

  /** Take in the latest decks, so that a report shows what has been read or written since. */
  update(limit, decks) {
    this.#limit = limit;
    this.#reported = this.#reported.filter(({ element }) => element.isConnected);
    this.#reported.forEach((report) => report.follow(decks));
  }

  #catchDrops() {
    const dragging = (on) => document.body.classList.toggle("dragging", on);
    const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
    addEventListener("dragover", (event) => carriesFiles(event) && (event.preventDefault(), dragging(true)));
    addEventListener("dragleave", (event) => event.relatedTarget || dragging(false));
    addEventListener("drop", async (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      dragging(false);
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
      for (const [entry, file] of dropped) {
        if (entry?.isDirectory) this.#addFolder(entry.name, await filesIn(entry));
        else this.add([file]);
      }
    });
    addEventListener(
      "paste",
      ({ clipboardData: { files, types } }) => types.includes("text/plain") || this.add([...files]),
    );
  }

  /** Beside other notes, a folder's pictures and sounds are their attachments, and no pages to read. */
  #addFolder(course, files) {
    const notes = files.filter(({ type }) => !/^(image|audio|video)\//.test(type));
    this.add(notes.length ? notes : files, { course });
    if (!notes.length || notes.length === files.length) return;
    const question = `Left out: ${counted(files.length - notes.length, "picture or sound file")}. Drop a photo by itself to have it read. To keep pictures with their notes, import the folder with ./run import.`;
    new Report(this.page, this.reports.appendChild(h("div")), course, { question });
  }

  #paste() {
    const when = new Date().toLocaleString("en-GB", {
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
      second: "2-digit",
    });
    // The text is kept until Viva has taken it, through Esc, a refusal or a reload.
    const { api } = this.page;
    const kept = api.recall("paste") ?? {};
    const oninput = ({ target }) => api.keep("paste", Object.fromEntries(new FormData(target.form)));
    const submit = ({ title, text }) => {
      const name = title.replace(/[/\\]/g, " ").trim().replace(/^\.+/, "") || `Notes of ${when}`;
      this.add([new File([text], `${name}.txt`)], { pasted: text });
    };
    ask(
      document.body,
      "Paste notes",
      { verb: "Add", submit },
      labelled(
        "Notes",
        h(
          "textarea",
          { name: "text", rows: 10, required: true, dir: "auto", placeholder: EXAMPLE, oninput },
          kept.text,
        ),
      ),
      labelled(
        "Title",
        h("input", {
          name: "title",
          maxlength: 100,
          value: kept.title,
          placeholder: `Notes of ${when}`,
          oninput,
        }),
      ),
      h("p.faint", "Notes with the title of an earlier paste replace it."),
    );
  }

  add(files, options = {}) {
    for (const file of files) {
      this.page.go({ view: "notes", deck: "", list: "" });
      this.element.dispatchEvent(new Event("adding"));
      const card = this.reports.appendChild(h("div.report"));
      this.#enqueue(card, file, options);
      card.scrollIntoView({ block: "nearest" });
    }
  }

  #enqueue(card, file, options) {
    fill(card).className = "report";
    this.#working(card, file, "Waiting…");
    this.#queue = this.#queue.then(() => this.#add(card, file, options));
  }

  #working(card, file, notice) {
    if (!card.firstChild)
      fill(
        card,
        h("header", h("b", { dir: "auto" }, file.name)),
        h("progress", { "aria-label": "Import" }),
        h("p.faint"),
      );
    const [, done, total] = notice.replaceAll(",", "").match(/(\d+) of (\d+)/) ?? [];
    if (+total) card.querySelector("progress").value = done / total;
    card.lastChild.textContent = notice;
  }

  async #add(card, file, options) {
    const outcome = await this.#send(card, file, options).catch((error) => ({ error: error.message }));
    const { api } = this.page;
    if (outcome.deck && options.pasted === api.recall("paste")?.text) api.keep("paste", null);
    const report = new Report(this.page, card, file.name, outcome);
    const answer = ([choice, label]) =>
      button("chip", () => this.#enqueue(card, file, { ...options, choice }), label);
    if (outcome.question) report.offer(Object.entries(CHOICES).map(answer));
    if (outcome.error && options.pasted)
      report.offer(button("chip", () => (card.remove(), this.#paste()), "Edit the text"));
    if (outcome.deck) this.#reported.push(report);
    this.page.changed();
  }

  async #send(card, file, { course = "", choice = "" }) {
    if (file.size > this.#limit)
      throw new Error(`This file is over the limit of ${Math.floor(this.#limit / 2 ** 20)} MB.`);
    this.#working(card, file, "Sending…");
    for (let tries = 0; ; tries++) {
      try {
        const path = `decks?${new URLSearchParams({ name: file.name, course, choice })}`;
        return await this.page.api.stream(path, file, (notice) => this.#working(card, file, notice));
      } catch (error) {
        if (!(error.temporary || error.status === 401) || tries === RETRIES) throw error;
        this.#working(card, file, error.message);
        if (error.temporary) await sleep(6000);
      }
    }
  }
}
