// Follows the server, and switches between the gallery, the inspector and the table.

import { chosen } from "./address.js";
import * as boxes from "./boxes.js";
import { $, choice, getJson, isTyping, server } from "./dom.js";
import * as findings from "./findings.js";
import * as gallery from "./gallery.js";
import * as inspector from "./inspector.js";
import * as pictures from "./pictures.js";
import * as problems from "./problems.js";
import * as table from "./table.js";

const RETRY_MS = 1000;

let catalogue = null;
let following = null;

function switchView() {
  const tab = chosen.get("view") === "table" ? "table" : "";
  const view = tab || (catalogue?.entries.has(chosen.get("piece")) ? "inspector" : "pieces");
  for (const id of ["pieces", "inspector", "table"]) $(id).inert = id !== view;
  choice($("tabs"), [["", "Pieces"], ["table", "Table"]], tab, (value) => {
    chosen.go({ view: value });
    switchView();
  });
  [$("preflight-switch").hidden, $("table-switches").hidden] = [!!tab, !tab];
  if (view === "pieces") pictures.refresh();
  if (view === "inspector") inspector.show(catalogue);
  table.show(catalogue);
}

function inspect(key, side) {
  chosen.go({ piece: key, side: side || "", view: "" });
  switchView();
}

function closeInspector() {
  const key = chosen.get("piece");
  inspect("");
  gallery.reveal(key);
}

/** Leafing through the pieces is no step for Back, which returns to where the first was opened. */
function step(by) {
  const { listed } = gallery, at = listed.findIndex((entry) => entry.key === chosen.get("piece"));
  if (listed.length) chosen.set("piece", listed.at((at + by) % listed.length).key);
  switchView();
}

/** A piece's id follows its name, so a renamed one is known as the newcomer in its place. */
function followRenaming(before, after) {
  const old = before?.entries.get(chosen.get("piece"));
  if (!old || after.entries.has(old.key)) return;
  const gone = [...before.entries.values()].filter((entry) => !after.entries.has(entry.key));
  const come = [...after.entries.values()].filter((entry) => !before.entries.has(entry.key));
  const heir = gone.length === come.length ? come[gone.indexOf(old)] : come.find((entry) => entry.source === old.source);
  if (!heir) return;
  inspector.renamed(old.key, heir.key);
  chosen.set("piece", heir.key);
}

function languageName(code) {
  try {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code);
    return name === code ? code : `${name} (${code})`;
  } catch {
    return code;
  }
}

function adopt(next, revision) {
  const before = catalogue;
  catalogue = { ...next, revision, entries: new Map() };
  for (const shape of next.shapes) shape.text = JSON.stringify(shape);
  for (const section of next.sections) {
    for (const entry of section.entries) catalogue.entries.set(entry.key, Object.assign(entry, { section }));
  }
  followRenaming(before, catalogue);
  $("name").textContent = next.name;
  document.title = `${next.name} · preview`;
  // Only on a change, since the browser then works out every piece's style again.
  if ($("sections").lang !== next.language) $("sections").lang = $("piece-name").lang = $("fields").lang = next.language;
  if (`${before?.languages}` !== `${next.languages}`) {
    $("language").replaceChildren(...next.languages.map((code) => new Option(languageName(code), code)));
  }
  $("language").value = next.language;
  $("language").hidden = next.languages.length < 2;
  Object.assign($("rulebook"), { hidden: !next.hasRulebook, href: `rulebook.pdf?lang=${encodeURIComponent(next.language)}` });
  gallery.show(catalogue);
  switchView();
}

/** Ask again and again for the status, which the server holds back until it changes. */
async function follow() {
  following?.abort();
  if (document.hidden) return; // A browser has only six connections for all its tabs.
  const { signal } = (following = new AbortController());
  for (let since = 0; !signal.aborted; ) {
    try {
      const lang = chosen.get("lang"), status = await getJson("status", { lang, since }, signal);
      server.token = status.token;
      if (status.revision && status.revision !== catalogue?.revision) {
        adopt(await getJson("catalogue", { lang }, signal), status.revision);
      }
      if (!catalogue && status.isBroken) $("nothing").textContent = "The pieces will show here once the game has no errors.";
      const isOther = catalogue?.languages.includes(lang) && lang !== catalogue.language && status.isBroken;
      if (isOther) $("language").value = catalogue.language;
      problems.show(status, isOther && `, in ${languageName(catalogue.language)}: ${languageName(lang)} needs them mended`);
      boxes.showSteps(status);
      if (!since) table.show(catalogue);
      since = status.version;
    } catch {
      if (signal.aborted) return;
      problems.showOffline();
      since = 0;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

$("language").onchange = () => {
  chosen.set("lang", $("language").value);
  follow();
};
$("close").onclick = closeInspector;
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
document.onvisibilitychange = follow;
document.onkeydown = (event) => {
  if (event.defaultPrevented || isTyping(event)) return;
  if (!$("inspector").inert && boxes.takesKey(event)) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inInspector = { Escape: closeInspector, ArrowLeft: () => step(-1), ArrowRight: () => step(1) };
  const action = ($("inspector").inert ? { "/": () => $("pieces").inert || $("search").select() } : inInspector)[event.key];
  if (action) event.preventDefault();
  action?.();
};

$("vision").onchange = () => chosen.set("vision", (document.body.dataset.vision = $("vision").value));

gallery.start(inspect);
table.start(inspect);
findings.start(() => {
  if (catalogue) gallery.show(catalogue);
  switchView();
});
chosen.follow(() => {
  document.body.dataset.vision = $("vision").value = chosen.get("vision");
  switchView();
  follow();
});
