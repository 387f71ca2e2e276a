// Small parts that dialogs and views share.

import { button, h, modal } from "./dom.js";

export const labelled = (label, control) => h("label.field", h("span", label), control);

/** A form whose failure is shown in place, with everything typed still there. */
export function form(submit, ...children) {
  const alert = h("p.alert", { role: "alert" });
  let busy = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    [busy, alert.textContent] = [true, ""];
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
    } catch (error) {
      alert.textContent = error.message;
    }
    busy = false;
  }
  return h("form.stack", { onsubmit }, children, alert);
}

/** Ask in a dialog, which closes once `submit` succeeds. */
export function ask(parent, title, { verb, danger, submit }, ...children) {
  const footer = h(
    "footer",
    h(`button.chip.${danger ? "danger" : "primary"}`, verb),
    button("chip", () => dialog.close(), "Cancel"),
  );
  const dialog = modal(
    parent,
    title,
    form(async (values) => (await submit(values), dialog.close()), children, footer),
  );
  dialog.classList.add("asking");
  dialog.querySelector("input, textarea")?.focus();
}

export function saveBlob(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Save what the API sends as a file. */
export async function save(api, path, name) {
  await api.join();
  saveBlob(await (await api.fetch("GET", path)).blob(), name);
}

/** Redraws only for the latest request and only on a change, so that focus and scrolling stay put. */
export function updater(draw) {
  let [latest, drawn] = [null, null];
  return async (request) => {
    latest = request;
    const data = await request.catch((error) => ({ error: error.message }));
    const text = JSON.stringify(data);
    if (latest !== request || text === drawn) return;
    drawn = text;
    draw(data);
  };
}
