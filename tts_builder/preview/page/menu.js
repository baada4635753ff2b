// One pop-up menu, for the mouse and the keyboard.

import { $, element } from "./dom.js";

/** Show `items`, each [label, action, key], at a point of the window. */
export function openMenu(title, items, x, y) {
  const menu = $("menu"), opener = menu.matches(":popover-open") ? menu.opener : document.activeElement;
  const buttons = items.map(([label, action, key = ""]) => element("button", {
    role: "menuitem",
    onclick() {
      menu.hidePopover();
      opener.focus({ preventScroll: true });
      action();
    },
  }, element("span", { dir: "auto" }, label), element("kbd", { ariaHidden: true }, key)));
  menu.replaceChildren(element("h3", { dir: "auto" }, title), ...buttons);
  Object.assign(menu, { opener, ariaLabel: title });
  menu.togglePopover(true);
  menu.style.left = `${Math.max(Math.min(x, innerWidth - menu.offsetWidth - 8), 0)}px`;
  menu.style.top = `${Math.max(Math.min(y, innerHeight - menu.offsetHeight - 8), 0)}px`;
  buttons[0]?.focus();
  menu.onkeydown = (event) => {
    event.stopPropagation();
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length)?.focus();
    else if (event.key === "Escape") {
      menu.hidePopover();
      opener.focus({ preventScroll: true });
    } else if (!buttons.find((button) => button.lastChild.textContent === event.key.toUpperCase())?.click()) return;
    event.preventDefault();
  };
}
