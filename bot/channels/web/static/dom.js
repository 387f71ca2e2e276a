// Builds elements. Strings always become text nodes, so nothing that a person wrote is ever markup.

/** An element from "tag.class.class", optional attributes and `onevent` listeners, and children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = {};
  while (children[0]?.constructor === Object) Object.assign(attributes, children.shift());
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children, leaving out the absent ones. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** The second click of a double click does nothing, since by then another button may be under it. */
export const button = (style, act, ...label) =>
  h(`button.${style}`, { type: "button", onclick: (event) => event.detail > 1 || act(event) }, ...label);

const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  card: "M4 6h16v13H4zM4 10.5h16M8 14.5h5",
  chart: "M5 20v-7M12 20V5M19 20V9.5",
  chat: "M5 4.5h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "m6.5 6.5 11 11m0-11-11 11",
  half: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M15 6v12M17.5 8v8",
  headset:
    "M4 17v-5a8 8 0 0 1 16 0v5M4 14h3v6H5.5A1.5 1.5 0 0 1 4 18.5zm16 0h-3v6h1.5a1.5 1.5 0 0 0 1.5-1.5z",
  left: "m14 6-6 6 6 6",
  mic: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  pen: "m4 20 1-4.5L16 4.5l3.5 3.5-11 11zM14 6.5l3.5 3.5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c1-6.5 14-6.5 15 0",
  ring: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
  send: "M12 19V5m-6 6 6-6 6 6",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v5h16v-5",
};

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

export const iconButton = (name, label, onclick) =>
  button("icon", onclick, { "aria-label": label, title: label }, icon(name));

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Show a modal dialog inside `parent` until it is closed. The browser keeps and returns the focus. */
export function modal(parent, title, ...children) {
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h(
      "header",
      h("h2", { dir: "auto" }, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    children,
  );
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
