// On a wide screen, a long ranking turns its own pages. It waits while someone is using it.

const PAGE_MS = 10_000;
const WAIT_MS = 60_000;

function turnPage() {
  const board = document.getElementById("board");
  // While tables are playing, people look for theirs, and the money can wait.
  const shown = "playing" in board.dataset ? "tbody tr" : "tbody tr, section, li";
  const rows = [...board.querySelectorAll(shown)];
  const isCutOff = (row) => row.getBoundingClientRect().bottom > innerHeight + 1;
  const header = board.querySelector("thead");
  const top = (row) =>
    document.querySelector(".bar").offsetHeight + (row.matches("tr") ? header.offsetHeight : 0);
  const distance = (row) => row.getBoundingClientRect().top - top(row);
  const ahead = rows.filter(isCutOff).map(distance).filter((pixels) => pixels > 1);
  if (ahead.length) scrollBy(0, Math.min(...ahead));
  else scrollTo(0, 0);
}

export function initWall(control) {
  let timer;
  function turnIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // The style sheet shows the switch only on a wide screen.
      if (control.offsetParent && control.querySelector(":checked")) turnPage();
      turnIn(PAGE_MS);
    }, milliseconds);
  }
  for (const type of ["wheel", "keydown", "pointerdown"]) {
    addEventListener(type, () => turnIn(WAIT_MS), { passive: true });
  }
  control.addEventListener("change", () => turnIn(PAGE_MS));
  control.hidden = false;
  turnIn(PAGE_MS);
}
