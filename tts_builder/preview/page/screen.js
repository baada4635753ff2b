// A likeness of the game's XML UI, of the buttons on objects, and of its dialogs. The server lays them out.

import { chosen } from "./address.js";
import { $, arrange, element } from "./dom.js";

const SCREEN = [1920, 1080], READABLE_SCALE = 0.75, LEAST_WIDTH_PX = 760, SIDEBAR_SHARE = 0.35;
const SEATS = {
  white: "#ffffff", brown: "#713b17", red: "#da1a18", orange: "#f4641d", yellow: "#e7e52c", green: "#31b32b", teal: "#21b19b",
  blue: "#1e87ff", purple: "#a020f0", pink: "#f570ce", grey: "#808080", black: "#404040", clear: "transparent",
};
const FLEX = { upper: "start", left: "start", middle: "center", center: "center", lower: "end", right: "end" };
const CLICKS = ["onclick", "onmousedown", "onmouseup"];

let play = () => {};
let view = null;
let scale = 1;

const isOn = (text, otherwise) => (text === undefined ? otherwise : /^(true|1)$/i.test(text));
const numbers = (text, ...defaults) => defaults.map((otherwise, n) => (isNaN(parseFloat(text?.trim().split(/[\s,]+/)[n])) ? otherwise : parseFloat(text.trim().split(/[\s,]+/)[n])));
const tint = ({ r, g, b, a }) => `color(srgb ${r} ${g} ${b} / ${a})`;

