// Instant help with an entry. The numbers come from data- attributes; the server checks it all.

import { markEdited } from "./drafts.js";

const boxOf = (part) => part.querySelector("input[type=text]");
const chipOf = (part, value) => part.querySelector(`[type=radio][value="${value}"]`);
const partsOf = (group) => [...group.querySelectorAll("[data-part]")];
const amount = (input) =>
  input.value.replace(/−/g, "-").replace(/ /g, "").split(/(?=[-+])/)
    .reduce((sum, term) => sum + term.split(/[×*x]/i).reduce((product, n) => product * n, 1), 0);

const answerOf = (part) => part.querySelector("[type=radio]:checked");
const expectedOf = (part) => part.querySelector("[data-expected]");
const restOf = (sum, inputs) => inputs.reduce((left, input) => left - amount(input), Number(sum));

function fill(part, value) {
  const chip = chipOf(part, value);
  if (!chip) return;
  chip.checked = true;
  chip.dataset.filled = "";
}

// data-expected: an open part starts from this chip. Once any part is answered, the last open one
// takes the difference, if it can. Until then nobody does, or a stray Save would record a guess.
function fillExpected(open, rest, answered) {
  const chips = open.map(expectedOf);
  open.forEach((part, index) => fill(part, chips[index].value));
  const last = open.at(-1);
  const follows = restOf(rest, chips.slice(0, -1));
  if (!answered || !chipOf(last, follows)) return;
  delete chips.at(-1).dataset.filled;
  fill(last, follows);
}

// data-sum: the parts add up to this, so the last one follows, as do zeros once all is placed.
function fillWhatFollows(group) {
  for (const chip of group.querySelectorAll("[data-filled]")) {
    chip.checked = false;
    delete chip.dataset.filled;
  }
  const parts = partsOf(group);
  const answers = parts.map(answerOf).filter(Boolean);
  const open = parts.filter((part) => !answerOf(part));
  const rest = restOf(group.dataset.sum, answers);
  if (rest !== 0 && open.some(expectedOf)) return fillExpected(open, rest, answers.length > 0);
  if (!answers.length) return;
  if (open.length === 1 && answers.every((input) => input.value === "")) fill(open[0], "");
  else if (rest === 0 && !("neverZero" in group.dataset)) open.forEach((part) => fill(part, 0));
  else if (rest !== 0 && open.length === 1) fill(open[0], rest);
}

// data-offer: an empty box may mean "sat out", so what is missing to data-total-sum is only
// offered for it.
function offerRest(button) {
  const group = button.closest("fieldset"), boxes = partsOf(group).map(boxOf);
  const sum = Number(group.dataset.totalSum), rest = restOf(sum, boxes);
  const fits = sum ? rest >= 0 && !button.form.elements.exception.checked : !isNaN(rest);
  button.hidden = !fits || boxes.every((box) => !box.value) ||
    boxOf(button.parentElement).value > "";
  button.value = rest;
  button.lastElementChild.textContent = rest > 0 ? `+${rest}` : rest ? `−${-rest}` : 0;
}

// The box that was last in use. It keeps its keys while one of them has the focus.
let boxInUse;

// A box grows with its sum. What it then can't show is repeated under it.
function showWhole(field) {
  const box = boxOf(field);
  for (const key of field.querySelectorAll("[data-key]")) {
    key.hidden = !box.value || box !== boxInUse;
  }
  box.size = box.value.length || 1;
  if (box.scrollWidth > box.clientWidth) field.dataset.whole = box.value;
  else delete field.dataset.whole;
}

// data-barred-sum: the last part may not bring the sum to this.
function strikeBarred(group) {
  const parts = partsOf(group);
  const answers = parts.slice(0, -1).map(answerOf);
  group.querySelector("[data-barred]")?.removeAttribute("data-barred");
  if (!answers.every(Boolean)) return;
  const barred = restOf(group.dataset.barredSum, answers);
  chipOf(parts.at(-1), barred)?.setAttribute("data-barred", "");
}

