// What a player does with pieces: pointing, dragging, menus and keys. The server says what each allows.

import { $, element, isTyping } from "./dom.js";
import { openMenu } from "./menu.js";
import * as tabletop from "./tabletop.js";

const SLACK_PX = 4, TURN_DEGREES = 45, CARRY_UNITS = 0.5, LONG_CARRY_UNITS = 3, BESIDE_UNITS = 3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let page = null; // What the tab does for us: play, search, inspect, say and pictureOf.
let view = null;
let pointed = null;
let carried = null; // What the keyboard has picked up.
let menuPoint = [0, 0];

const can = (piece, ability) => !!view.pieces[piece]?.can.includes(ability);
const targets = () => [...$("table").querySelectorAll(".piece:not([hidden])")];

function middleOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** Return what can be done with a piece, each as [label, action, key]. */
function actionsOf(piece) {
  const { key, isDown, states, menu } = view.pieces[piece], play = (name, more) => () => page.play({ do: name, piece, ...more });
  const isPile = can(piece, "take"), controls = [...view.table.controls, ...view.hand.controls];
  const buttons = controls.filter((one) => one.piece === piece && one.kind === "buttons" && one.size[0] && one.size[1]);
  return [
    ...buttons.map(({ label, tooltip, index }) => [label || tooltip || "Button", play("buttons", { number: index })]),
    ...menu.map((label, number) => [label, play("menu", { number })]),
    key && ["Open", () => page.inspect(key, isDown ? 1 : 0), "O"],
    can(piece, "flip") && ["Flip", play("flip"), "F"],
    can(piece, "roll") && ["Roll", play("randomize"), "R"],
    can(piece, "shuffle") && ["Shuffle", play("randomize"), "R"],
    can(piece, "draw") && ["Draw", play("draw"), "D"],
    can(piece, "search") && ["Search", () => page.search(piece), "S"],
    can(piece, "rotate") && ["Turn left", play("rotate", { number: -TURN_DEGREES }), "Q"],
    can(piece, "rotate") && ["Turn right", play("rotate", { number: TURN_DEGREES }), "E"],
    isPile && ["Take one", () => pickUp(piece, false), "T"],
    can(piece, "move") && ["Move", () => pickUp(piece, true), "M"],
    ...states.map((number) => [`State ${number}`, play("state", { number })]),
    ...view.hotkeys.map((name) => [name, play("hotkey", { name })]),
  ].filter(Boolean);
}

const tableActions = () => [
  ...view.menu.map((label, number) => [label, () => page.play({ do: "menu", number })]),
  ...view.hotkeys.map((name) => [name, () => page.play({ do: "hotkey", name })]),
];

function openMenuOf(target, point = middleOf(target)) {
  const { piece } = target.dataset;
  menuPoint = point;
  target.focus({ preventScroll: true });
  openMenu(tabletop.titleOf(view.pieces[piece]), actionsOf(piece), ...point);
}

/** Name a piece, and show it large. */
function point(target) {
  pointed = target;
  const facts = view?.pieces[target?.dataset.piece], tip = $("piece-tip");
  for (const lit of $("table").querySelectorAll(".sprite.lit")) lit.classList.remove("lit");
  tip.hidden = !facts;
  if (!facts) return;
  target.parentNode.classList.add("lit");
  tip.replaceChildren(element("b", { dir: "auto" }, tabletop.titleOf(facts)), page.pictureOf(facts), element("p", { dir: "auto" }, facts.text));
  const room = tip.parentNode.getBoundingClientRect();
  tip.classList.toggle("left", middleOf(target)[0] > room.right - 320);
}

/** Let go of a piece over a point of the window, which puts its middle `at` a point of the table. */
function drop(piece, isWhole, [x, y], at) {
  const under = document.elementsFromPoint(x, y), bag = under.find((node) => node.matches(".piece") && node.dataset.piece !== piece)?.dataset.piece;
  if (under.includes($("hand"))) return can(piece, "draw") ? page.play({ do: "draw", piece }) : tabletop.putBack();
  if (!under.includes($("ground").closest(".scroller"))) return tabletop.putBack();
  page.play(can(bag, "hold") ? { do: "put", piece, others: [bag], at, alt: isWhole } : { do: isWhole ? "move" : "take", piece, at });
}

