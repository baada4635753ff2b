// The table after setup, for the players, options and seed that are chosen.

import { chosen } from "./address.js";
import { $, choice, element, getJson, terms } from "./dom.js";
import { problemCard } from "./problems.js";
import { Stage } from "./stage.js";

const stage = new Stage($("table").querySelector(".stage"));

let catalogue = null;
let shown = null;
let isBusy = false;

function choose(name, value) {
  chosen.set(name, value);
  show();
}

/** Return what is chosen, leaving out whatever the game no longer offers. */
function query() {
  const { players, options } = catalogue.table;
  const among = (values, name) => values.find((value) => `${value}` === chosen.get(name)) ?? values[0];
  return {
    lang: catalogue.language,
    players: among(players, "players"),
    seed: chosen.get("seed", 1),
    ...Object.fromEntries(options.map(([name, values]) => [`option.${name}`, among(values, `option.${name}`)])),
    ...($("whole").checked && { whole: 1 }),
  };
}

function drawControls(asked) {
  const { players, options, hasSetup } = catalogue.table;
  $("setup").hidden = !hasSetup;
  $("no-setup").hidden = hasSetup;
  choice($("players"), players.map((count) => [count, count]), asked.players, (count) => choose("players", count));
  if ($("options").offered === JSON.stringify(options)) return;
  $("options").offered = JSON.stringify(options);
  $("options").replaceChildren(...options.map(([name, values]) => {
    const select = element("select", { ariaLabel: name }, ...values.map((value) => new Option(value, value)));
    select.value = asked[`option.${name}`];
    select.onchange = () => choose(`option.${name}`, select.value);
    return element("label", {}, name, select);
  }));
}

async function draw({ picture, summary, problems }) {
  const image = $("table-picture");
  if (picture) {
    image.src = picture;
    await image.decode().catch(() => {});
    image.hidden = false;
    stage.layOut(image.naturalWidth / image.naturalHeight);
  }
  image.classList.toggle("outdated", !picture);
  const [title, ...rows] = summary.split("\n").filter((line) => line.trim());
  const pairs = rows.map((row) => row.trim().match(/^(.*?)\s{2,}(.*)$/)?.slice(1) ?? ["", row]);
  $("table-title").textContent = title ?? "";
  $("summary").replaceChildren(...terms(pairs));
  $("table-problems").replaceChildren(...problems.map(problemCard));
}

/** One table is asked for at a time: choices made meanwhile are caught up with afterwards. */
export async function show(next = catalogue) {
  catalogue = next;
  if (!catalogue || $("table").inert) return;
  const asked = query(), key = JSON.stringify([catalogue.revision, asked]);
  drawControls(asked);
  if (isBusy || key === shown) return;
  $("table").ariaBusy = isBusy = true;
  try {
    await draw(await getJson("table", asked));
  } catch (error) {
    await draw({ summary: "", problems: [{ severity: "error", title: error.message, detail: "" }] });
  }
  shown = key;
  $("table").ariaBusy = isBusy = false;
  show();
}

$("seed").value = chosen.get("seed", 1);
$("seed").oninput = () => $("seed").validity.valid && choose("seed", $("seed").valueAsNumber);
$("shuffle").onclick = () => choose("seed", ($("seed").value = 1 + Math.floor(Math.random() * 999999)));
$("whole").checked = !!chosen.get("whole");
$("whole").onchange = () => choose("whole", $("whole").checked ? 1 : "");
