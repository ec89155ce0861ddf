// Small comforts on every page.

import { outbox, sessionsWithUnsent } from "./storage.js";

// A page that answered a form becomes a plain one, so that Back and reload resend nothing.
history.replaceState(history.state, "", location.href);

// A session's date is the table's, wherever the server stands.
document.addEventListener("submit", ({ target }) => {
  const now = new Date();
  const local = new Date(now - now.getTimezoneOffset() * 60_000);
  if (target.elements.today) target.elements.today.value = local.toISOString().slice(0, 10);
}, true);

// The second half of a double tap on Save would land on whatever has taken the button's place.
let tappedSave = false;
document.addEventListener("click", (event) => {
  const onSave = Boolean(event.target.closest("[data-save] button"));
  if (event.detail < 2) tappedSave = onSave;
  else if (tappedSave || onSave) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// Only a session's own page sends its saves, so every other page says that one is waiting.
const unsent = document.getElementById("unsent");
function showUnsent() {
  const session = sessionsWithUnsent().find((path) => path !== document.body.dataset.session);
  unsent.hidden = !session;
  unsent.querySelector("a").href = session ?? "";
}
unsent.querySelector("button").addEventListener("click", () => {
  outbox(unsent.querySelector("a").getAttribute("href")).clear();
  showUnsent();
});
addEventListener("storage", showUnsent);
addEventListener("pageshow", showUnsent);

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

export function showError() {
  const error = document.querySelector("[aria-invalid], .error, .forms .urgent[role=alert]");
  if (!error) return false;
  if (!error.matches("input")) error.tabIndex = -1;
  error.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
  return true;
}

showError();

// Opening a panel closes the one above it, which would pull its fields off the top of the screen.
document.addEventListener("click", ({ target }) => {
  const summary = target.closest(".panel:not([open]) > summary");
  if (summary) setTimeout(() => summary.parentElement.scrollIntoView({ block: "nearest" }));
});
