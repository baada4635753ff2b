// One side of one piece, large, under its boxes and guides.

import { chosen } from "./address.js";
import * as boxes from "./boxes.js";
import { $, choice, counted, element, getJson, svgElement, terms } from "./dom.js";
import * as findings from "./findings.js";
import { problemCard } from "./problems.js";
import { clipPath, likeness } from "./shapes.js";
import { Stage } from "./stage.js";

const stage = new Stage($("inspector").querySelector(".stage"));
const guides = [...$("guides").querySelectorAll("input")];
const isOn = (name) => guides.find((guide) => guide.name === name).checked;
const rounded = (mm) => +mm.toFixed(1);

let catalogue = null;
let latest = 0;
let shownPiece = null;
let shownSide = null;

export function renamed(key, newKey) {
  if (shownPiece === key) shownPiece = newKey;
}

export async function show(next = catalogue) {
  catalogue = next;
  const turn = ++latest, entry = catalogue?.entries.get(chosen.get("piece"));
  if (!entry) return;
  const number = entry.sides[chosen.get("side")] ? +chosen.get("side") : 0;
  const side = entry.sides[number], shape = catalogue.shapes[side.shape];
  if (entry.key !== shownPiece) stage.goHome();
  if (entry.key !== shownPiece || number !== shownSide) boxes.forget();
  [shownPiece, shownSide] = [entry.key, number];
  describe(entry, number, shape);
  for (const id of ["marks", "findings"]) $(id).replaceChildren();
  $("guides").hidden = $("layers-title").hidden = $("face").hidden = !side.picture;
  $("plain").replaceChildren(...(side.picture ? [] : [likeness(shape, entry)]));
  if (!side.picture) return drawOverlay(shape, { layers: [] }, [0, 0]);
  const hasBleed = isOn("bleed"), address = `picture/${side.picture}`;
  const loaded = (src) => element("img", { src }).decode().then(() => src, () => src);
  // The small picture is quick, and stands in while the large one is painted.
  const small = hasBleed || $("face").getAttribute("src") === `${address}?large=1` ? null : loaded(address);
  let overlay;
  try {
    overlay = await getJson("overlay", { lang: catalogue.language, piece: entry.key, side: number });
  } catch {
    return; // The piece or the server has gone, and the next status says so.
  }
  const large = () => loaded(`${address}?large=1${hasBleed ? `&bleed=${overlay.layoutBleed}` : ""}`);
  for (const load of small ? [() => small, large] : [large]) {
    const src = await load();
    if (turn !== latest) return;
    $("face").src = src;
    $("face").style.clipPath = hasBleed ? "" : clipPath(shape);
    if (!overlay.isDrawn) drawOverlay(shape, overlay, hasBleed ? overlay.bleed : [0, 0]);
    overlay.isDrawn = true;
  }
  if (!findings.isWanted()) return;
  const found = ((await findings.findingsOf(catalogue, entry.key))[entry.key] ?? []).filter((one) => one.side === number);
  if (turn === latest) drawFindings(found, shape, hasBleed ? overlay.bleed : [0, 0]);
}

function drawFindings(found, { width, height }, [across, down]) {
  const sheet = { width: width + 2 * across, height: height + 2 * down };
  $("marks").replaceChildren(...found.map(({ box: [left, top, ...size] }) => findings.mark({ box: [left + across, top + down, ...size] }, sheet)));
  $("findings").replaceChildren(...(found.length ? found.map(problemCard) : [element("p", { className: "quiet" }, "The preflight finds nothing on this side.")]));
}

function describe(entry, number, shape) {
  choice($("side"), entry.sides.map((side, n) => [n, side.label]), number, (n) => {
    chosen.set("side", n);
    show();
  });
  $("piece-name").textContent = $("face").alt = entry.name;
  const size = `${rounded(shape.width)} × ${rounded(shape.height)} mm`;
  const facts = [entry.section.kind, entry.what, size, entry.count && (entry.section.isEndless ? "endless supply" : counted(entry.count, "piece"))];
  $("piece-facts").textContent = facts.filter(Boolean).join(" · ");
  const origin = entry.source ? [["id", entry.key], ["written at", entry.source]] : [];
  $("fields").replaceChildren(...terms([...origin, ...Object.entries(entry.fields)]));
}

function drawOverlay({ width, height }, overlay, [across, down]) {
  const [left, top, wide, high] = [-across, -down, width + 2 * across, height + 2 * down];
  stage.layOut(wide / high);
  const lines = [];
  if (across) {
    lines.push(svgElement("path", { class: "waste", d: `M${left} ${top}h${wide}v${high}h${-wide}Z${overlay.cut}` }));
    lines.push(svgElement("path", { class: "cut", d: overlay.cut }));
  }
  if (overlay.safe && isOn("safe")) lines.push(svgElement("path", { class: "safe", d: overlay.safe }));
  $("overlay").setAttribute("viewBox", `${left} ${top} ${wide} ${high}`);
  $("overlay").classList.toggle("boxed", isOn("boxes"));
  $("lines").replaceChildren(...lines);
  boxes.show(overlay, { width, height });
}

for (const guide of guides) {
  guide.onchange = () => {
    chosen.set("guides", guides.filter((one) => one.checked).map((one) => one.name).join("-") || "none");
    show();
  };
}
chosen.follow(() => {
  for (const guide of guides) guide.checked = chosen.get("guides", "boxes").split("-").includes(guide.name);
});
