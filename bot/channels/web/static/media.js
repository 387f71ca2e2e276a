// Pictures, which open large, and sounds. A card's are fetched with the session, since they are private.

import { button, fill, h, icon, modal } from "./dom.js";

const KEPT = 100;
const fetched = new Map(); // By digest, so that redrawing the history fetches nothing again.

/** Show a picture over the whole screen. A press goes between fitting it and magnifying it. */
function enlarge(parent, src, alt) {
  const image = h("img", { src, alt });
  const frame = h("div.frame", { tabindex: 0, role: "group", "aria-label": alt }, image);
  function zoom() {
    const near = frame.classList.toggle("near");
    image.style.width = near ? `${Math.max(image.naturalWidth, 2 * image.clientWidth)}px` : "";
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
    toggle.textContent = near ? "Fit to the screen" : "Zoom in";
  }
  const toggle = button("chip", zoom, "Zoom in");
  image.addEventListener("click", zoom);
  modal(parent, alt, frame, h("footer", toggle)).classList.add("viewer");
}

export function picture(src, alt) {
  const open = () => enlarge(element.closest("body, .chat"), src, alt);
  const element = button("picture", open, { title: "Enlarge" }, h("img", { src, alt }));
  return element;
}

/** Played through Web Audio, so that a host's content security policy needs no `media-src`. */
function sound(blob) {
  let audio;
  const label = h("span", "Play");
  const stop = () => (audio?.close(), (audio = null), (label.textContent = "Play"));
  async function play() {
    const own = (audio = new AudioContext());
    label.textContent = "Stop";
    const buffer = await own.decodeAudioData(await blob.arrayBuffer()).catch(() => null);
    if (own !== audio) return;
    if (!buffer) return (stop(), (label.textContent = "This browser cannot play it"));
    const source = new AudioBufferSourceNode(own, { buffer });
    source.onended = stop;
    source.connect(own.destination);
    source.start();
  }
  return button("chip", () => (audio ? stop() : play()), icon("sound"), label);
}

const dataUrl = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });

function item(api, digest) {
  const place = h("div");
  async function show() {
    if (!fetched.has(digest)) {
      if (fetched.size >= KEPT) fetched.delete(fetched.keys().next().value);
      fetched.set(digest, await (await api.fetch("GET", `chat/media/${digest}`)).blob());
    }
    const blob = fetched.get(digest);
    fill(
      place,
      blob.type.startsWith("image/") ? picture(await dataUrl(blob), "A picture from the notes") : sound(blob),
    );
  }
  const attempt = () =>
    show().catch(({ temporary, message }) =>
      fill(place, temporary ? button("chip", attempt, "Load the picture or sound") : h("p.faint", message)),
    );
  attempt();
  return place;
}

/** The pictures and sounds of a block, or of a side of a card. */
export const media = (api, digests) =>
  digests?.length
    ? h(
        "div.media",
        digests.map((digest) => item(api, digest)),
      )
    : null;