export function colorOf(text = "") {
  const parts = text.match(/^\s*rgba?\((.*)\)/i)?.[1];
  if (!parts) return SEATS[text.trim().toLowerCase()] ?? (/^\s*#?\w+\s*$/.test(text) ? text : "");
  const [r, g, b, a] = numbers(parts, 0, 0, 0, 1);
  return tint({ r, g, b, a });
}

/** Set a field to the script's value, but leave what the user has typed until that changes. */
function follow(node, name, value) {
  if (node.given !== value) node[name] = node.given = value;
}

/** Return the child of `parent` with this key, or a new one. Kept nodes keep their focus and their text. */
function kept(parent, key, tag) {
  return [...parent.children].find((child) => child.key === key) ?? element(tag, { key });
}

function words(node, { tag, text, given }) {
  const label = kept(node, "words", "span"), isText = tag === "Text";
  const [, down = "middle", across = tag === "Toggle" ? "left" : "center"] = (given.textalignment ?? given.alignment ?? "").toLowerCase().match(/(upper|middle|lower)(\w+)/) ?? [];
  const style = given.fontstyle?.toLowerCase() ?? "";
  Object.assign(label, { className: "words", textContent: text, dir: "auto" });
  Object.assign(label.style, {
    alignItems: `safe ${FLEX[down]}`, justifyContent: FLEX[across], textAlign: across,
    color: colorOf((isText && given.color) || given.textcolor) || "#323232",
    fontSize: `${numbers(given.fontsize, 14)[0]}px`,
    fontWeight: style.includes("bold") ? 700 : 400, fontStyle: style.includes("italic") ? "italic" : "normal",
    whiteSpace: /wrap/i.test(given.horizontaloverflow) || isOn(given.resizetextforbestfit) ? "pre-wrap" : "pre",
    overflowY: /overflow/i.test(given.verticaloverflow) ? "visible" : "clip",
    textShadow: isText && (given.outline ?? given.shadow) ? `1px 1px ${colorOf(given.outline ?? given.shadow)}` : "",
  });
  label.sizes = isOn(given.resizetextforbestfit) && [numbers(given.resizetextminsize, 10)[0], numbers(given.resizetextmaxsize, 40)[0]];
  return label;
}

function fitWords(root) {
  for (const label of root.querySelectorAll(".words")) {
    for (let size = Math.min(label.sizes?.[1], 300); size >= Math.max(label.sizes?.[0], 1); size = Math.min(size - 1, size * 0.95)) {
      label.style.fontSize = `${size}px`;
      if (label.scrollHeight <= label.clientHeight && label.scrollWidth <= label.clientWidth) break;
    }
  }
}

/** Return the form control that an element is, if it is one. */
function field(node, { tag, address, text, given, children }) {
  const kind = { InputField: /multi/i.test(given.linetype) ? "textarea" : "input", Dropdown: "select", Slider: "input", Toggle: "input", ToggleButton: "input" }[tag];
  if (!kind) return [];
  const input = kept(node, "field", kind), send = (value, number = 0) => play({ do: "xml", name: address, text: value, number });
  Object.assign(input, { className: `field ${tag}`, disabled: !isOn(given.interactable, true), ariaLabel: given.tooltip ?? given.placeholder ?? (text || given.id || tag) });
  Object.assign(input.style, { fontSize: `${numbers(given.fontsize, 14)[0]}px`, color: colorOf(given.textcolor) || "#323232" });
  input.onchange = () => send(input.value, Math.max(input.selectedIndex ?? 0, 0));
  if (tag === "InputField") {
    Object.assign(input, { placeholder: given.placeholder ?? "", readOnly: isOn(given.readonly, false) });
    if (+given.characterlimit > 0) input.maxLength = +given.characterlimit;
    const strays = { integer: /(?!^-)\D/g, decimal: /(?!^-)[^\d.]/g, alphanumeric: /[^a-z\d]/gi }[given.charactervalidation?.toLowerCase()];
    input.oninput = () => strays && (input.value = input.value.replace(strays, ""));
    follow(input, "value", text);
  } else if (tag === "Dropdown") {
    const options = JSON.stringify(children.map((option) => option.text));
    if (input.offered !== options) input.replaceChildren(...children.map((option) => new Option(option.text)));
    input.offered = options;
    follow(input, "selectedIndex", numbers(given.value, Math.max(children.findIndex((option) => isOn(option.given.selected)), 0))[0]);
  } else if (tag === "Slider") {
    Object.assign(input, { type: "range", min: given.minvalue ?? 0, max: given.maxvalue ?? 1, step: isOn(given.wholenumbers) ? 1 : "any" });
    follow(input, "value", given.value ?? "0");
  } else {
    input.type = "checkbox";
    input.onchange = () => {
      for (const other of input.closest(".ToggleGroup")?.querySelectorAll("[type=checkbox]") ?? []) other.checked &&= other === input;
      send(input.checked ? "True" : "False");
    };
    follow(input, "checked", isOn(given.ison, false));
  }
  return [input];
}

function letDrag(node, { given }) {
  node.onpointerdown = isOn(given.allowdragging) ? (down) => {
    if (down.target.closest("button, .field")) return;
    const [x, y] = node.shift ?? [0, 0];
    node.setPointerCapture(down.pointerId);
    node.onpointermove = (event) => {
      node.shift = [x + (event.clientX - down.clientX) / scale, y + (event.clientY - down.clientY) / scale];
      node.style.translate = `${node.shift[0]}px ${node.shift[1]}px`;
    };
    node.onlostpointercapture = () => {
      node.onpointermove = null;
      if (isOn(given.returntooriginalpositionwhenreleased, true)) [node.shift, node.style.translate] = [null, ""];
    };
  } : null;
}

function drawWidget(parent, widget) {
  const { tag, address, given, box: [left, top, width, height], pivot, children } = widget;
  const isButton = tag === "Button" || (CLICKS.some((name) => given[name]) && !tag.startsWith("Toggle"));
  const node = kept(parent, `${tag} ${isButton} ${address}`, isButton ? "button" : "div");
  const hasColors = ["Button", "ToggleButton", "InputField", "Dropdown"].includes(tag), isUsable = isOn(given.interactable, true);
  const [plain, hovered, pressed, disabled] = (given.colors ?? "").split("|").map((color) => colorOf(color));
  const ground = tag === "Text" ? "" : (!isUsable && disabled) || plain || colorOf(given.color) || (hasColors ? "#fff" : "");
  const [wide, high] = numbers(given.scale, 1, numbers(given.scale, 1)[0]), [tilt, swing, turn] = numbers(given.rotation, 0, 0, 0);
  Object.assign(node, { className: `widget ${tag.replace(/\W/g, "")}`, title: given.tooltip ?? "" });
  node.classList.toggle("pictured", !!given.image);
  node.classList.toggle("solid", isOn(given.raycasttarget, true) && (isButton || !!(ground || given.image) || tag.endsWith("ScrollView")));
  Object.assign(node.style, {
    left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px`,
    transformOrigin: `${pivot[0] * 100}% ${pivot[1] * 100}%`,
    transform: `rotateY(${swing}deg) rotateX(${tilt}deg) rotate(${-turn}deg) scale(${wide}, ${high})`,
    outline: tag !== "Text" && given.outline ? `${Math.abs(numbers(given.outlinesize, 1)[0])}px solid ${colorOf(given.outline)}` : "",
  });
  for (const [name, color] of Object.entries({ ground, hovered, pressed })) node.style.setProperty(`--${name}-color`, color || ground || "transparent");
  if (tag === "ProgressBar") node.style.backgroundImage = `linear-gradient(90deg, ${colorOf(given.fillimagecolor) || "#fff"} ${numbers(given.percentage, 0)[0]}%, transparent 0)`;
  if (isButton) {
    node.disabled = !isUsable;
    node.onclick = node.oncontextmenu = (event) => {
      event.preventDefault();
      event.stopPropagation();
      play({ do: "xml", name: address, text: event.type === "click" ? "-1" : "-2" });
    };
  }
  if (!parent.matches(".mounted")) letDrag(node, widget);
  const own = field(node, widget), hasWords = widget.text && !["InputField", "Dropdown", "Slider"].includes(tag);
  arrange(node, [...own, ...(hasWords ? [words(node, widget)] : []), ...(tag === "Dropdown" ? [] : children.map((child) => drawWidget(node, child)))]);
  return node;
}

/** Fill `holder`, which lies on an object, with one of its buttons or inputs or with its XML UI. */
export function control(holder, { piece, kind, index, widget, label, tooltip, value, size, color, fontColor }) {
  if (widget) {
    arrange(holder, [drawWidget(holder, widget)]);
    return queueMicrotask(() => fitWords(holder));
  }
  const [width, height] = size.slice(0, 2).map((side) => side && Math.max(Math.abs(side), 60)), isLabel = !(width && height);
  const tag = kind === "inputs" ? "input" : isLabel ? "span" : "button", node = kept(holder, tag, tag);
  Object.assign(node, { className: "on-object", title: tooltip, ariaLabel: [label, tooltip].filter(Boolean).join(": ") || null });
  Object.assign(node.style, {
    width: `${width}px`, height: `${height}px`, fontSize: `${Math.min(size[2], 1000)}px`,
    color: tint({ ...fontColor, a: isLabel ? fontColor.a : fontColor.a * color.a }), backgroundColor: isLabel ? "" : tint(color),
  });
  if (tag === "input") {
    node.placeholder = label;
    node.onchange = () => play({ do: kind, piece, number: index, text: node.value });
    follow(node, "value", value);
  } else {
    node.textContent = label;
    node.onclick = node.oncontextmenu = (event) => {
      event.preventDefault();
      event.stopPropagation();
      play({ do: kind, piece, number: index, alt: event.type !== "click" });
    };
  }
  arrange(holder, [node]);
}

function drawDialog({ dialog, choosing, hand, pieces, seat }) {
  const key = JSON.stringify([seat, dialog, choosing, choosing && hand.sprites]), box = $("dialog");
  if (box.key === key) return;
  Object.assign(box, { key, hidden: !dialog && !choosing });
  if (box.hidden) return box.replaceChildren();
  const button = (text, onclick) => element("button", { onclick }, text);
  if (dialog) {
    const input = dialog.options ? element("select", {}, ...dialog.options.map((option) => new Option(option))) : "answer" in dialog && element("input");
    const confirm = () => play({ do: "confirm", text: input ? input.value : null });
    if (input) Object.assign(input, { value: dialog.answer ?? "", ariaLabel: dialog.text, onkeydown: ({ key }) => key === "Enter" && confirm() });
    box.replaceChildren(element("p", { dir: "auto" }, dialog.text), input || "", element("div", {}, button("Cancel", () => play({ do: "cancel" })), button("OK", confirm)));
  } else {
    const ticks = [...new Set(hand.sprites.map(({ piece }) => piece))].map((value) => element("input", { type: "checkbox", value }));
    const confirm = () => play({ do: "choose", others: ticks.filter((tick) => tick.checked).map((tick) => tick.value) });
    box.replaceChildren(element("p", { dir: "auto" }, choosing), ...ticks.map((tick) => element("label", {}, tick, pieces[tick.value].name)), element("div", {}, button("OK", confirm)));
  }
  (box.querySelector("input, select") ?? box.lastChild.lastChild).focus();
}

/** Return the stage's size in the game's pixels, at a scale at which its words can be read. */
export function room() {
  const { offsetWidth, offsetHeight } = $("glass");
  const readable = Math.max(offsetHeight / SCREEN[1], Math.min(offsetWidth / LEAST_WIDTH_PX, READABLE_SCALE));
  return [offsetWidth, offsetHeight].map((side) => Math.max(Math.round(side / readable) || 0, 100));
}

/** If a panel overflows, the whole screen is shown with what lies beyond its edges. */
function fitScreen() {
  const [left, top, right, bottom] = view.beyond.map((reach) => Math.min(reach, SCREEN[1])), overflows = view.beyond.some(Boolean);
  const { offsetWidth, offsetHeight } = $("glass"), [wide, high] = [SCREEN[0] + left + right + 40, SCREEN[1] + top + bottom + 40];
  const [width, height] = view.screenSize;
  scale = overflows ? Math.min(offsetWidth / wide, offsetHeight / high) : Math.min(offsetWidth / width, offsetHeight / height);
  $("screen").classList.toggle("overflowing", overflows);
  Object.assign($("screen").style, {
    width: `${width}px`,
    height: `${height}px`,
    transform: `scale(${scale}) ${overflows ? `translate(${left + 20}px, ${top + 20}px)` : ""}`,
  });
  makeRoom();
}

/** The table moves aside for a tall panel at the left, which would cover a seat's pieces. */
function makeRoom() {
  const glass = $("glass").getBoundingClientRect();
  const edges = [...$("screen").children].map((panel) => {
    const parts = [panel, ...panel.querySelectorAll("*")].filter((node) => node.matches(".solid")).map((node) => node.getBoundingClientRect());
    const height = Math.max(...parts.map(({ bottom }) => bottom)) - Math.min(...parts.map(({ top }) => top));
    const edge = Math.max(...parts.map(({ right }) => right)) - glass.left;
    return height > SIDEBAR_SHARE * glass.height && edge < SIDEBAR_SHARE * glass.width ? edge : 0;
  });
  $("ground").closest(".scroller").style.left = `${Math.max(0, ...edges)}px`;
}

export function show(next) {
  view = next;
  $("with-panel").parentNode.hidden = !view.screen.length;
  arrange($("screen"), view.screen.map((root) => drawWidget($("screen"), root)));
  fitScreen();
  fitWords($("screen"));
  drawDialog(view);
}

export function start(player, resized) {
  play = player;
  let timer = null;
  new ResizeObserver(() => {
    if (view) fitScreen();
    clearTimeout(timer);
    timer = setTimeout(() => view?.screen.length && resized(), 150);
  }).observe($("glass"));
  const follower = () => ($("with-panel").checked = !($("screen").hidden = !!chosen.get("nopanel")));
  $("with-panel").onchange = () => {
    chosen.set("nopanel", $("with-panel").checked ? "" : 1);
    follower();
    if (view) fitScreen();
    fitWords($("screen"));
  };
  chosen.follow(follower);
}
