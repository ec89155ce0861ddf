// Keeping up with the other phones, and showing whether this one is in touch.

import { isOurs, retry, saving } from "./outbox.js";

const EVERY = 2000;

const contact = document.getElementById("contact");
const byId = (id) => document.getElementById(id);
let timer;
let spoken = byId("standings").dataset.spoken;

function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  if (!saving()) htmx.trigger(byId("poll"), "poll");
  timer = setTimeout(poll, EVERY);
}

// Browsers offer this on https and on localhost, and let go whenever the page is hidden.
function keepScreenOn() {
  navigator.wakeLock?.request("screen").catch(() => {});
}

function wake() {
  if (document.hidden) return;
  retry();
  poll();
  keepScreenOn();
}

function showContact(state) {
  contact.hidden = false;
  contact.dataset.state = state;
}

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const status = ctx.response?.status;
  const replaced = ctx.request.signal.aborted && ctx.request.signal.reason !== "timeout";
  if (replaced || ctx.sourceElement.matches("[data-preview]")) return;
  if (!isOurs(ctx) || status >= 500) showContact("lost");
  else showContact(status === 403 || status === 404 ? "barred" : "live");
});

// A poll replaces an untouched form. One that is in use stays, and is told that it is out of date.
document.addEventListener("htmx:before:swap", ({ target, detail: { tasks } }) => {
  const desk = byId("forms");
  const at = tasks.findIndex((task) => task.target === desk);
  const inUse = "dirty" in desk.dataset || desk.contains(document.activeElement.closest("[type=text]"));
  if (target.id !== "poll" || at < 0 || !inUse || !desk.querySelector("[data-stale]")) return;
  tasks.splice(at, 1);
  desk.querySelector("[data-stale]").hidden = false;
});

document.addEventListener("htmx:after:swap", () => {
  const now = byId("standings").dataset.spoken;
  if (now !== spoken) byId("announcer").textContent = spoken = now;
});

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => showContact("lost"));
addEventListener("pageshow", ({ persisted }) => persisted && wake());

htmx.process(document.body);
showContact("live");
poll();
keepScreenOn();
