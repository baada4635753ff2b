// Fetches the pictures that are in sight, a few at a time, so that the server paints nothing
// that has been scrolled past. An old picture stays until its successor has arrived.

import { $ } from "./dom.js";

const MOST_AT_ONCE = 4;
const wanted = new WeakMap();
const inSight = new Set();
const nearby = new Set();
const loading = new Set();

const observers = [[inSight, "0px"], [nearby, "60% 0px"]].map(([images, rootMargin]) => {
  const note = (changes) => {
    for (const { target, isIntersecting } of changes) images[isIntersecting ? "add" : "delete"](target);
    load();
  };
  return new IntersectionObserver(note, { root: $("gallery"), rootMargin });
});

function load() {
  for (const image of [...inSight, ...nearby]) {
    if ($("pieces").inert) return;
    const url = wanted.get(image);
    if (!url || loading.has(image) || image.getAttribute("src") === url) continue;
    // After an edit the user is waiting for those in sight, and not scrolling.
    const isAwaited = image.className === "shown" && inSight.has(image);
    if (loading.size >= MOST_AT_ONCE && !isAwaited) continue;
    loading.add(image);
    image.onload = image.onerror = (event) => {
      loading.delete(image);
      image.className = event.type === "load" ? "shown" : "failed";
      load();
    };
    image.src = url;
  }
}

export function want(image, key) {
  if (!wanted.has(image)) for (const observer of observers) observer.observe(image);
  wanted.set(image, `picture/${key}`);
}

export function forget(parent) {
  for (const image of parent.querySelectorAll("img")) {
    for (const observer of observers) observer.unobserve(image);
    for (const images of [inSight, nearby, loading]) images.delete(image);
  }
}

/** Fetch what has changed, and try again what failed. */
export function refresh() {
  for (const image of $("gallery").querySelectorAll("img.failed")) image.removeAttribute("src");
  load();
}
