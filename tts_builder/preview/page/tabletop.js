// The table and the seat's hand. Each piece is a picture of its own, fetched as sharp as the zoom needs.

import { chosen } from "./address.js";
import { $, arrange, element } from "./dom.js";
import { control } from "./screen.js";
import { Stage } from "./stage.js";

const PX = 100; // CSS pixels to one of the game's units, before the zoom.
const SCALES = [16, 32, 64, 128, 256, 512];
const MOST_PX_A_UNIT = 400, MOST_AT_ONCE = 3, SETTLE_MS = 120, HAND_PX = 132, CONTROL_REACH = 2;
const TABLE_BOX = [-44, -26, 44, 26], STRAY_UNITS = 20;

const stage = new Stage($("table").querySelector(".stage"));
const loading = new Set();
const failed = []; // These are tried again with the next view.
let view = null;
let timer = null;

const px = (units) => `${units * PX}px`;

function place(node, [left, top, width, height]) {
  Object.assign(node.style, { left: px(left), top: px(top), width: px(width), height: px(height) });
}

// These boxes are left, top, right and bottom.
function boxOfSprite({ picture, at: [x, y] }) {
  const [left, top, width, height] = view.forms[picture].box;
  return [x + left, y + top, x + left + width, y + top + height];
}

const boxOfControl = ({ matrix: [, , , , x, y] }) => [x - CONTROL_REACH, y - CONTROL_REACH, x + CONTROL_REACH, y + CONTROL_REACH];
const around = (boxes) => [Math.min, Math.min, Math.max, Math.max].map((pick, n) => pick(...boxes.map((box) => box[n])));
const sized = ([left, top, right, bottom]) => [left, top, right - left, bottom - top];

/** Leave out what a mod has parked far from the table, and from all that lies near it. */
function withoutStrays(boxes) {
  for (let kept = []; ; ) {
    const reach = around([TABLE_BOX, ...kept]);
    const near = boxes.filter((box) => [0, 1].every((n) => box[n] < reach[n + 2] + STRAY_UNITS && box[n + 2] > reach[n] - STRAY_UNITS));
    if (near.length === kept.length) return kept.length ? kept : boxes;
    kept = near;
  }
}

export function titleOf({ name, count, state, value }) {
  return [name + (count ? ` ×${count}` : ""), state, value ?? ""].filter((part) => part !== "").join(" · ");
}

function drawSprite(node, { piece, picture, at: [x, y] }, order) {
  const { box, outline } = view.forms[picture], [image, target] = node.children, facts = view.pieces[piece];
  Object.assign(node.style, { translate: `${px(x)} ${px(y)}`, zIndex: order });
  node.classList.remove("carried");
  node.classList.toggle("highlighted", view.highlighted.includes(piece));
  Object.assign(target, { ariaLabel: facts ? titleOf(facts) : "", hidden: !facts });
  target.dataset.piece = piece;
  target.classList.toggle("loose", !!facts?.can.some((ability) => ability === "move" || ability === "take"));
  if (image.picture === picture) return;
  Object.assign(image, { picture, box, scale: 0 });
  place(target, box);
  const corner = ([across, down]) => `${(across - box[0]) * PX} ${(down - box[1]) * PX}`;
  target.style.clipPath = `path("${outline.map((part) => `M${part.map(corner).join("L")}Z`).join("") || "M0 0"}")`;
}

/** Update a board in place, so that pieces glide and the focus stays. */
function drawBoard(board, { sprites, controls }) {
  const old = board.parts ?? new Map(), parts = (board.parts = new Map());
  const keep = (key, make) => {
    while (parts.has(key)) key += "+";
    return parts.set(key, old.get(key) ?? make()).get(key);
  };
  sprites.forEach((sprite, order) => drawSprite(keep(sprite.piece, () =>
    element("div", { className: "sprite" }, element("img", { alt: "", draggable: false }), element("button", { className: "piece", tabIndex: -1 }))), sprite, order));
  for (const one of controls) {
    const holder = keep(`${one.piece} ${one.kind} ${one.index}`, () => element("div", { className: "mounted" }));
    holder.dataset.on = one.piece;
    holder.style.transform = `matrix(${one.matrix.map((value, n) => value * (n < 4 ? PX / one.px : PX))})`;
    control(holder, one);
  }
  const stays = new Set(parts.values()), stayed = [...board.children].filter((node) => stays.delete(node));
  arrange(board, [...stayed, ...stays]);
}

