// What the user has chosen. It lives in the address, so a reload, a bookmark and Back all work.

const followers = [];
const read = () => new URLSearchParams(location.hash.slice(1));
let values = read();
let timer = null;

function store(method) {
  clearTimeout(timer);
  timer = null;
  history[method](null, "", `#${values}`);
}

export const chosen = {
  get: (name, otherwise = "") => values.get(name) ?? otherwise,

  set(name, value) {
    if (value === "") values.delete(name);
    else values.set(name, value);
    // Browsers limit how often the address may change, and a slider is faster than that.
    clearTimeout(timer);
    timer = setTimeout(() => store("replaceState"), 100);
  },

  /** Change several values as one step, which Back takes back. */
  go(changes) {
    if (timer) store("replaceState");
    const before = `${values}`;
    for (const [name, value] of Object.entries(changes)) this.set(name, value);
    store(`${values}` === before ? "replaceState" : "pushState");
  },

  /** Call `follower` now, and whenever the browser changes the address. */
  follow(follower) {
    followers.push(follower);
    follower();
  },
};

addEventListener("popstate", () => {
  clearTimeout(timer);
  timer = null;
  values = read();
  for (const follower of followers) follower();
});
