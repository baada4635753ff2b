// The layers' boxes in the inspector: pointing at them, choosing one, and moving and resizing it.

import { $, element, post, svgElement } from "./dom.js";

const GRID_MM = 0.5, FINE_MM = 0.1, LEAST_MM = 0.5, SNAP_PX = 6, SLACK_PX = 3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A handle is named by the sides that it pulls: -1 is left or top, and 1 right or bottom.
const HANDLES = [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];
const CURSORS = ["ew", "nwse", "ns", "nesw"];
const rounded = (mm) => +mm.toFixed(2);

let layers = [];
let piece = null;
// The chosen layer, and its `box` as the user has it. That runs ahead of the file and the picture.
let held = null;
let writing = Promise.resolve();
const written = new Set(); // What the files have been after drags, which the page may be yet to see.

const matrixOf = (values) => new DOMMatrix(values);
const linear = (matrix, [x, y]) => [matrix.a * x + matrix.c * y, matrix.b * x + matrix.d * y];
const turnOf = (layer) => matrixOf(layer.parent).inverse().multiply(matrixOf(layer.placing));
const isUpright = ([, b, c]) => Math.abs(b) + Math.abs(c) < 1e-9;

/** Return a point of a box, from -1 to 1 about its middle, in the piece's millimetres. */
function pointOf(layer, [left, top, width, height], [across, down]) {
  const middle = matrixOf(layer.parent).transformPoint({ x: left + width / 2, y: top + height / 2 });
  const [x, y] = linear(matrixOf(layer.placing), [(across * width) / 2, (down * height) / 2]);
  return [middle.x + x, middle.y + y];
}

/** Return `box` with the sides of `handle` pulled along the layer's own, perhaps turned, axes. */
function resized(layer, box, handle, pull) {
  const growth = [0, 1].map((n) => Math.max(handle[n] * pull[n], Math.min(LEAST_MM - box[n + 2], 0)));
  const shift = linear(turnOf(layer), growth.map((more, n) => (handle[n] * more) / 2));
  return [...[0, 1].map((n) => box[n] + shift[n] - growth[n] / 2), ...[0, 1].map((n) => box[n + 2] + growth[n])];
}

const moved = (box, [x, y]) => [box[0] + x, box[1] + y, box[2], box[3]];

function say(text, isRefusal = false) {
  $("edit-note").textContent = text;
  $("edit-note").classList.toggle("refused", isRefusal);
}

function drawSelection(snaps = []) {
  layers.forEach(({ row }, number) => (row.ariaCurrent = number === held?.number));
  if (!held) return $("selection").replaceChildren();
  const { layer, box } = held, at = (handle) => pointOf(layer, box, handle);
  const points = [0, 2, 4, 6].map((corner) => at(HANDLES[corner])).join(" ");
  const outline = svgElement("polygon", { class: `held ${layer.kind} ${layer.grip ? "loose" : "fixed"}`, points });
  outline.onpointerdown = (event) => drag(event, held.number);
  const grips = HANDLES.filter((handle) => layer.grip && handle.every((side, n) => !side || box[n + 2] > 0)).flatMap((handle) => {
    const d = `M${at(handle)}h0.001`, grip = svgElement("path", { class: "grip", d, "data-handle": handle });
    const [x, y] = linear(matrixOf(layer.placing), handle);
    grip.style.cursor = `${CURSORS[(Math.round(Math.atan2(y, x) / (Math.PI / 4)) + 8) % 4]}-resize`;
    grip.onpointerdown = (event) => drag(event, held.number, handle);
    return [grip, svgElement("path", { class: "grip core", d })];
  });
  const lines = snaps.map(([n, mm]) => svgElement("path", { class: "snap", d: n ? `M0 ${mm}H${piece.width}` : `M${mm} 0V${piece.height}` }));
  $("selection").replaceChildren(...lines, outline, ...grips);
}

function sayBox() {
  const [left, top, width, height] = held.box.map(rounded);
  say(`${held.layer.source.split(/[/\\]/).at(-1)} · ${width} × ${height} mm at ${left}, ${top}`);
}

function hold(number) {
  if (held?.number !== number) held = { number, layer: layers[number], box: layers[number].box };
  drawSelection();
  if (held.layer.fixed) say(`This cannot be dragged. ${held.layer.fixed}`, true);
  else sayBox();
}

export function forget() {
  held = null;
  say("");
  drawSelection();
}