// data-running-sum: what the answers in its fieldset add up to so far.
function showSum(figure) {
  const answers = partsOf(figure.closest("fieldset")).map(answerOf).filter(Boolean);
  figure.textContent = answers.reduce((sum, input) => sum + amount(input), 0);
}

// data-swap: choosing one that another select holds gives that select the one left over.
function swapSelects(chosen) {
  const selects = [...chosen.form.querySelectorAll("[data-swap]")];
  const free = [...chosen.options].find((option) => selects.every((s) => s.value !== option.value));
  const twin = selects.find((select) => select !== chosen && select.value === chosen.value);
  if (twin && free) twin.value = free.value;
}

// data-copy="from to own": while the chip is chosen, one box follows another. What it held waits
// in the field `own`, where a draft keeps it, as a blank if it was empty.
function copyBox(chip) {
  const [from, to, own] = chip.dataset.copy.split(" ").map((name) => chip.form.elements[name]);
  to.readOnly = chip.checked;
  if (chip.checked) [own.value, to.value] = [own.value || to.value || " ", from.value];
  else if (own.value) [own.value, to.value] = ["", own.value.trim()];
}

// A condition on a form's chips. "a=x b=y|z" holds if a is x, and b is y or z.
const holds = (condition, { elements }) =>
  condition.split(" ").every((term) => {
    const [name, ...values] = term.split(/[=|]/);
    return values.includes(elements[name].value);
  });

// data-hidden-if: while it holds, this is neither shown nor sent. What was typed in it is kept.
// data-ticked-if: while it holds, this box is ticked. Afterwards it is as the player left it.
function applyConditions(root) {
  for (const part of root.querySelectorAll("[data-hidden-if]")) {
    const shown = part.closest(".chip") ?? part;
    shown.hidden = holds(part.dataset.hiddenIf, part.closest("form"));
    for (const input of shown.querySelectorAll("input")) {
      input.disabled = shown.hidden;
      if (shown.hidden) input.checked = false;
    }
  }
  for (const box of root.querySelectorAll("[data-ticked-if]")) {
    const follows = holds(box.dataset.tickedIf, box.form);
    if (follows ? box.checked : !("filled" in box.dataset)) continue;
    box.checked = box.toggleAttribute("data-filled", follows);
  }
}

// The keys that a number pad lacks: + and × start another number, and ± turns the last one round.
function pressKey(key) {
  const box = boxOf(key.closest(".number"));
  box.value = key.matches("[data-key]")
    ? box.value.replace(/[-−+×]?$/, key.textContent)
    : box.value.replace(
      /[-−+]?(?=[^-−+]*$)/,
      (sign, at) => /[-−]/.test(sign) ? at ? "+" : "" : "-",
    );
  key.checked = false;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  return box;
}

// data-keypad: a key adds its value to the list of the chosen row, and the empty one takes the last
// back. Without a script the key sends the form, and the server does the same.
function pressKeypad(key) {
  const rows = [...key.closest("[data-keypad]").querySelectorAll("[type=radio]:enabled")];
  const chosen = rows.find((row) => row.checked) ?? rows[0];
  const list = chosen.parentElement.querySelector("[data-kept]");
  chosen.checked = true;
  list.value = key.value ? `${list.value} ${key.value}`.trim() : list.value.replace(/ ?[^ ]*$/, "");
  changed(list);
}

// data-pressed: a row's list, in the words on the keys.
function showPressed(figure) {
  const keys = [...figure.closest("[data-keypad]").querySelectorAll("button")];
  figure.textContent = figure.closest("label").querySelector("[data-kept]").value.split(" ")
    .map((value) => value && (keys.find((key) => key.value === value)?.textContent ?? value))
    .join(" ");
}

