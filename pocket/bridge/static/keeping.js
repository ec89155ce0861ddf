// The home page's notices about keeping the sessions.

import { place, showPartsForPlace } from "./place.js";
import { scope } from "./scope.js";

const REMIND_AFTER_MS = 7 * 24 * 60 * 60 * 1000;

const byId = (id) => document.getElementById(id);

export function remembered(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

// A browser doesn't tell whether a download was saved or cancelled, so the user does.
function remindToExport() {
  const [reminder, key] = [byId("export-reminder"), `exported:${scope}`];
  if (!reminder) return;
  reminder.hidden = Date.now() - remembered(key) < REMIND_AFTER_MS;
  reminder.querySelector("button").addEventListener("click", () => {
    remembered(key, Date.now());
    reminder.hidden = true;
  });
}

// Firefox asks its user, and may wait long for the answer. iOS has notices of its own.
async function askForPersistence() {
  if (!byId("sync-summary") || await navigator.storage?.persisted?.()) return; // the home page
  const notice = byId("not-persistent") ?? {};
  notice.hidden = place !== "elsewhere";
  if (await navigator.storage?.persist?.()) notice.hidden = true;
}

export function initKeeping() {
  showPartsForPlace();
  remindToExport();
  askForPersistence();
}
