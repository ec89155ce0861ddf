// The entry module of the form for a past result.

import { initCommon } from "./common.js";
import { draftOfLoneForm, initDrafts, markEdited } from "./drafts.js";

const form = document.querySelector("[data-action=past]");
form.addEventListener("input", () => markEdited(form));

initCommon();
initDrafts([form], draftOfLoneForm(form));
if ("refused" in form.dataset) markEdited(form);
