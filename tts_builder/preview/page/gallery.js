// Every piece, by component. An update changes only what differs, so the scroll position holds.

import { chosen } from "./address.js";
import { $, arrange, choice, counted, element, getJson } from "./dom.js";
import * as findings from "./findings.js";
import { forget, refresh, want } from "./pictures.js";
import { clipPath, likeness } from "./shapes.js";

const SIDES = [["", "Fronts"], ["backs", "Backs"], ["both", "Both"]];
// Pieces are in proportion, but a token must be legible and a board must fit.
const PX_PER_MM = 2.8, SHORTEST_PX = 96, LONGEST_PX = 560, LONGEST_PLAIN_PX = 200;

let catalogue = null;
let open = () => {};
let tiles = new Map();
let sections = new Map();

/** The pieces that the search leaves, in order. */
export let listed = [];

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

const unhyphenated = (text) => text.replace(/[-\u00ad\u2010]/g, "");

function matches(entry, words) {
  if (!words.length) return true;
  const { key, name, count, section, fields } = entry;
  const pairs = Object.entries(fields);
  entry.text ??= folded([key, name, section.title, ...pairs.map(([, text]) => text)].join("\n"));
  const named = { id: key.split("/").slice(1).join("/"), name, count: `${count}`, component: `${section.name}\n${section.title}`, kind: section.kind };
  return words.every((word) => {
    const [, field, value] = word.match(/^([^:]+):(.*)$/) ?? [];
    const own = [...pairs, ...Object.entries(named)].find(([other]) => folded(other) === field);
    if (!own) return entry.text.includes(word) || entry.printed?.includes(unhyphenated(word) || word);
    const isNumber = /^\d+$/.test(value) && /^[\d.-]+$/.test(own[1]);
    return isNumber ? own[1] === value : folded(field === "id" && value.includes("/") ? key : own[1]).includes(value);
  });
}

/** Fetch the words that are printed on the pieces, which are more than their fields hold. */
async function readPieces(wanted) {
  wanted.isRead = true;
  const printed = await getJson("printed", { lang: wanted.language }).catch(() => null);
  wanted.isRead = !!printed;
  if (!printed) return;
  for (const [key, entry] of wanted.entries) entry.printed = unhyphenated(folded(printed[key] ?? ""));
  holdingPlace(filter);
}

/** Fetch what the preflight finds, and show only the sides that it is about. */
async function judgePieces(wanted) {
  wanted.isJudged = true;
  wanted.findings = await findings.findingsOf(wanted);
  if (wanted === catalogue) holdingPlace(draw);
}

const findingsOn = (entry) => (findings.isWanted() && catalogue.findings?.[entry.key]?.filter(({ side }) => entry.sides[side])) || [];

function sidesShown(entry) {
  const numbers = [...entry.sides.keys()];
  if (findingsOn(entry).length) return numbers.filter((number) => findingsOn(entry).some(({ side }) => side === number));
  if (numbers.length !== 2) return numbers;
  return { backs: [1], both: numbers }[chosen.get("sides")] ?? [0];
}

function sideButton(entry, number) {
  const side = entry.sides[number], shape = catalogue.shapes[side.shape];
  const button = element("button", { className: "side", onclick: () => open(entry.key, number) });
  button.setAttribute("aria-label", `${entry.name}, ${side.label}`);
  const longest = Math.max(shape.width, shape.height);
  const most = side.picture ? LONGEST_PX : LONGEST_PLAIN_PX;
  const scale = Math.min(Math.max(longest * PX_PER_MM, SHORTEST_PX), most) / longest;
  button.style.setProperty("--width", `${shape.width * scale}px`);
  button.style.aspectRatio = shape.width / shape.height;
  if (side.picture) {
    const image = element("img", { alt: "", draggable: false });
    image.style.clipPath = shape.clip ??= clipPath(shape);
    button.append(image);
  } else {
    button.append(likeness(shape, entry));
  }
  return button;
}

function tileFor(entry) {
  const numbers = sidesShown(entry), sides = numbers.map((number) => entry.sides[number]);
  const outlines = sides.map((side) => [catalogue.shapes[side.shape].text, !side.picture]);
  const copies = entry.section.isEndless && entry.count ? "∞" : entry.count > 1 ? `×${entry.count}` : "";
  const form = [entry.name, copies, entry.color, entry.what, numbers, outlines].join("\n");
  let tile = tiles.get(entry.key);
  if (tile?.form !== form) {
    const count = copies ? [element("b", {}, copies)] : [];
    const title = [entry.name, entry.what].filter(Boolean).join(" · ");
    tile = element("figure", { form },
      element("div", { className: "sides" }, ...numbers.map((number) => sideButton(entry, number))),
      element("figcaption", { title }, element("span", { dir: "auto" }, entry.name), ...count));
    tile.dataset.key = entry.key;
  }
  sides.forEach((side, n) => side.picture && want(tile.firstChild.children[n].firstChild, side.picture));
  for (const old of tile.querySelectorAll(".finding")) old.remove();
  for (const found of findingsOn(entry)) {
    tile.firstChild.children[numbers.indexOf(found.side)].append(findings.mark(found, catalogue.shapes[entry.sides[found.side].shape]));
  }
  tile.firstChild.title = findingsOn(entry).map((found) => found.title).join("\n");
  return tile;
}

