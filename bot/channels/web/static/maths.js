// Sets TeX as MathML with Temml, which is fetched when the first formula is shown.

import { h } from "./dom.js";

const LONGEST = 4000;
const LIMITS = { maxExpand: 500, maxSize: [10, 120], throwOnError: true, trust: false };
let loading;

async function load() {
  const href = new URL("temml/Temml-Local.css", import.meta.url);
  (document.querySelector("viva-chat")?.shadowRoot ?? document.head).append(
    h("link", { rel: "stylesheet", href }),
  );
  return (await import("./temml/temml.min.js")).default;
}

/** A content security policy refuses a `style` attribute, but not the same style set as a property. */
function withoutStyleAttributes(node) {
  if (node.attributes?.style) {
    node.style = { cssText: node.attributes.style, ...node.style };
    delete node.attributes.style;
  }
  node.children?.forEach(withoutStyleAttributes);
  return node;
}

/** A formula. It reads as `typed` until it is set, and stays so if it is not valid TeX. */
export function formula(typed, tex, displayMode) {
  if (tex.length > LONGEST) return typed;
  const element = h("span.formula", { "aria-busy": "true" }, typed);
  (loading ??= load())
    .then((temml) => temml.__renderToMathMLTree(tex, { ...LIMITS, displayMode }))
    .then((tree) => element.replaceChildren(withoutStyleAttributes(tree).toNode()))
    .catch(() => {})
    .finally(() => element.removeAttribute("aria-busy"));
  return element;
}
