// Keeps a page's #board up to date: polls for the tables' saves while the page is visible.

import { pause } from "./common.js";

const POLL_MS = 3000;
const TIMEOUT_MS = 8000;

const byId = (id) => document.getElementById(id);

let timer, waiting, activeAt;

function showContact(state) {
  byId("contact").hidden = false;
  byId("contact").dataset.state = byId("out-of-touch").dataset.state = state;
  byId("out-of-touch").hidden = state === "live";
}

// What someone has chosen, opened, scrolled or focused is found again by its id, or a link's address.
function replaceBoard(html) {
  const old = byId("board");
  const focused = document.activeElement.closest("#board [id], #board a");
  const kept = [...old.querySelectorAll("[id]")]
    .map(({ id, checked, open, scrollLeft }) => [id, { checked, open, scrollLeft }]);
  old.outerHTML = html;
  activeAt = performance.now();
  document.dispatchEvent(new Event("replaced"));
  for (const [id, state] of kept) Object.assign(byId(id) ?? {}, state);
  const links = [...byId("board").querySelectorAll("a")];
  (links.find((link) => link.href === focused?.href) ?? byId(focused?.id))
    ?.focus({ preventScroll: true });
}

// Whatever goes wrong, the last figures stay on the screen.
async function update(signal) {
  const response = await fetch(byId("board").dataset.poll, { signal });
  // Without this header it is a hotspot's login page or a proxy's error page.
  if (!response.headers.has("Scorekeeper") || response.status >= 500) return "lost";
  if (response.status === 200) replaceBoard(await response.text());
  return response.ok ? "live" : "barred";
}

async function poll() {
  if (waiting) return;
  clearTimeout(timer);
  if (document.hidden) return;
  waiting = new AbortController();
  timer = setTimeout(() => waiting.abort(), TIMEOUT_MS);
  const askedAt = performance.now();
  showContact(await update(waiting.signal).catch(() => "lost"));
  clearTimeout(timer);
  waiting = null;
  const usual = 1000 * byId("board").dataset.pollSeconds || POLL_MS;
  timer = setTimeout(poll, pause(usual, performance.now() - askedAt, askedAt - activeAt));
}

function start() {
  if (document.hidden) return;
  activeAt = performance.now();
  poll();
  // Browsers offer this on https and localhost, and release it whenever the page is hidden.
  navigator.wakeLock?.request("screen").catch(() => {});
}

export function initBoard() {
  document.addEventListener("visibilitychange", start);
  addEventListener("online", start);
  start();
}