function sectionFor({ name, title, kind, isEndless, entries }) {
  const section = sections.get(name) ?? element("section", {}, element("h2"), element("div", { className: "tiles" }));
  const copies = entries.reduce((sum, entry) => sum + entry.count, 0);
  const facts = copies ? `${kind} · ${isEndless ? "endless supply" : counted(copies, "piece")}` : kind;
  section.firstChild.replaceChildren(element("bdi", {}, title), element("small", {}, facts));
  arrange(section.lastChild, entries.map((entry) => tiles.get(entry.key)));
  section.link ??= element("button", { onclick: () => section.scrollIntoView() });
  section.link.replaceChildren(element("span", { dir: "auto" }, title), element("small"));
  return section;
}

function draw() {
  choice($("sides"), SIDES, chosen.get("sides"), (value) => {
    chosen.set("sides", value);
    holdingPlace(draw);
  });
  if (!catalogue) return;
  if (findings.isWanted() && !catalogue.isJudged) judgePieces(catalogue);
  const fresh = new Map([...catalogue.entries].map(([key, entry]) => [key, tileFor(entry)]));
  for (const [key, tile] of tiles) if (fresh.get(key) !== tile) forget(tile);
  tiles = fresh;
  sections = new Map(catalogue.sections.map((section) => [section.name, sectionFor(section)]));
  arrange($("sections"), [...sections.values()]);
  arrange($("contents"), [...sections.values()].map((section) => section.link));
  filter();
  refresh();
}

function filter() {
  const words = folded($("search").value).match(/(?:"[^"]*"?|[^\s"])+/g)?.map((word) => word.replaceAll('"', "")) ?? [];
  if (words.length && !catalogue.isRead) readPieces(catalogue);
  const isJudged = findings.isWanted() && !!catalogue.findings;
  listed = [];
  for (const { name, entries } of catalogue.sections) {
    const found = new Set(entries.filter((entry) => matches(entry, words) && (!isJudged || findingsOn(entry).length)));
    for (const entry of entries) tiles.get(entry.key).toggleAttribute("hidden", !found.has(entry));
    const section = sections.get(name);
    section.hidden = section.link.disabled = !found.size;
    section.link.lastChild.textContent = found.size.toLocaleString("en");
    listed = listed.concat([...found]);
  }
  const all = counted(catalogue.entries.size, "item");
  $("tally").textContent = words.length || isJudged ? `${listed.length.toLocaleString("en")} of ${all}${isJudged ? ", with findings" : ""}` : all;
  $("nothing").hidden = listed.length > 0;
  $("nothing").textContent = words.length ? `Nothing matches “${$("search").value.trim()}”.` : isJudged ? "The preflight finds nothing." : "This game has no pieces.";
}

/** Keep the topmost piece where it is while `change` moves things about. */
function holdingPlace(change) {
  const gallery = $("gallery"), edge = gallery.getBoundingClientRect().top;
  const box = (key) => tiles.get(key)?.getBoundingClientRect();
  const key = gallery.scrollTop && listed.find((entry) => box(entry.key).bottom > edge)?.key;
  const before = box(key);
  change();
  if (before && box(key)?.height) gallery.scrollTop += box(key).top - before.top;
}

export function show(next) {
  const isFirst = !catalogue;
  holdingPlace(() => {
    next.findings ??= next.language === catalogue?.language ? catalogue.findings : undefined; // Until its own arrive.
    catalogue = next;
    draw();
  });
  if (isFirst) $("gallery").scrollTop = sessionStorage.getItem("scroll") ?? 0;
}

export function reveal(key) {
  tiles.get(key)?.querySelector("button").focus();
}

export function start(opener) {
  open = opener;
  const resize = () => $("gallery").style.setProperty("--zoom", $("size").value);
  $("search").oninput = () => {
    chosen.set("search", $("search").value);
    if (catalogue) filter();
    $("gallery").scrollTop = 0;
  };
  $("size").oninput = () => {
    chosen.set("size", $("size").value);
    holdingPlace(resize);
  };
  addEventListener("pagehide", () => sessionStorage.setItem("scroll", $("gallery").scrollTop));
  chosen.follow(() => holdingPlace(() => {
    $("search").value = chosen.get("search");
    $("size").value = chosen.get("size", 1);
    resize();
    draw();
  }));
}
