// What every page does.

import { unsentSaves } from "./storage.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;
const LONGEST_PAUSE_MS = 10_000;
const MOST_FOR_QUIET_MS = 3000;

// How long a page waits before its next poll. It waits longer while nothing happens, and after a
// slow answer, so that a server with too much to do can catch up.
export const pause = (usualMs, answerMs, quietMs) =>
  Math.min(usualMs + Math.min(quietMs / 30, MOST_FOR_QUIET_MS) + 10 * answerMs, LONGEST_PAUSE_MS);

const answersAPost = () => "posted" in document.documentElement.dataset;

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
// `detail` counts a mouse's clicks, but is always 1 on an iPhone, so a finger's taps are timed.
function ignoreDoubleTaps() {
  let first, byTouch;
  document.addEventListener("pointerdown", ({ pointerType }) => byTouch = pointerType !== "mouse");
  document.addEventListener("click", (event) => {
    const { clientX: x, clientY: y, timeStamp: time, detail } = event;
    const onSave = event.target.closest("[data-save] button:not([data-step])");
    // An impatient second tap comes later, and must not discard the round.
    const within = event.target.value === "drop" ? 5 * DOUBLE_TAP_MS : DOUBLE_TAP_MS;
    const again = byTouch && detail
      ? time - first?.time < within && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PX
      : detail > 1;
    if (!again) first = { x, y, time, onSave };
    else if (first?.onSave || onSave) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
}

// On plain http WebKit keeps a page for Back in spite of `no-store`, with its old figures and its
// boxes emptied. So it is loaded again, as other browsers do, and a draft fills the boxes.
function loadAgainAfterBack({ persisted }) {
  if (!persisted) return;
  document.body.hidden = true;
  // WebKit would reload a POST's answer by sending the form again.
  if (answersAPost()) location.replace(location.pathname + location.search);
  else location.reload();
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
  if (answersAPost()) history.replaceState(history.state, "", location.href);
  addEventListener("pageshow", loadAgainAfterBack);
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
