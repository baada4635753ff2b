// The status button, and the panel of errors and warnings that lies over the last good build.

import { $, counted, element } from "./dom.js";

const BUILD = { building: "Building", checking: "Checking", built: "Built", installed: "Installed" };

let errorsSeen = "";
let listSeen = "";

export function problemCard({ severity, title, detail }) {
  const heading = element("h3", {}, element("b", {}, severity), element("span", {}, title));
  return element("article", { className: `problem ${severity}` }, heading, ...(detail ? [element("pre", {}, detail)] : []));
}

/** `otherLanguage` says so if the language that was chosen has no good build. */
export function show({ problems, build, isBroken, revision }, otherLanguage) {
  const of = (severity) => problems.filter((problem) => problem.severity === severity);
  const tally = ["error", "warning", "note"].filter((severity) => of(severity).length)
    .map((severity) => counted(of(severity).reduce((sum, problem) => sum + problem.count, 0), severity));
  const errors = of("error").length ? JSON.stringify(of("error")) : "";
  $("status").textContent = [BUILD[build], ...tally].filter(Boolean).join(" · ");
  $("status").dataset.state = errors ? "failed" : !["building", "checking"].includes(build) && of("warning").length ? "warned" : build;
  $("status").disabled = !problems.length;
  const failure = build === "unsound" ? ". Built, but it fails in the simulator." : ". Not built.";
  const outcome = !errors ? "" : isBroken && revision ? `. Showing the last good build${otherLanguage || ""}.` : failure;
  $("problems-title").textContent = tally.join(", ") + outcome;
  $("problems").classList.toggle("failed", !!errors);
  if (listSeen !== JSON.stringify(problems)) $("problem-list").replaceChildren(...problems.map(problemCard));
  // New errors open the panel, and mending the last one closes it. Warnings wait to be asked for.
  if (errors !== errorsSeen || otherLanguage || !problems.length) $("problems").hidden = !errors;
  errorsSeen = errors;
  listSeen = JSON.stringify(problems);
}

export function showOffline() {
  $("status").textContent = "Not watching";
  $("status").dataset.state = "offline";
}

$("status").onclick = () => ($("problems").hidden = !$("problems").hidden);
$("fold").onclick = () => ($("problems").hidden = true);
