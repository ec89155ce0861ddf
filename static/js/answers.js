// What becomes of the drafts and of the focus once the server has answered a form.

import { draft, dropDrafts, restore } from "./drafts.js";
import { showError } from "./page.js";

const { session } = document.body.dataset;
const revisionOf = ({ body }) => new URLSearchParams(body).get("revision");

// After a detour such as a correction, the half-entered next round is still wanted. It takes the
// new revision only if nothing but that correction can lie between. Otherwise it is returned.
function moveOn(sent, nextPage, justSaved) {
  const detour = location.pathname !== session;
  history.replaceState(null, "", nextPage);
  const waiting = detour && draft.get();
  dropDrafts(session);
  if (!waiting || waiting.action === sent.action) return null;
  const { revision, seats } = document.getElementById("forms").dataset;
  if (!justSaved || revisionOf(waiting) !== revisionOf(sent) || !seats.startsWith(waiting.seats)) {
    draft.put(waiting);
    return waiting;
  }
  const fields = new URLSearchParams(waiting.body);
  fields.set("revision", revision);
  restore({ ...waiting, body: String(fields) });
  return null;
}

// A form that came back unsaved may be from a tab that is closed by now, and then this is its only copy.
function keepUnsaved(sent) {
  if (!document.querySelector(`#forms form[action="${sent.action}"] [data-live]`)) return;
  const other = draft.get();
  if (other?.action === sent.action) return;
  if (other) history.replaceState(null, "", sent.action); // each page has one draft
  draft.put(sent);
}

function moveFocus(button, done) {
  if (showError()) return;
  const desk = document.getElementById("forms");
  (document.getElementById(button) ?? desk).focus({ preventScroll: true });
  if (done) scrollTo(0, 0);
  else desk.querySelector("[open] .review:has(h3)")?.scrollIntoView({ block: "center" });
}

// Returns a draft that the sheet has moved on from, if there is one.
export function settle({ request, response, button }, justSaved) {
  const sent = { action: request.action, body: String(request.body), filled: [] };
  const done = response.headers.get("Scorekeeper-Done");
  const outdated = done ? moveOn(sent, done, justSaved) : keepUnsaved(sent);
  moveFocus(button, done);
  return outdated;
}