/** Once the page shows what was last written, go on from there. */
function catchUp() {
  const layer = layers[held?.number];
  const isBehind = held?.file && layer?.file !== held.file && (layer?.file === held.layer.file || written.has(layer?.file));
  if (!held || held.isDragged || held.unwritten || isBehind) return;
  if (layer?.kind !== held.layer.kind) return forget();
  held = { number: held.number, layer, box: layer.box };
  written.clear();
  drawSelection();
}

function inTurn(work) {
  writing = writing.then(work).catch((error) => {
    if (held) Object.assign(held, { file: null, unwritten: 0 });
    catchUp();
    say(error.message, true);
  });
}

/** Writes wait for each other, and of several that wait only the last is made. */
function write() {
  const own = held;
  own.unwritten = (own.unwritten ?? 0) + 1;
  const { grip, box: old } = own.layer, box = own.box;
  inTurn(async () => {
    if (own.unwritten === 1) {
      const [left, top, width, height] = box.map((mm, n) => mm - old[n]);
      const answer = await post("drag", { grip, left, top, width, height });
      written.add((own.file = answer.file));
      showSteps(answer);
    }
    own.unwritten = Math.max(own.unwritten - 1, 0);
    catchUp();
  });
}

function revert(path) {
  inTurn(async () => {
    written.clear();
    showSteps(await post(path));
    if (held) held.file = null;
    say("");
    catchUp();
  });
}

export function showSteps({ canUndo, canRedo }) {
  [$("undo").disabled, $("redo").disabled] = [!canUndo, !canRedo];
}

/** Return where boxes line up along axis `n`: on the piece, its safe zone and the other layers. */
function snapLines(n) {
  const length = n ? piece.height : piece.width, own = held.layer;
  const inside = layers.slice(held.number + 1).findIndex((layer) => layer.depth <= own.depth);
  const others = layers.filter((layer, number) => layer.source + layer.line !== own.source + own.line && isUpright(layer.placing)
    && (number < held.number || (inside >= 0 && number > held.number + inside)));
  const sides = others.flatMap((layer) => [-1, 0, 1].map((side) => pointOf(layer, layer.box, [side, side])[n]));
  return [0, length / 2, length, piece.safeMargin, length - piece.safeMargin, ...sides];
}

/** Return `pull` along axis `n`, bent so that one of the box's `sides` meets a line or the grid. */
function snapped(box, n, sides, pull, pxPerMm, found) {
  const { layer } = held, scale = layer.parent[3 * n];
  if (Math.abs(pull * pxPerMm * Math.hypot(...layer.parent.slice(0, 2))) < SLACK_PX) return 0;
  const isStraight = isUpright(layer.parent) && layer.placing.every((value, at) => value === layer.parent[at]);
  if (!isStraight) return Math.round(pull / GRID_MM) * GRID_MM;
  const places = sides.map((side) => pointOf(layer, box, [side, side])[n] + pull * scale);
  const [gap, line] = snapLines(n).flatMap((line) => places.map((place) => [line - place, line]))
    .reduce((best, other) => (Math.abs(other[0]) < Math.abs(best[0]) ? other : best));
  if (Math.abs(gap * pxPerMm) <= SNAP_PX) {
    found.push([n, line]);
    return pull + gap / scale;
  }
  const edge = box[n] + (sides[0] > 0 ? box[n + 2] : 0);
  return Math.round((edge + pull) / GRID_MM) * GRID_MM - edge;
}

function drag(down, number, handle, pressed = number) {
  if (down.button) return;
  const wasHeld = held?.number === number, layer = layers[number];
  // A box that covers the face leaves the first drag to the view, or nothing would.
  const isInTheWay = layer.area > 0.8 * piece.width * piece.height || !$("overlay").matches(".boxed");
  if (!wasHeld && isInTheWay) return;
  down.preventDefault();
  choose(number);
  if (!layer.grip) return;
  const own = held, start = own.box, toScreen = $("overlay").getScreenCTM(), surface = $("overlay");
  const toOwn = matrixOf(handle ? own.layer.placing : own.layer.parent).inverse();
  own.isDragged = true;
  surface.setPointerCapture(down.pointerId);
  surface.onpointermove = (event) => {
    event.stopPropagation();
    if (held !== own) return;
    const onPiece = [(event.clientX - down.clientX) / toScreen.a, (event.clientY - down.clientY) / toScreen.d], snaps = [];
    const pull = linear(toOwn, onPiece).map((mm, n) => handle && !handle[n] ? 0
      : event.altKey ? Math.round(mm / FINE_MM) * FINE_MM
      : snapped(start, n, handle ? [handle[n]] : [-1, 0, 1], mm, toScreen.a, snaps));
    own.box = handle ? resized(own.layer, start, handle, pull) : moved(start, pull);
    drawSelection(snaps);
    sayBox();
  };
  surface.onpointerup = surface.onpointercancel = ({ type }) => {
    surface.onpointermove = surface.onpointerup = surface.onpointercancel = null;
    own.isDragged = false;
    if (held !== own) return;
    if (type === "pointercancel") own.box = start;
    drawSelection();
    if (own.box.some((mm, n) => Math.abs(mm - start[n]) > 1e-6)) write();
    else if (pressed !== number) choose(pressed);
    else catchUp();
  };
}

