// What the preflight finds, marked on the pieces. It is asked for only while its switch is on.

import { chosen } from "./address.js";
import { $, element, getJson } from "./dom.js";

export const isWanted = () => !!chosen.get("preflight");

/** Return each piece's findings by its key: of all pieces, or of one. */
export const findingsOf = (catalogue, piece = "") => getJson("findings", { lang: catalogue.language, piece }).catch(() => ({}));

export function mark({ box: [left, top, wide, high] }, { width, height }) {
  const node = element("i", { className: "finding" }), percent = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(node.style, { left: percent(left, width), top: percent(top, height), width: percent(wide, width), height: percent(high, height) });
  return node;
}

export function start(changed) {
  $("preflight").onchange = () => {
    chosen.set("preflight", $("preflight").checked ? 1 : "");
    changed();
  };
  chosen.follow(() => ($("preflight").checked = isWanted()));
}