/** Return a function that shows a piece on its way. One that is not all that lies there leaves a ghost to carry. */
function carrier(target, isWhole) {
  const { piece } = target.dataset, isInPlace = isWhole && !$("hand").contains(target), { centre } = view.pieces[piece];
  const image = target.previousSibling, width = `${image.box[2] * $("board").pxPerUnit}px`;
  const ghost = isInPlace ? null : element("img", { src: image.src, alt: "", className: "ghost" });
  if (ghost) document.body.append(ghost);
  if (can(piece, "draw")) $("hand").hidden = false;
  point(null);
  return {
    isInPlace,
    to(at, [x, y]) {
      if (ghost) Object.assign(ghost.style, { left: `${x}px`, top: `${y}px`, width });
      else tabletop.shift(piece, [at[0] - centre[0], at[1] - centre[1]]);
    },
    end: () => ghost?.remove(),
  };
}

function startDrag(down) {
  const target = down.target.closest(".piece"), piece = target?.dataset.piece;
  if (down.button || !target || !view || carried) return;
  const isWhole = can(piece, "move") && (down.shiftKey || !can(piece, "take"));
  if (!isWhole && !can(piece, "take")) return;
  const from = tabletop.pointAt(down.clientX, down.clientY), { centre } = view.pieces[piece];
  let carrying = null, at = null;
  target.setPointerCapture(down.pointerId);
  target.onpointermove = (event) => {
    event.stopPropagation();
    const spot = [event.clientX, event.clientY];
    if (!carrying && Math.hypot(spot[0] - down.clientX, spot[1] - down.clientY) < SLACK_PX) return;
    carrying ??= carrier(target, isWhole);
    at = tabletop.pointAt(...spot).map((value, n) => (carrying.isInPlace ? value + centre[n] - from[n] : value));
    carrying.to(at, spot);
  };
  target.onpointerup = target.onpointercancel = (event) => {
    target.onpointermove = target.onpointerup = target.onpointercancel = null;
    if (!carrying) return;
    carrying.end();
    if (event.type === "pointerup") drop(piece, isWhole, [event.clientX, event.clientY], at);
    else tabletop.putBack();
  };
}

function pickUp(piece, isWhole) {
  const target = targets().find((node) => node.dataset.piece === piece);
  const at = $("hand").contains(target) ? tabletop.pointAt(...middleOf($("glass"))) : view.pieces[piece].centre;
  target.focus({ preventScroll: true });
  carried = { piece, isWhole, at, ...carrier(target, isWhole) };
  carry([0, 0]);
  page.say(["The arrow keys carry it, further with Shift. Enter or a click drops it, and Escape puts it back."]);
}

function spotOfCarried() {
  const { left, top } = $("board").getBoundingClientRect();
  return [left + carried.at[0] * $("board").pxPerUnit, top + carried.at[1] * $("board").pxPerUnit];
}

function carry([across, down]) {
  carried.at = [carried.at[0] + across, carried.at[1] + down];
  const scroller = $("ground").closest(".scroller"), room = scroller.getBoundingClientRect(), [x, y] = spotOfCarried();
  const past = (value, low, high) => Math.min(value - low - 60, 0) + Math.max(value - high + 60, 0);
  scroller.scrollBy(past(x, room.left, room.right), past(y, room.top, room.bottom));
  carried.to(carried.at, spotOfCarried());
}

function letGo(spot) {
  const { piece, isWhole, at, end } = carried;
  end();
  carried = null;
  page.say([]);
  if (spot) drop(piece, isWhole, spot, at);
  else tabletop.putBack();
}

