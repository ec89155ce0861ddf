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
const revisionOf = ({ body }) => new URLSearchParams(body).get("revision");

function saveDraft(form) {
  const fields = new URLSearchParams(new FormData(form));
  const region = form.closest("#forms");
  // In a conflict the form has a fresh revision, which a reload must not adopt unseen.
  if (region?.dataset.conflict) fields.set("revision", region.dataset.conflict);
  setDraft({
    action: form.getAttribute("action"),
    body: String(fields),
    seats: region?.dataset.seats,
    filled: [...form.querySelectorAll("[data-filled]")].map((input) => input.name),
  });
  region?.setAttribute("data-dirty", "");
  // With one draft to a page, only one part of a round can be corrected at a time.
  const part = form.closest("[data-corrects]")?.dataset.corrects;
  if (!part) return;
  for (const panel of document.querySelectorAll("[data-corrects]")) {
    panel.inert = panel.dataset.corrects !== part;
  }
}

// False if the page no longer has the form that the draft was typed into.
function restore(draft) {
  const form = [...document.forms].find((form) => form.getAttribute("action") === draft.action);
  if (!form || (form.elements.revision?.value ?? null) !== revisionOf(draft)) return false;
  const fields = new URLSearchParams(draft.body);
  const index = {};
  for (const control of controls(form)) {
    const { name } = control;
    const key = property(control);
    const before = control[key];
    const values = fields.getAll(name);
    index[name] = (index[name] ?? -1) + 1;
    control[key] = key === "checked" ? values.includes(control.value) : values[index[name]] ?? "";
    control.toggleAttribute("data-filled", draft.filled.includes(name) && control[key] !== false);
    if (control[key] === before) continue;
    for (let fold = control; (fold = fold.parentElement.closest("details"));) fold.open = true;
  }
  markEdited(form);
  return true;
}

function isChanged(control) {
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

// Restores `draft`, if given, and keeps one from now on. Returns it if it is outdated.
export function initDrafts(forms, draft) {
  document.addEventListener("edited", ({ target }) => saveDraft(target));
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-drop-draft]")) clearDraft();
  });
  // On a slow connection people type before the scripts arrive. That goes on top of the draft.
  const early = [...forms].flatMap(controls).filter(isChanged)
    .map((control) => [control, control[property(control)]]);
  if (draft && !restore(draft)) return draft;
  for (const [control, value] of early) {
    control[property(control)] = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// After a correction, the half-entered next round is still wanted. It takes the new revision only
// if nothing but that correction can lie between. Otherwise it is outdated, and is returned.
export function carryDraftOver(session, sent, nextPage, firstTry) {
  const draft = location.pathname !== session && drafts.get(nextPage);
  history.replaceState(null, "", nextPage);
  dropDrafts((path) => path.startsWith(session));
  if (!draft || draft.action === sent.action) return;
  const { revision, seats } = document.getElementById("forms").dataset;
  if (!firstTry || revisionOf(draft) !== revisionOf(sent) || !seats.startsWith(draft.seats)) {
    setDraft(draft);
    return draft;
  }
  const fields = new URLSearchParams(draft.body);
  fields.set("revision", revision);
  restore({ ...draft, body: String(fields) });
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

// A reload that began before that move still loads the old address.
export function followMovedDraft() {
  const path = drafts.paths().find((path) => drafts.get(path)?.movedFrom === location.pathname);
  if (!path) return;
  history.replaceState(null, "", path);
  setDraft({ ...getDraft(), movedFrom: undefined });
}
