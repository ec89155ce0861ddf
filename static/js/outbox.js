// A save is kept on the phone until the server has answered it, and is sent again, unchanged,
// for as long as it has not. Its one-time key makes that safe.

import { settle } from "./answers.js";
import { draft, dropDrafts, restore } from "./drafts.js";
import "./hints.js";
import { outbox } from "./storage.js";

const PATIENCE = 1500;
const PAUSES = [500, 1000, 2000, 3000];

const { session } = document.body.dataset;
const banner = document.getElementById("outbox");
const stored = outbox(session);
let pending, latest, timer;
let failures = 0;

export const saving = () => Boolean(pending);

// A hotspot's login page or a proxy's error page is no answer.
export const isOurs = (ctx) => Boolean(ctx.response?.headers.has("Scorekeeper"));

// Checking a form or dropping it saves nothing, so it is retried without a word and never stored.
const isSave = (form) => Boolean(form) && !new URLSearchParams(form.body).has("do");

function show(state) {
  banner.hidden = !(state && isSave(pending));
  banner.dataset.state = state ?? "";
}

function hold(form) {
  const others = (stored.get() ?? []).filter(({ body }) => body !== pending?.body && body !== form?.body);
  const kept = isSave(form) ? [form, ...others] : others;
  if (kept.length) stored.put(kept);
  else stored.clear();
  pending = form;
  failures = 0;
  clearTimeout(timer);
  show(null);
  for (const part of document.querySelectorAll("#forms, [data-save]")) part.inert = Boolean(form);
}

export function retry() {
  if (!pending) return;
  const fields = new URLSearchParams(pending.body);
  const token = document.querySelector("[name=csrf_token]");
  if (token) fields.set("csrf_token", token.value);
  htmx.ajax("POST", pending.action, { source: banner, fields });
}

// The server shows an outdated draft beside what was saved meanwhile. Unsent saves go first.
function sendNext(outdated) {
  const next = stored.get()?.[0] ?? (outdated && { ...outdated, body: outdated.body + "&do=check" });
  if (!next) return;
  hold(next);
  show("waiting");
  retry();
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.fields) ctx.request.body = ctx.fields;
  else if (pending && event.target.matches("[data-save]")) event.preventDefault();
});

document.addEventListener("htmx:before:request", ({ target, detail: { ctx } }) => {
  if (target !== banner && !target.matches("[data-save]")) return;
  latest = ctx;
  clearTimeout(timer);
  if (target === banner) return;
  ctx.button = target.dataset.action;
  if (ctx.request.body.get("do") === "drop") draft.clear();
  hold({ action: ctx.request.action, body: String(ctx.request.body) });
  timer = setTimeout(() => show("waiting"), PATIENCE);
});

// Only these three answers bring regions to show. htmx's `noSwap` would not stop out-of-band swaps.
document.addEventListener("htmx:after:request", (event) => {
  if (![200, 409, 422].includes(event.detail.ctx.response.status)) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx !== latest) return;
  const status = ctx.response?.status;
  if (ctx.status === "swapped" && isOurs(ctx)) {
    const justSaved = isSave(pending) && ctx.sourceElement !== banner; // a resend may find it long saved
    hold(null);
    const outdated = settle(ctx, justSaved);
    if (ctx.response.headers.has("Scorekeeper-Done")) sendNext(outdated);
  } else if (pending && isOurs(ctx) && [400, 403, 404, 413].includes(status)) {
    clearTimeout(timer);
    if (isSave(pending)) show("refused");
    else hold(null);
  } else if (pending) {
    show(isOurs(ctx) && status >= 500 ? "busy" : "waiting");
    clearTimeout(timer);
    timer = setTimeout(retry, PAUSES[failures++] ?? PAUSES.at(-1));
  }
});

if (banner) {
  banner.querySelector("[data-retry]").addEventListener("click", retry);
  banner.querySelector("[data-give-up]").addEventListener("click", () => hold(null));
  dropDrafts("", { sent: true });
  htmx.process(document.body);
  const typed = draft.get();
  const drawnForIt = document.querySelector("#forms[data-conflict], #forms .error");
  sendNext(typed && !drawnForIt && !restore(typed) ? typed : null);
} else if (stored.get() && document.body.matches("[data-may-score]")) {
  location.replace(session); // the scoreboard must not hide a save that is still waiting
}
