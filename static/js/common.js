// What every page does.

import { unsentSaves } from "./storage.js";

export function showError() {
  const error = document.querySelector("[aria-invalid], .error, .forms .urgent[role=alert]");
  if (!error) return false;
  if (!error.matches("input")) error.tabIndex = -1;
  error.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
  return true;
}

// A session's date is the phone's, whatever the server's time zone.
function fillInToday({ target }) {
  const now = new Date();
  const local = new Date(now - now.getTimezoneOffset() * 60_000);
  if (target.elements.today) target.elements.today.value = local.toISOString().slice(0, 10);
}

// The second half of a double tap on Save would land on whatever has taken the button's place.
function ignoreDoubleTaps() {
  let tappedSave = false;
  document.addEventListener("click", (event) => {
    const onSave = Boolean(event.target.closest("[data-save] button"));
    if (event.detail < 2) tappedSave = onSave;
    else if (tappedSave || onSave) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
}

// Only a session's own page sends its saves, so every other page says that one is waiting.
function initUnsentNotice() {
  const notice = document.getElementById("unsent");
  let session;
  function update() {
    session = unsentSaves.paths().find((path) => path !== document.body.dataset.session);
    notice.hidden = !session;
    notice.querySelector("a").href = session ?? "";
  }
  notice.querySelector("button").addEventListener("click", () => {
    unsentSaves.remove(session);
    update();
  });
  addEventListener("storage", update);
  addEventListener("pageshow", update);
}

// Opening a panel closes the one above it, which would pull its fields off the top of the screen.
function keepPanelInView({ target }) {
  const summary = target.closest(".panel:not([open]) > summary");
  if (summary) setTimeout(() => summary.parentElement.scrollIntoView({ block: "nearest" }));
}

export function initCommon() {
  // This turns a POST's history entry into a GET, so that Back and reload resend nothing.
  history.replaceState(history.state, "", location.href);
  document.addEventListener("submit", fillInToday, true);
  document.addEventListener("click", keepPanelInView);
  ignoreDoubleTaps();
  initUnsentNotice();
  for (const button of document.querySelectorAll("[data-print]")) {
    button.hidden = false;
    button.addEventListener("click", () => print());
  }
  showError();
}
