// Half-entered input outlives a reload, a look at the rules, and Back.

import { keysIn, shelf } from "./storage.js";

export const draft = shelf("sessionStorage", () => "draft:" + location.pathname);

// Those of the pages under a path, or with `sent` only those whose form has been posted.
export function dropDrafts(path, { sent = false } = {}) {
  for (const key of keysIn("sessionStorage", "draft:" + path)) {
    const found = shelf("sessionStorage", () => key);
    if (!sent || found.get().sent) found.clear();
  }
}

const controls = (form) =>
  [...form.querySelectorAll("input:not([type=hidden]), select, [data-kept]")];

function keep(form) {
  const fields = new URLSearchParams(new FormData(form));
  // In a conflict the form has a fresh revision, which a reload must not adopt unseen.
  const since = form.closest("[data-conflict]")?.dataset.conflict;
  if (since) fields.set("revision", since);
  draft.put({
    action: form.getAttribute("action"),
    body: String(fields),
    seats: form.closest("#forms")?.dataset.seats,
    filled: [...form.querySelectorAll("[data-filled]")].map((input) => input.name),
  });
  form.closest("#forms")?.setAttribute("data-dirty", "");
}

// False if the page no longer has the form that the draft was typed into.
export function restore({ action, body, filled }) {
  const fields = new URLSearchParams(body);
  const form = [...document.forms].find((other) => other.getAttribute("action") === action);
  if (!form || (form.elements.revision?.value ?? null) !== fields.get("revision")) return false;
  const seen = {};
  for (const control of controls(form)) {
    const values = fields.getAll(control.name);
    const ticked = ["radio", "checkbox"].includes(control.type);
    const before = ticked ? control.checked : control.value;
    seen[control.name] = (seen[control.name] ?? -1) + 1;
    if (ticked) control.checked = values.includes(control.value);
    else control.value = values[seen[control.name]] ?? "";
    control.toggleAttribute("data-filled", filled.includes(control.name) && (!ticked || control.checked));
    if (before === (ticked ? control.checked : control.value)) continue;
    for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
  form.dispatchEvent(new Event("edited", { bubbles: true }));
  return true;
}

// A page has one draft, so the other part of a round waits while this one is being corrected.
function holdOtherParts(form) {
  const own = form.closest("[data-corrects]")?.dataset.corrects;
  if (!own) return;
  for (const panel of document.querySelectorAll("[data-corrects]")) panel.inert = panel.dataset.corrects !== own;
}

document.addEventListener("edited", ({ target }) => {
  keep(target);
  holdOtherParts(target);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-drop-draft]")) draft.clear();
});
