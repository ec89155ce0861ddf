// The session page's entry module. It connects the outbox to htmx and to the page.

import { initCommon, showError } from "./common.js";
import * as drafts from "./drafts.js";
import { initHints } from "./hints.js";
import { appStatus, initLive } from "./live.js";
import { createOutbox } from "./outbox.js";
import { unsentSaves } from "./storage.js";

const { session } = document.body.dataset;
const banner = document.getElementById("outbox"); // a scoreboard has none
const on = (type, listener) => document.addEventListener(type, listener);
let timer;

const outbox = createOutbox({
  session,
  store: unsentSaves,
  send({ action, body }, attempt) {
    const fields = new URLSearchParams(body);
    const token = document.querySelector("[name=csrf_token]");
    if (token) fields.set("csrf_token", token.value);
    htmx.ajax("POST", action, { source: banner, fields, attempt });
  },
  render({ locked, notice }) {
    banner.hidden = !notice;
    banner.dataset.state = notice ?? "";
    for (const part of document.querySelectorAll("#forms, [data-save]")) part.inert = locked;
  },
  setTimer(action, ms) {
    clearTimeout(timer);
    if (action) timer = setTimeout(action, ms);
  },
});

// The form has come back for another dealer, and its player is still at that question.
function returnToDealer() {
  const draft = drafts.getDraft();
  if (draft) drafts.restore(draft);
  const chip = document.querySelector(".panel[open] [data-refresh] :checked");
  chip.closest("details").open = true;
  chip.focus();
}

const sentForm = ({ request }) => ({ action: request.action, body: String(request.body) });

function moveFocus(buttonId, done) {
  if (showError()) return;
  const forms = document.getElementById("forms");
  (document.getElementById(buttonId) ?? forms).focus({ preventScroll: true });
  if (done) scrollTo(0, 0);
  else forms.querySelector("[open] .review:has(h3)")?.scrollIntoView({ block: "center" });
}

on("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.fields) ctx.request.body = ctx.fields;
  else if (!outbox.isIdle() && event.target.matches("[data-save]")) event.preventDefault();
});

on("htmx:before:request", ({ target, detail: { ctx } }) => {
  if (!target.matches("[data-save]")) return;
  if (ctx.request.body.get("do") === "drop") drafts.clearDraft();
  ctx.buttonId = target.dataset.action;
  ctx.attempt = outbox.submit(sentForm(ctx));
});

// Only these answers bring regions to show. htmx's `noSwap` would not stop out-of-band swaps.
on("htmx:after:request", (event) => {
  if (![200, 409, 422].includes(appStatus(event.detail.ctx))) event.preventDefault();
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  const shown = ctx.status === "swapped";
  if (!outbox.receive(ctx.attempt, { status: appStatus(ctx), shown })) return;
  const done = ctx.response.headers.has("Scorekeeper-Done");
  let outdated;
  if (done) outdated = drafts.carryDraftOver(session, sentForm(ctx));
  else drafts.keepUnsaved(sentForm(ctx));
  if (appStatus(ctx) === 200 && ctx.request.submitter?.closest("[data-refresh]")) returnToDealer();
  else moveFocus(ctx.buttonId, done);
  if (done) outbox.sendNext(outdated);
});

if (!("name" in HTMLDetailsElement.prototype && "popover" in HTMLElement.prototype)) {
  import("./fallbacks.js").then(({ initFallbacks }) => initFallbacks());
}

// htmx loads after this module, so that it never sends a save which the outbox has not seen.
on("DOMContentLoaded", () => {
  // No pause between showing an answer and dealing with it, or a tap could land in between.
  htmx.config.defaultSettleDelay = 0;
  htmx.process(document.body);
  initCommon();
  initHints();
  if (banner) {
    banner.querySelector("[data-retry]").addEventListener("click", outbox.retry);
    banner.querySelector("[data-give-up]").addEventListener("click", outbox.cancel);
    drafts.dropDrafts((_, draft) => draft?.sent); // the set-up form that started this session
    drafts.dropLeftEdit(session);
    drafts.followMovedDraft();
    const serverFilledIn = document.querySelector("#forms[data-conflict], #forms .error");
    const forms = document.querySelectorAll("[data-save]");
    outbox.sendNext(drafts.initDrafts(forms, !serverFilledIn && drafts.getDraft()));
  } else if (unsentSaves.get(session) && "mayScore" in document.body.dataset) {
    location.replace(session); // the scoreboard must not hide an unsent save
  }
  initLive(outbox);
});