function sharpen(image, pxPerUnit) {
  const scale = SCALES.find((one) => one >= 0.9 * pxPerUnit * devicePixelRatio) ?? SCALES.at(-1);
  if (image.scale >= scale || loading.has(image) || loading.size >= MOST_AT_ONCE) return;
  const { picture } = image, src = `sprite/${picture}?scale=${scale}`;
  // Pieces that look alike share one request.
  const alike = [...$("table").querySelectorAll("img")].filter((other) => other.picture === picture && other.scale < scale);
  for (const other of alike) other.scale = scale;
  loading.add(image);
  element("img", { src }).decode().then(() => {
    for (const other of alike.filter((one) => one.picture === picture && one.scale === scale)) {
      other.src = src;
      place(other, other.box);
    }
  }, () => failed.push(...alike)).finally(() => {
    loading.delete(image);
    load();
  });
}

/** Fetch what is in sight, pieces without their picture first. */
function load() {
  const room = stage.scroller.getBoundingClientRect();
  const inSight = (node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return right > room.left && left < room.right && bottom > room.top && top < room.bottom;
  };
  const images = (board) => [...board.querySelectorAll(".sprite > img")];
  const wanted = [
    ...images($("hand-board")).map((image) => [image, $("hand-board").pxPerUnit]),
    ...[...images($("board")).filter((image) => inSight(image.nextSibling)), $("ground")].map((image) => [image, $("board").pxPerUnit]),
  ];
  for (const [image, pxPerUnit] of wanted.sort(([a], [b]) => !!a.scale - !!b.scale)) if (image.picture) sharpen(image, pxPerUnit);
  $("table").classList.toggle("painting", loading.size > 0);
}

function loadSoon() {
  clearTimeout(timer);
  timer = setTimeout(load, SETTLE_MS);
}

function fit(board, [left, top], pxPerUnit) {
  board.pxPerUnit = pxPerUnit;
  board.style.transform = `scale(${pxPerUnit / PX}) translate(${px(-left)}, ${px(-top)})`;
  board.style.setProperty("--hair", `${PX / pxPerUnit}px`);
}

function frame() {
  const [left, top, width, height] = view.ground.box, lying = view.table.sprites.filter((sprite) => !sprite.isHeld);
  const boxes = [...lying.map(boxOfSprite), ...view.table.controls.map(boxOfControl)];
  const [x, y, wide, high] = lying.length && !$("whole").checked ? sized(around(withoutStrays(boxes))) : view.ground.box;
  stage.home = [(x - left) / width, (y - top) / height, wide / width, high / height];
}

/** `isFresh` says that this is another game, which is framed anew. */
export function show(next, isFresh) {
  view = next;
  for (const image of failed.splice(0)) image.scale = 0;
  const { picture, box } = view.ground, hand = view.hand.sprites;
  if ($("ground").picture !== picture) Object.assign($("ground"), { picture, box, scale: 0 });
  $("table").classList.toggle("fresh", !!isFresh);
  drawBoard($("board"), view.table);
  drawBoard($("hand-board"), view.hand);
  $("hand").hidden = !hand.length;
  $("hand-board").parentNode.style.cssText = "";
  if (hand.length) {
    const bounds = sized(around(hand.map(boxOfSprite))), scale = Math.min(HAND_PX, innerHeight / 7, innerWidth / 5) / Math.max(bounds[3], 3.5);
    fit($("hand-board"), bounds, scale);
    Object.assign($("hand-board").parentNode.style, { width: `${bounds[2] * scale}px`, height: `${bounds[3] * scale}px` });
  }
  stage.mostWidth = MOST_PX_A_UNIT * box[2];
  frame();
  stage.layOut(box[2] / box[3]);
  if (isFresh) stage.goHome();
  load();
}

const spritesOf = (piece) => [...$("table").querySelectorAll(".piece")].filter((node) => node.dataset.piece === piece).map((node) => node.parentNode);

/** Return the point of the table that lies at a point of the window. */
export function pointAt(clientX, clientY) {
  const { left, top } = $("board").getBoundingClientRect(), { pxPerUnit } = $("board");
  return [(clientX - left) / pxPerUnit, (clientY - top) / pxPerUnit];
}

/** Show a piece `by` units from where it lies, until the next view says where it has come to rest. */
export function shift(piece, [across, down]) {
  const own = view.table.sprites.filter((sprite) => sprite.piece === piece);
  spritesOf(piece).forEach((node, n) => {
    if (!own[n]) return;
    node.classList.add("carried");
    node.style.translate = `${px(own[n].at[0] + across)} ${px(own[n].at[1] + down)}`;
  });
}

export const putBack = () => show(view);

stage.onLayOut = (width) => {
  if (!view) return;
  for (const board of [$("felt"), $("board")]) fit(board, view.ground.box, width / view.ground.box[2]);
  loadSoon();
};
stage.scroller.addEventListener("scroll", loadSoon);
$("whole").onchange = () => {
  chosen.set("whole", $("whole").checked ? 1 : "");
  if (view) frame();
  stage.goHome();
};
chosen.follow(() => ($("whole").checked = !!chosen.get("whole")));
