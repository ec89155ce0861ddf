// The entry module of an import's preview, which htmx draws again after each changed choice.

import { showLocalTimes } from "./times.js";

const grid = () => document.getElementById("grid");
let scrolled = 0;
let unfolded = false;

function afterDrawing() {
  showLocalTimes();
  const asked = grid()?.querySelector(".asked");
  if (grid()) grid().scrollLeft = scrolled;
  if (asked) grid().scrollLeft = asked.offsetLeft + asked.offsetWidth / 2 - grid().clientWidth / 2;
  if (unfolded) document.getElementById("more")?.setAttribute("open", "");
}

// What is typed may be half done, and a choice about stored sessions changes nothing on the page.
document.addEventListener("change", (event) => {
  const redraws = event.target.matches("select:not([name=exceptions]), [type=checkbox]");
  if (!redraws) event.stopPropagation();
}, true);
document.addEventListener("htmx:before:swap", () => {
  scrolled = grid()?.scrollLeft ?? 0;
  unfolded = document.getElementById("more")?.open;
});
document.addEventListener("htmx:after:swap", afterDrawing);
afterDrawing();
