// Polls for the other phones' saves, and shows whether this phone is connected.

import { pause } from "./common.js";
import { dropIfUntouched, getDraft, markEdited } from "./drafts.js";

const POLL_MS = 2000;

const byId = (id) => document.getElementById(id);

// Null for no answer, and for a hotspot's login page or a proxy's error page.
export const appStatus = ({ response }) =>
  response?.headers.has("Scorekeeper") ? response.status : null;

function showContact(state) {
  byId("contact").hidden = false;
  byId("contact").dataset.state = state;
}

function updateContact({ detail: { ctx } }) {
  const status = appStatus(ctx);
  const replaced = ctx.request.signal.aborted && ctx.request.signal.reason !== "timeout";
  if (replaced || ctx.sourceElement.matches("[data-preview]")) return;
  if (!status || status >= 500) showContact("lost");
  else showContact(status === 403 || status === 404 ? "barred" : "live");
}

// The sheet is the same, but its revision and its names may be new. The controls are left alone,
// since replacing them would close a phone's keyboard.
function updateInPlace(forms, { revision, sheetRevision, seats }, standings) {
  const [before, after] = [forms.dataset.seats, seats].map((names) => names.split("\t"));
  for (const name of forms.querySelectorAll(".name, option")) {
    const text = after[before.indexOf(name.textContent)];
    // A tile has the name with its places to wrap or cut, and has the teams' names.
    const tile = [...standings.getElementsByClassName(name.className)]
      .find((tile) => !text || tile.textContent === text);
    if (tile) name.replaceChildren(...tile.cloneNode(true).childNodes);
    else if (text) name.textContent = text;
  }
  for (const input of forms.querySelectorAll("[name=revision]")) input.value = revision;
  Object.assign(forms.dataset, { revision, sheetRevision, seats });
  const form = forms.querySelector(`form[action="${getDraft()?.action}"]`);
  if (form) markEdited(form);
}

// A poll replaces an untouched form. One with input stays, and says if it is out of date.
function keepFormInUse({ target, detail: { tasks } }) {
  const forms = byId("forms");
  const freshOf = (id) => tasks.find((task) => task.target?.id === id)?.fragment.firstElementChild;
  const notice = forms.querySelector("[data-stale]");
  if (target.id !== "poll" || !freshOf("forms") || !notice) return;
  const fresh = freshOf("forms").dataset;
  const same = fresh.position === forms.dataset.position;
  const focused = same && document.activeElement.closest("#forms form");
  if (!focused && !("dirty" in forms.dataset)) return;
  if (!same && dropIfUntouched()) return;
  tasks.splice(tasks.findIndex((task) => task.target === forms), 1);
  notice.hidden = same;
  if (same) updateInPlace(forms, fresh, freshOf("standings"));
}

export function initLive(outbox) {
  let timer, askedAt, activeAt;
  let answerMs = 0;
  const markActive = () => activeAt = performance.now();
  let spoken = byId("standings").dataset.spoken;

  function poll() {
    clearTimeout(timer);
    if (document.hidden) return;
    if (outbox.isIdle()) htmx.trigger(byId("poll"), "poll");
    timer = setTimeout(poll, pause(POLL_MS, answerMs, performance.now() - activeAt));
  }

  function start() {
    markActive();
    poll();
    // Browsers offer this on https and localhost, and release it whenever the page is hidden.
    navigator.wakeLock?.request("screen").catch(() => {});
  }

  function resume() {
    if (document.hidden) return;
    outbox.retry();
    start();
  }

  document.addEventListener("pointerdown", markActive);
  document.addEventListener("htmx:before:request", () => askedAt = performance.now());
  document.addEventListener("htmx:finally:request", (event) => {
    answerMs = performance.now() - askedAt || 0;
    updateContact(event);
  });
  document.addEventListener("htmx:before:swap", keepFormInUse);
  document.addEventListener("htmx:after:swap", () => {
    markActive();
    const now = byId("standings").dataset.spoken;
    if (now !== spoken) byId("announcer").textContent = spoken = now;
  });
  document.addEventListener("visibilitychange", resume);
  addEventListener("online", resume);
  addEventListener("offline", () => showContact("lost"));
  showContact("live");
  start();
}
