// Instant help with an entry. The numbers come from data- attributes; the server checks it all.

import { markEdited } from "./drafts.js";

const boxOf = (part) => part.querySelector("input[type=text]");
const chipOf = (part, value) => part.querySelector(`[type=radio][value="${value}"]`);
const partsOf = (group) => [...group.querySelectorAll("[data-part]")];
const amount = (input) => Number(input.value.replace("−", "-"));

function answerOf(part) {
  const box = boxOf(part);
  if (box) return box.value || "typed" in box.dataset ? box : null;
  return part.querySelector("[type=radio]:checked");
}

function fill(part, value) {
  const input = boxOf(part) ?? chipOf(part, value);
  if (!input) return;
  if (input.type === "text") input.value = value;
  else input.checked = true;
  input.dataset.filled = "";
}

// data-sum: the parts add up to this, so the last one follows, as do zeros once all is placed.
function fillWhatFollows(group) {
  for (const input of group.querySelectorAll("[data-filled]")) {
    if (input.type === "text") input.value = "";
    else input.checked = false;
    delete input.dataset.filled;
  }
  const parts = partsOf(group);
  const answers = parts.map(answerOf).filter(Boolean);
  const open = parts.filter((part) => !answerOf(part));
  const rest = answers.reduce((left, input) => left - amount(input), Number(group.dataset.sum));
  if (!answers.length || !Number.isInteger(rest)) return;
  if (open.length === 1 && answers.every((input) => input.value === "")) fill(open[0], "");
  else if (rest === 0 && !("neverZero" in group.dataset)) open.forEach((part) => fill(part, 0));
  else if (rest !== 0 && open.length === 1) fill(open[0], rest);
}

// data-barred-sum: the last part may not bring the sum to this.
function strikeBarred(group) {
  const parts = partsOf(group);
  const answers = parts.slice(0, -1).map(answerOf);
  group.querySelector("[data-barred]")?.removeAttribute("data-barred");
  if (!answers.every(Boolean)) return;
  const barred = answers.reduce(
    (left, input) => left - amount(input),
    Number(group.dataset.barredSum),
  );
  chipOf(parts.at(-1), barred)?.setAttribute("data-barred", "");
}

// data-swap: choosing one that another select holds gives that select the one left over.
function swapSelects(chosen) {
  const selects = [...chosen.form.querySelectorAll("[data-swap]")];
  const free = [...chosen.options].find((option) => selects.every((s) => s.value !== option.value));
  const twin = selects.find((select) => select !== chosen && select.value === chosen.value);
  if (twin && free) twin.value = free.value;
}

function flipSign(key) {
  const box = boxOf(key.closest(".number"));
  box.value = /^\s*[-−]/.test(box.value)
    ? box.value.replace(/^\s*[-−]/, "")
    : "-" + box.value.replace("+", "");
  key.checked = false;
  delete box.dataset.filled;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  return box;
}

function changed(input) {
  if (input.matches("[data-sign]")) input = flipSign(input);
  if (input.matches("[data-swap]")) swapSelects(input);
  input.dataset.typed = "";
  for (const own of input.closest("[data-part]")?.querySelectorAll("[data-filled]") ?? []) {
    delete own.dataset.filled;
  }
  const group = input.closest("[data-sum]");
  if (group) fillWhatFollows(group);
  markEdited(input.form);
}

function strikeAll(root) {
  root.querySelectorAll("[data-barred-sum]").forEach(strikeBarred);
}

function refreshPreview({ target: form }) {
  strikeAll(form);
  // An outcome worked out for other input must not be read as this one's.
  for (const part of form.querySelectorAll("[data-live]")) part.classList.add("outdated");
  const preview = form.querySelector("[data-preview]");
  if (preview) htmx.trigger(preview, "preview");
}

export function initHints() {
  document.addEventListener("input", ({ target }) => {
    if (target.form?.matches("[data-save]")) changed(target);
  });
  // Tapping a chip that was filled in makes it the player's own; a box is ready to be typed over.
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[type=radio][data-filled]")) changed(target);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("[type=text][data-filled]")) target.select();
  });
  document.addEventListener("edited", refreshPreview);
  document.addEventListener("htmx:after:swap", () => strikeAll(document));
  strikeAll(document);
}
