// The entry module of a tournament's entrants. A tick is saved at once, or else by Save.

import { initCommon } from "./common.js";
import { initNames } from "./names.js";

const TIMEOUT_MS = 8000;

const form = document.getElementById("entrants");
const status = document.getElementById("ticked");
const seenBeside = (box) => box.nextElementSibling;
const isUnsaved = (box) => box.checked !== Boolean(seenBeside(box).value);

let queue = Promise.resolve(), sent = 0;

async function send(box) {
  const { checked } = box, timeout = new AbortController();
  const body = new URLSearchParams({
    csrf_token: form.elements.csrf_token.value,
    key: `${form.elements.key.value}-${++sent}`,
    [checked ? box.name : seenBeside(box).name]: box.value,
  });
  // Until the answer comes it may be stored either way, so Save must send it in any case.
  seenBeside(box).value = checked ? "" : box.value;
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const options = { method: "POST", body, signal: timeout.signal };
  const response = await fetch(`${form.action}?quietly`, options).catch(() => null);
  if (response?.status === 204 && response.headers.has("Scorekeeper")) {
    seenBeside(box).value = checked ? box.value : "";
  }
}

function showStatus() {
  const unsaved = [...form.querySelectorAll("[type=checkbox]")].some(isUnsaved);
  status.textContent = unsaved ? status.dataset.unsaved : status.dataset.saved;
  status.className = unsaved ? "error" : "";
  status.nextElementSibling.hidden = !unsaved;
}

form.addEventListener("change", ({ target }) => {
  if (target.type !== "checkbox") return;
  const last = queue = queue.then(() => send(target)).then(() => last === queue && showStatus());
});

initCommon();
initNames(form.elements.entrants);
if (status) showStatus();
