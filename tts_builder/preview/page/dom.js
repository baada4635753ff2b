// Small helpers. Text only ever enters the page as text nodes and attribute values.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Make `wanted` the children of `parent`. Those that stay are not moved, so scrolling holds. */
export function arrange(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** Fill `group` with a button for each [value, label], keeping the focus where it is. */
export function choice(group, pairs, chosen, choose) {
  const buttons = pairs.map(([value, label], number) => {
    const button = group.children[number] ?? element("button");
    button.textContent = label;
    button.onclick = () => choose(value);
    button.setAttribute("aria-pressed", value === chosen);
    return button;
  });
  arrange(group, buttons);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function terms(pairs) {
  return pairs.flatMap(([term, text]) => [element("dt", {}, term), element("dd", { dir: "auto" }, text)]);
}

export const STOPPED = "The preview has stopped. Run “tts-builder watch” again, and this page carries on.";
export const server = { token: "" };

async function ask(address, request) {
  const response = await fetch(address, request).catch(() => {
    throw new Error(STOPPED);
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

export const getJson = (path, query, signal) => ask(`${path}?${new URLSearchParams(query)}`, { signal });

export const post = (path, data = {}) =>
  ask(path, { method: "POST", headers: { "Preview-Token": server.token }, body: JSON.stringify(data), referrerPolicy: "same-origin" });

/** Whether a key is meant for a field, and not for the page. */
export const isTyping = ({ target }) =>
  target.matches("select, textarea, input:not([type=checkbox])") && !target.closest("[inert]");
