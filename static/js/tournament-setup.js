// The entry module of a tournament's set-up.

import { initCommon } from "./common.js";
import { draftOfLoneForm, initDrafts, markEdited } from "./drafts.js";
import { clearErrors } from "./hints.js";
import { initNames } from "./names.js";
import { applyPreset, showPreset } from "./presets.js";

const form = document.getElementById("setup");

form.addEventListener("input", ({ target }) => {
  if (target.name === "preset") applyPreset(target);
  clearErrors(form);
  markEdited(form);
});
form.addEventListener("edited", () => showPreset(form, Number(form.elements.table_size?.value)));

initCommon();
initDrafts([form], draftOfLoneForm(form));
initNames(form.elements.entrants);
if ("refused" in form.dataset) markEdited(form);