/** Move the focus to the nearest piece in a direction. Pieces on one spot are gone through in turn. */
function look(from, [across, down]) {
  const all = targets(), [x, y] = middleOf(from), own = all.indexOf(from);
  const cost = (node, number) => {
    const [dx, dy] = middleOf(node).map((value, n) => value - [x, y][n]), ahead = dx * across + dy * down;
    const isAhead = Math.abs(ahead) < 0.5 ? Math.hypot(dx, dy) < 0.5 && (number - own) * (across + down) > 0 : ahead > 0;
    return isAhead ? Math.abs(ahead) + 2 * Math.abs(dx * down + dy * across) + Math.abs(number - own) / 1e4 : Infinity;
  };
  const costs = all.map(cost), least = Math.min(...costs);
  if (least < Infinity) all[costs.indexOf(least)].focus();
}

function onKey(event) {
  if ($("table").inert || !view || isTyping(event)) return;
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event, focused = event.target.closest(".piece");
  const target = (focused?.matches(":focus-visible") ? focused : pointed) ?? focused;
  if ((ctrlKey || metaKey) && key === "z") $("take-back").click();
  else if (ctrlKey || metaKey || altKey) return;
  else if (carried && key in ARROWS) carry(ARROWS[key].map((part) => part * (shiftKey ? LONG_CARRY_UNITS : CARRY_UNITS)));
  else if (carried && (key === "Enter" || key === "Escape")) letGo(key === "Enter" && spotOfCarried());
  else if (focused && key in ARROWS) look(focused, ARROWS[key]);
  else {
    const actions = !carried && view.pieces[target?.dataset.piece] ? actionsOf(target.dataset.piece) : [];
    const action = actions.find((one) => one[2] === key.toUpperCase());
    if (!action) return;
    menuPoint = middleOf(target);
    action[1]();
  }
  event.preventDefault();
}

/** `opened` is the deck or bag whose contents have been asked for. */
export function show(next, opened) {
  view = next;
  $("table-menu").hidden = !tableActions().length;
  // Each board is one stop for Tab, and the arrow keys go on from there.
  for (const board of [$("board"), $("hand-board")]) {
    const own = targets().filter((node) => board.contains(node));
    if (own.length && !own.some((node) => !node.tabIndex)) (own.findLast((node) => node.matches(".loose")) ?? own[0]).tabIndex = 0;
  }
  point(pointed?.isConnected ? pointed : null);
  if (!opened) return;
  page.search("");
  if (!view.contents) return;
  const [x, y] = view.pieces[opened].centre, names = Map.groupBy(view.contents, ({ name }) => name);
  const take = (guid) => () => page.play({ do: "pick", piece: opened, name: guid, at: [x + BESIDE_UNITS, y] });
  const items = [...names].map(([name, alike]) => [alike.length > 1 ? `${name} ×${alike.length}` : name, take(alike[0].guid)]);
  openMenu("Take out", items, ...menuPoint);
}

export function start(actions) {
  page = actions;
  const stage = $("table").querySelector(".stage");
  let pressed = null;
  stage.addEventListener("pointerdown", (event) => {
    pressed = [event.clientX, event.clientY];
    startDrag(event);
  });
  stage.addEventListener("pointerover", ({ target, buttons }) => buttons || carried || point(target.closest(".piece")));
  stage.addEventListener("pointerleave", () => point(null));
  stage.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".piece")) return;
    for (const other of target.closest(".board").querySelectorAll(".piece")) other.tabIndex = other === target ? 0 : -1;
    if (!carried) point(target);
  });
  stage.onclick = stage.oncontextmenu = (event) => {
    const target = event.target.closest(".piece"), spot = [event.clientX, event.clientY], isMouse = !!event.pointerType;
    if (!view || !event.target.closest(".scroller, #hand") || event.target.closest(".mounted")) return;
    event.preventDefault();
    if (isMouse && Math.hypot(spot[0] - pressed?.[0], spot[1] - pressed?.[1]) >= SLACK_PX) return;
    if (carried) {
      carried.at = tabletop.pointAt(...spot);
      letGo(spot);
    } else if (target) openMenuOf(target, isMouse ? spot : undefined);
    else if (event.type !== "click" && tableActions().length) openMenu("Table", tableActions(), ...spot);
  };
  $("table-menu").onclick = () => openMenu("Table", tableActions(), ...middleOf($("table-menu")));
  document.addEventListener("keydown", onKey);
}
