// Polls for the other phones' saves, and shows whether this phone is connected.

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

// A poll replaces an untouched form. One that is in use stays, and is marked as out of date.
function keepFormInUse({ target, detail: { tasks } }) {
  const forms = byId("forms");
  const index = tasks.findIndex((task) => task.target === forms);
  const notice = forms.querySelector("[data-stale]");
  const typing = forms.contains(document.activeElement.closest("[type=text]"));
  if (target.id !== "poll" || index < 0 || !notice || !(typing || "dirty" in forms.dataset)) return;
  tasks.splice(index, 1);
  notice.hidden = false;
}

export function initLive(outbox) {
  let timer;
  let spoken = byId("standings").dataset.spoken;

  function poll() {
    clearTimeout(timer);
    if (document.hidden) return;
    if (outbox.isIdle()) htmx.trigger(byId("poll"), "poll");
    timer = setTimeout(poll, POLL_MS);
  }

  function start() {
    poll();
    // Browsers offer this on https and localhost, and release it whenever the page is hidden.
    navigator.wakeLock?.request("screen").catch(() => {});
  }

  function resume() {
    if (document.hidden) return;
    outbox.retry();
    start();
  }

  document.addEventListener("htmx:finally:request", updateContact);
  document.addEventListener("htmx:before:swap", keepFormInUse);
  document.addEventListener("htmx:after:swap", () => {
    const now = byId("standings").dataset.spoken;
    if (now !== spoken) byId("announcer").textContent = spoken = now;
  });
  document.addEventListener("visibilitychange", resume);
  addEventListener("online", resume);
  addEventListener("offline", () => showContact("lost"));
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
  showContact("live");
  start();
}
