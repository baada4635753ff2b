// The Table tab: how the game opens, the moves made since, and what the chosen seat is told.

import { chosen } from "./address.js";
import { $, STOPPED, choice, element, post, terms } from "./dom.js";
import * as handling from "./handling.js";
import { problemCard } from "./problems.js";
import * as screen from "./screen.js";
import { clipPath } from "./shapes.js";
import * as tabletop from "./tabletop.js";

const TOAST_MS = 6000, TOASTS = 3;

let catalogue = null;
let view = null;
let shown = null;
let isBusy = false;
let opened = "";
// The moves belong to one opening. They are kept for the browser's tab, so a reload goes on with the game.
let game = JSON.parse(sessionStorage.getItem("game")) ?? {};
let toastTimer = null;

function choose(name, value) {
  chosen.set(name, value);
  show();
}

/** Return what is chosen, leaving out whatever the game no longer offers. */
function opening() {
  const { players, options } = catalogue.table, seed = +chosen.get("seed", 1);
  const among = (values, name) => values.find((value) => `${value}` === chosen.get(name)) ?? values[0];
  return {
    players: among(players, "players"),
    seed: Number.isInteger(seed) ? seed : 1,
    options: Object.fromEntries(options.map(([name, values]) => [name, among(values, `option.${name}`)])),
    is_set_up: !chosen.get("bare"),
  };
}

function play(move) {
  if (!view) return;
  game.moves.push({ seat: view.seat, ...move });
  show();
}

function search(piece) {
  opened = piece;
  show();
}

/** Return the side of a piece that is up, as it was designed. A die's sides are too small to need it. */
function pictureOf({ key, isDown }) {
  const sides = catalogue.entries.get(key)?.sides ?? [], side = sides.length <= 2 && sides[+isDown];
  if (!side?.picture) return "";
  const image = element("img", { alt: "", src: `picture/${side.picture}` });
  image.style.clipPath = clipPath(catalogue.shapes[side.shape]);
  return image;
}

function takeBack(count) {
  game.moves = game.moves.slice(0, -count);
  say([]);
  show();
}

function say(lines, isRefusal = false) {
  $("table-note").textContent = lines.join("\n");
  $("table-note").classList.toggle("refused", isRefusal);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("table-note").textContent = ""), TOAST_MS);
}

function drawControls(asked) {
  const { players, options, hasSetup } = catalogue.table;
  $("setup").hidden = !hasSetup;
  $("take-back").disabled = $("restart").disabled = !game.moves.length;
  choice($("players"), players.map((count) => [count, count]), asked.players, (count) => choose("players", count));
  if ($("options").offered !== JSON.stringify(options)) {
    $("options").offered = JSON.stringify(options);
    $("options").replaceChildren(...options.map(([name, values]) => {
      const select = element("select", { name, ariaLabel: name }, ...values.map((value) => new Option(value, value)));
      select.onchange = () => choose(`option.${name}`, select.value);
      return element("label", {}, name.replaceAll("_", " "), select);
    }));
  }
  for (const select of $("options").querySelectorAll("select")) select.value = asked.options[select.name];
}

function drawAside({ title, turn, seat, seats, whereabouts, messages }) {
  choice($("seats"), seats.map((color) => [color, color === "Grey" ? "Spectator" : color]), seat, (color) => choose("seat", color));
  seats.forEach((color, n) => $("seats").children[n].style.setProperty("--seat", screen.colorOf(color)));
  $("table-title").textContent = title;
  $("turn").textContent = turn ? `It is ${turn}’s turn.` : "";
  $("summary").replaceChildren(...terms(whereabouts));
  $("messages").replaceChildren(...messages.map(({ text, isPrivate }) =>
    element("li", { dir: "auto" }, ...(isPrivate ? [element("small", {}, `To ${seat} alone: `)] : []), text)));
  $("messages").scrollTop = $("messages").scrollHeight;
}

function draw(answer, asked) {
  const before = view, isSameGame = shown?.opening === game.opening;
  view = answer.view;
  $("table-problems").replaceChildren(...answer.problems.map(problemCard));
  $("table").classList.toggle("outdated", !view);
  if (!view) return;
  drawAside(view);
  tabletop.show(view, !isSameGame || !before?.table.sprites.length);
  screen.show(view);
  handling.show(view, opened);
  const lost = asked.moves.length - answer.made, errors = answer.problems.filter((one) => one.severity === "error");
  const news = isSameGame && before?.seat === view.seat ? view.messageCount - before.messageCount : 0;
  const isNew = asked.moves.length > shown?.moves && answer.made >= shown.moves;
  if (lost && isNew) say([`That cannot be done: ${answer.refused}.`], true);
  else if (lost) say([`The game has changed, so move ${answer.made + 1} and those after it were dropped: ${answer.refused}.`], true);
  else if (errors.length && isNew) say([`Error: ${errors[0].title}`], true);
  else if (news > 0) say(view.messages.slice(-Math.min(news, TOASTS)).map((message) => message.text));
}

/** One table is asked for at a time: moves and choices made meanwhile are caught up with afterwards. */
export async function show(next = catalogue) {
  catalogue = next;
  if (!catalogue || $("table").inert) return;
  const start = opening(), name = JSON.stringify([catalogue.name, start]);
  if (game.opening !== name) game = { opening: name, moves: [] };
  sessionStorage.setItem("game", JSON.stringify(game));
  drawControls(start);
  const own = game, moves = [...game.moves];
  const asked = { lang: catalogue.language, opening: start, moves, seat: chosen.get("seat"), opened, room: screen.room() };
  const keyOf = () => JSON.stringify([revision, asked]), { revision } = catalogue;
  if (isBusy || keyOf() === shown?.key) return;
  $("table").ariaBusy = isBusy = true;
  let isStopped = false;
  try {
    const answer = await post("table", asked);
    if (own === game) draw(answer, asked);
    if (answer.made < moves.length) own.moves = [...(asked.moves = moves.slice(0, answer.made))];
  } catch (error) {
    isStopped = error.message === STOPPED;
    if (isStopped && shown?.opening === name) own.moves.length = Math.min(own.moves.length, shown.moves);
    $("table-problems").replaceChildren(problemCard({ severity: isStopped ? "note" : "error", title: error.message }));
    if (view) tabletop.show(view);
    say([error.message], true);
  }
  shown = { key: isStopped ? null : keyOf(), opening: name, moves: own.moves.length && asked.moves.length };
  $("table").ariaBusy = isBusy = false;
  if (!isStopped) show();
}

export function start(inspect) {
  handling.start({ play, search, inspect, say, pictureOf });
  screen.start(play, () => show());
  $("seed").oninput = () => $("seed").validity.valid && choose("seed", $("seed").valueAsNumber);
  $("new-seed").onclick = () => choose("seed", ($("seed").value = 1 + Math.floor(Math.random() * 999999)));
  $("set-up").onchange = () => choose("bare", $("set-up").checked ? "" : 1);
  $("take-back").onclick = () => takeBack(1);
  $("restart").onclick = () => takeBack(Infinity);
  $("chat").onkeydown = ({ key }) => {
    if (key !== "Enter" || !$("chat").value) return;
    play({ do: "chat", text: $("chat").value });
    $("chat").value = "";
  };
  chosen.follow(() => {
    $("seed").value = chosen.get("seed", 1);
    $("set-up").checked = !chosen.get("bare");
  });
}