// A refusal was about other input. If it still holds, the preview says so.
export function clearErrors(form) {
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const field of form.querySelectorAll("[aria-describedby$=-error]")) {
    field.removeAttribute("aria-describedby");
    field.removeAttribute("aria-invalid");
  }
}

function changed(input) {
  if (input.matches("[data-sign]")) input = pressKey(input);
  if (input.matches("[data-swap]")) swapSelects(input);
  clearErrors(input.form);
  for (const own of input.closest("[data-part]")?.querySelectorAll("[data-filled]") ?? []) {
    delete own.dataset.filled;
  }
  const group = input.closest("[data-sum]");
  if (group) fillWhatFollows(group);
  applyConditions(input.form);
  markEdited(input.form);
  // In a conflict, the answer would take the fresh revision without being asked to.
  input.closest("#forms:not([data-conflict]) [data-refresh]")?.querySelector("button").click();
}

function showHints(root) {
  root.querySelectorAll("[data-copy]").forEach(copyBox);
  applyConditions(root);
  for (const hint of root.querySelectorAll("[data-hint], [data-step]")) hint.hidden = false;
  [...root.querySelectorAll("[data-sum]")].filter(expectedOf).forEach(fillWhatFollows);
  root.querySelectorAll("[data-running-sum]").forEach(showSum);
  root.querySelectorAll("[data-barred-sum]").forEach(strikeBarred);
  root.querySelectorAll("[data-offer]").forEach(offerRest);
  root.querySelectorAll("[data-pressed]").forEach(showPressed);
  root.querySelectorAll(".sum").forEach(showWhole);
}

// Enter leads to the next box, and saves only from the last. In a conflict it would discard.
function enterMovesOn(event) {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("[data-save] [type=text]")) return;
  const boxes = [...target.form.querySelectorAll("[type=text]")]
    .filter((box) => box.offsetParent && !box.closest("details:not([open])"));
  const next = boxes[boxes.indexOf(target) + 1];
  if (next || target.closest("[data-conflict]")) event.preventDefault();
  next?.focus();
  next?.select();
}

// The preview sticks to the bottom of the screen, and grows with the number of players.
function uncoverBox() {
  const box = document.activeElement;
  if (!box.matches("[data-save] [type=text]")) return;
  const { top } = box.form.querySelector(".commit").getBoundingClientRect();
  const covered = box.getBoundingClientRect().bottom + 4 - top;
  if (covered > 0) scrollBy(0, covered);
}

function refreshPreview({ target: form }) {
  showHints(form);
  // An outcome worked out for other input must not be read as this one's.
  for (const part of form.querySelectorAll("[data-live]")) part.classList.add("outdated");
  const preview = form.querySelector("[data-preview]");
  if (preview) htmx.trigger(preview, "preview");
}

export function initHints() {
  document.addEventListener("input", ({ target }) => {
    if (target.form?.matches("[data-save]")) changed(target);
  });
  document.addEventListener("click", ({ target }) => {
    // Tapping a chip that was filled in makes it the player's own.
    if (target.matches("[type=radio][data-filled]")) changed(target);
    if (target.matches("[data-key]")) changed(pressKey(target));
    const button = target.closest("[data-offer], [data-step]");
    if (!button) return;
    const box = boxOf(button.parentElement), { step } = button.dataset;
    box.value = step ? Math.max(0, (amount(box) || 0) + Number(step)) : button.value;
    changed(box);
  });
  document.addEventListener("click", (event) => {
    const key = event.target.closest("[data-keypad] button");
    if (!key) return;
    event.preventDefault();
    pressKeypad(key);
  });
  document.addEventListener("keydown", enterMovesOn);
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("[type=text]")) boxInUse = target;
    document.querySelectorAll(".sum").forEach(showWhole);
    uncoverBox();
  });
  document.addEventListener("edited", refreshPreview);
  document.addEventListener("htmx:after:swap", ({ target }) => {
    showHints(document);
    if (target.matches?.("[data-preview]")) uncoverBox();
  });
  showHints(document);
}