function choose(number) {
  hold(number);
  layers[number].row.focus({ preventScroll: true });
  layers[number].row.scrollIntoView({ block: "nearest" });
}

/** Act on a key, and return whether it was one of ours. */
export function takesKey({ key, shiftKey, altKey, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey) {
    const path = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (path) revert(path);
    return !!path;
  }
  if (!held || !(key in ARROWS || key === "Escape")) return false;
  if (key === "Escape") forget();
  else if (held.layer.grip && !held.isDragged) {
    const { layer, box } = held, toOwn = matrixOf(layer.parent).inverse();
    const way = shiftKey ? ARROWS[key] : linear(toOwn, ARROWS[key]);
    const pull = way.map((part) => (part / Math.hypot(...way)) * (altKey ? FINE_MM : GRID_MM));
    held.box = shiftKey ? resized(layer, box, [1, 1], pull) : moved(box, pull);
    hold(held.number);
    write();
  }
  return true;
}

function withParts(layer, number) {
  const { kind, depth, source, line, corners, fixed } = layer, [a, b, , d] = corners;
  const [width, height] = [b, d].map(([x, y]) => Math.hypot(x - a[0], y - a[1]));
  const words = (place) => [
    element("span", { className: "where" }, element("b", {}, kind), place),
    element("code", {}, line),
  ];
  const shape = svgElement("polygon", { class: `box ${kind} ${fixed ? "" : "loose"}`, points: corners.join(" ") });
  const row = element("li", { className: kind, tabIndex: 0, title: `${source}\n${line}` }, ...words(source.split(/[/\\]/).at(-1)));
  row.style.setProperty("--depth", Math.min(depth, 6));
  const light = (isLit) => [shape, row].forEach((part) => part.classList.toggle("lit", isLit));
  row.onpointerenter = () => light(true);
  row.onpointerleave = () => light(false);
  row.onfocus = row.onclick = () => held?.number === number || hold(number);
  shape.onpointerenter = ({ clientY }) => {
    light(true);
    const size = `${rounded(width)} × ${rounded(height)} mm at ${rounded(a[0])}, ${rounded(a[1])}`;
    $("tip").replaceChildren(...words(source), element("span", { className: "quiet" }, fixed ? `${size}. ${fixed}` : size));
    Object.assign($("tip"), { className: kind, hidden: false });
    $("tip").classList.toggle("high", clientY > innerHeight / 2);
  };
  shape.onpointerleave = () => {
    light(false);
    $("tip").hidden = true;
  };
  shape.onpointerdown = (event) => {
    // What is chosen is dragged by any part of it, also where smaller boxes lie on it.
    const isWithin = held && layers[held.number]?.depth < depth && number > held.number
      && layers.slice(held.number + 1, number).every((other) => other.depth > held.layer.depth);
    drag(event, isWithin && held.layer.grip ? held.number : number, null, number);
  };
  shape.onclick = () => choose(number);
  return { ...layer, shape, row, area: width * height };
}

export function show(overlay, size) {
  const hadFocus = $("layers").contains(document.activeElement);
  piece = { ...size, safeMargin: overlay.safeMargin };
  layers = overlay.layers.map(withParts);
  // Small boxes lie on top, so that each can be pointed at.
  $("boxes").replaceChildren(...[...layers].sort((a, b) => b.area - a.area).map((layer) => layer.shape));
  $("layers").replaceChildren(...layers.map((layer) => layer.row));
  $("tip").hidden = true;
  catchUp();
  drawSelection();
  if (hadFocus) layers[held?.number]?.row.focus({ preventScroll: true });
}

$("undo").onclick = () => revert("undo");
$("redo").onclick = () => revert("redo");
$("inspector").querySelector(".scroller").onclick = ({ target, currentTarget }) => target === currentTarget && forget();
