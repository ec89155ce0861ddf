// Half-entered input outlives a reload, a look at the rules, and Back. A page has one draft.

import { drafts } from "./storage.js";

export const getDraft = () => drafts.get(location.pathname);
export const setDraft = (draft) => drafts.set(location.pathname, draft);
export const clearDraft = () => drafts.remove(location.pathname);

export const markEdited = (form) => form.dispatchEvent(new Event("edited", { bubbles: true }));

export function dropDrafts(matches) {
  for (const path of drafts.paths()) if (matches(path, drafts.get(path))) drafts.remove(path);
}

const controls = (form) => [
  ...form.querySelectorAll("input:not([type=hidden]), select, [data-kept]"),
];
const property = (control) => ["radio", "checkbox"].includes(control.type) ? "checked" : "value";
const revisionOf = ({ body }) => Number(new URLSearchParams(body).get("revision"));
const sheetState = () => document.getElementById("forms")?.dataset; // set-up has none

const enteredIn = (draft) => new URLSearchParams(`${draft.body}&${draft.aside ?? ""}`);

// What was entered for a seat that the form has no controls for just now, such as the new dealer.
function setAside(draft, form) {
  const gone = [...enteredIn(draft)].filter(([name]) => !form.elements[name]);
  return String(new URLSearchParams(gone));
}

// Input in another of the page's forms is kept as `other`.
function saveDraft(form) {
  const fields = new URLSearchParams(new FormData(form));
  const sheet = sheetState();
  const { next, untouched, other, ...last } = getDraft() ?? {};
  const action = form.getAttribute("action");
  const [earlier, beside] = last.action === action ? [last, other] : [other, last.body && last];
  // In a conflict the form has a fresh revision, which a reload must not adopt unseen.
  if (sheet?.conflict) fields.set("revision", sheet.conflict);
  setDraft({
    action,
    body: String(fields),
    aside: earlier?.action === action ? setAside(earlier, form) : "",
    position: sheet?.conflict ? null : sheet?.position,
    filled: [...form.querySelectorAll("[data-filled]")].map((input) => input.name),
    other: beside,
    next,
    untouched,
  });
  if (sheet) sheet.dirty = "";
}

// Whether the sheet is as it was when the draft was typed.
export function isCurrent(draft, sheet) {
  const revision = revisionOf(draft);
  return draft.position === sheet.position ||
    (revision >= sheet.sheetRevision && revision <= sheet.revision);
}

// False if only the server can show the draft: as a conflict, or in another dealer's form.
// A new round whose form is missing just now, as after a correction that doesn't fit, waits.
export function restore(draft) {
  if (sheetState() && !isCurrent(draft, sheetState())) return false;
  if (draft.other) fillIn(draft.other);
  return fillIn(draft);
}

function fillIn(draft) {
  const form = [...document.forms].find((form) => form.getAttribute("action") === draft.action);
  if (!form) return draft.action.includes("/record/");
  const fields = enteredIn(draft);
  const dealer = form.querySelector("[data-refresh] [checked]");
  if (dealer && (fields.get(dealer.name) ?? dealer.value) !== dealer.value) return false;
  const index = {};
  for (const control of controls(form)) {
    const { name } = control;
    const key = property(control);
    const before = control[key];
    const values = fields.getAll(name);
    index[name] = (index[name] ?? -1) + 1;
    if (key === "value") control.value = values[index[name]] ?? before;
    else if (values.length || !control.closest("[data-refresh]")) {
      control.checked = values.includes(control.value);
    }
    control.toggleAttribute("data-filled", draft.filled.includes(name) && control[key] !== false);
    if (control[key] === before) continue;
    for (let fold = control; (fold = fold.parentElement.closest("details"));) fold.open = true;
  }
  markEdited(form);
  return true;
}

function isChanged(control) {
  if ("filled" in control.dataset) return false; // by a script, not by a person
  if (control.options) {
    return control.selectedIndex > 0
      ? !control.selectedOptions[0].defaultSelected
      : [...control.options].slice(1).some((option) => option.defaultSelected);
  }
  if (control.checked !== control.defaultChecked) {
    return control.checked || control.type !== "radio";
  }
  return property(control) === "value" && control.value !== control.defaultValue;
}

