// The set-up page's entry module: recent players as chips, the dealer's chips by name, presets,
// and the link to the rules.

import { initCommon } from "./common.js";
import { draftOfLoneForm, getDraft, initDrafts, markEdited } from "./drafts.js";
import { clearErrors } from "./hints.js";
import { applyPreset, showPreset } from "./presets.js";

const form = document.getElementById("setup");
const boxes = [...form.elements.players];
const recent = [...form.querySelectorAll(".recent button")];
const same = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
const draw = form.querySelector("[name=dealer][value=draw]");
const dealers = [...form.elements.dealer].filter((radio) => radio !== draw);
const presets = [...form.querySelectorAll("[name=preset]")];
const rules = document.getElementById("rules");
const teams = document.getElementById("teams");
const filledBoxes = () => boxes.filter((box) => box.value.trim());

// The name box of whoever was chosen to deal: undefined before a choice, null once they are gone.
let dealerBox;

function noteDealer() {
  dealerBox = filledBoxes()[dealers.findIndex((radio) => radio.checked)] ?? null;
}

// The deal stays with its player when seats move up. Without that player, it is asked for again.
function followDealer() {
  if (draw.checked) return;
  if (filledBoxes().length < 2) dealers[0].checked = true;
  else if (dealerBox !== undefined) {
    dealers.forEach((radio, seat) => (radio.checked = filledBoxes()[seat] === dealerBox));
  }
}

function showNames() {
  const names = filledBoxes().map((box) => box.value.trim());
  dealers.forEach((radio, seat) => {
    radio.nextElementSibling.textContent = names[seat] ?? boxes[seat].placeholder;
    radio.parentElement.hidden = seat >= Math.max(names.length, 1);
    if (radio.checked && radio.parentElement.hidden) dealers[0].checked = true;
  });
  dealers[0].closest("fieldset").hidden = names.length < 2 &&
    !dealers[0].closest("[aria-describedby]");
  for (const chip of recent) {
    chip.setAttribute("aria-pressed", names.some((name) => same(name, chip.value)));
  }
}

function seatOrUnseat(name) {
  const names = boxes.map((box) => box.value).filter((typed) => typed.trim());
  const others = names.filter((typed) => !same(typed, name));
  const seated = others.length < names.length ? others : [...names, name];
  if (dealerBox) dealerBox = boxes[seated.indexOf(dealerBox.value)] ?? null;
  boxes.forEach((box, seat) => (box.value = seated[seat] ?? ""));
  followDealer();
  clearErrors(form);
  markEdited(form);
}

// The empty choice follows the number of players.
function teamCount() {
  const usual = teams.dataset.twoTeamsOf.split(" ").includes(String(filledBoxes().length));
  return Number(form.elements.teams.value || (usual ? 2 : 0));
}

function showTeams() {
  const names = filledBoxes().map((box) => box.value.trim()), count = teamCount();
  const note = teams.querySelector("[data-alone]");
  if (names.length < 2 && !form.elements.teams.value) return;
  const partners = Array.from(
    { length: count },
    (_, team) => names.filter((_, seat) => seat % count === team).join(" & ") || "…",
  );
  note.textContent = partners.join(" · ") || note.dataset.alone;
}

function linkToChosenRules() {
  const sent = new FormData(form);
  const query = new URLSearchParams({ players: filledBoxes().length });
  const variant = new URLSearchParams(rules.search).get("variant");
  if (variant) query.set("variant", variant);
  if (teams) query.set("teams", teamCount());
  for (const { name } of form.querySelectorAll("#house [name]")) {
    query.set(name, sent.get(name) ?? "");
  }
  rules.search = query;
  rules.removeAttribute("target"); // the draft keeps what was typed
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "preset") applyPreset(target);
  if (target.name === "dealer") noteDealer();
  followDealer();
  clearErrors(form);
  markEdited(form);
});
form.addEventListener("edited", showNames);
form.addEventListener("edited", () => showPreset(form, filledBoxes().length));
form.addEventListener("edited", linkToChosenRules);
if (teams) form.addEventListener("edited", showTeams);

// Enter after a name leads to the next one, and starts nothing by surprise.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !boxes.includes(event.target)) return;
  event.preventDefault();
  const next = event.target.value && boxes[boxes.indexOf(event.target) + 1];
  (next || form.querySelector(".primary")).focus();
});

for (const chip of recent) {
  chip.parentElement.hidden = false;
  chip.addEventListener("click", () => seatOrUnseat(chip.value));
}

const refused = "refused" in form.dataset;
const draft = draftOfLoneForm(form);
initCommon();
initDrafts([form], draft);

// The form is served with the defaults, for scripts. People get the rules that they last played
// by, unless they have chosen already: in a draft, in a refused form, or before this script came.
const last = presets.find((preset) => preset.value === "last");
if (last && !refused && !draft && form.elements.preset.value === "default") applyPreset(last);
// A restored draft opens the house rules, which a preset sums up.
if (draft && presets.some((preset) => preset.checked)) form.querySelector("#house").open = false;

if (refused || getDraft()?.body && !draft) markEdited(form);
if (!dealers[0].checked) noteDealer();
showNames();
showPreset(form, filledBoxes().length);
if (teams) showTeams();
linkToChosenRules();