// Figures that an Undo brought back give way to another phone's save, until someone edits them.
export function dropIfUntouched() {
  const untouched = getDraft()?.untouched;
  if (untouched) clearDraft();
  return untouched;
}

function noteTouch({ target }) {
  const draft = target.closest("#forms form") && getDraft();
  if (draft?.untouched) setDraft({ ...draft, untouched: false });
}

// For a page that is one plain form. A sent draft comes back only with Back or a reload, which is
// how one returns from a save that got no answer.
export function draftOfLoneForm(form) {
  form.addEventListener("submit", () => setDraft({ ...getDraft(), sent: true }));
  const openedAnew = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (getDraft()?.sent && openedAnew) clearDraft();
  // A game and the group's own games of it share a path, and so a draft, but not their rules.
  if (getDraft()?.body && getDraft().action !== form.getAttribute("action")) clearDraft();
  return !("refused" in form.dataset) && getDraft()?.body && getDraft();
}

// Restores `draft`, if given, and keeps one from now on. Returns it if it is outdated.
export function initDrafts(forms, draft) {
  document.addEventListener("edited", ({ target }) => saveDraft(target));
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-drop-draft]")) clearDraft();
  });
  for (const type of ["input", "click"]) document.addEventListener(type, noteTouch, true);
  // On a slow connection people type before the scripts arrive. That goes on top of the draft.
  const early = [...forms].flatMap(controls).filter(isChanged)
    .map((control) => [control, control[property(control)]]);
  if (draft && !restore(draft) && !dropIfUntouched()) return draft;
  for (const [control, value] of early) {
    control[property(control)] = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// What a save leaves of the session page's draft. `sheet` is the state after it, and `undone` the
// figures that an Undo has brought back. The draft then waits, as `next`, until they are saved
// again or redone. A draft moves to the new position only if nothing but this save lies between.
export function draftAfter(sent, draft, sheet, undone) {
  const carried = !new URLSearchParams(sent.body).has("do") &&
    [sent, draft ?? sent].every((form) => revisionOf(form) >= sheet.previousRevision);
  const used = draft?.action === sent.action;
  if (draft && !carried) return used ? undefined : draft;
  if (undone) return { ...undone, next: draft };
  const over = "movedOn" in sheet && !sent.action.endsWith("/undo");
  let kept = used || over ? draft?.next : draft;
  if (used && !over && draft.other) kept = { ...draft.other, next: draft.next };
  if (!kept) return;
  const fields = new URLSearchParams(kept.body);
  fields.set("revision", sheet.revision);
  return { ...kept, body: String(fields), position: sheet.position };
}

// The page shows the answer to a save. Returns the draft if it is outdated.
export function carryDraftOver(session, sent) {
  const before = drafts.get(session);
  history.replaceState(null, "", session);
  dropDrafts((path) => path.startsWith(session));
  const undone = document.querySelector("[data-dirty] [open] > form");
  if (undone) saveDraft(undone);
  const draft = draftAfter(sent, before, sheetState(), getDraft());
  if (!draft) return;
  setDraft(undone ? { ...draft, untouched: !before || before.untouched } : draft);
  if (!restore(draft)) return draft;
}

// A form that came back unsaved may be from a closed tab, and then this is its only copy.
// If the page has another draft, the form moves to its own address.
export function keepUnsaved(sent) {
  if (!document.querySelector(`#forms form[action="${sent.action}"] [data-live]`)) return;
  const other = getDraft();
  if (other?.action === sent.action) return;
  const movedFrom = other ? location.pathname : undefined;
  if (other) history.replaceState(null, "", sent.action);
  setDraft({ ...sent, filled: [], movedFrom });
}

// An edit that was left, as with Back, starts afresh. A look at the rules is not leaving it.
export function dropLeftEdit(session) {
  const from = new URL(document.referrer || "/", location).pathname;
  const returns = performance.getEntriesByType("navigation")[0]?.type !== "navigate" ||
    [session + "/rules", location.pathname].includes(from);
  if (location.pathname !== session && !returns) clearDraft();
}

// A reload that began before that move still loads the old address.
export function followMovedDraft() {
  const path = drafts.paths().find((path) => drafts.get(path)?.movedFrom === location.pathname);
  if (!path) return;
  history.replaceState(null, "", path);
  setDraft({ ...getDraft(), movedFrom: undefined });
}
