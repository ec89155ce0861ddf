// The entry module of a tournament's ranking. A name that is looked for stays at the top.

import { initBoard } from "./board.js";
import { initCommon } from "./common.js";
import { soughtNames } from "./storage.js";
import { initWall } from "./wall.js";

const MOST_FOUND = 5;

const find = document.getElementById("find");
const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();

function showFound() {
  const sought = plain(find.value);
  const nameIn = (row) => plain(row.querySelector("th").textContent);
  const rows = sought ? [...document.querySelectorAll("#everyone tr")] : [];
  const found = rows.filter((row) => nameIn(row).includes(sought))
    .sort((one, other) => nameIn(one).length - nameIn(other).length);
  const copies = found.slice(0, MOST_FOUND).map((row) => row.cloneNode(true));
  document.getElementById("found")?.replaceChildren(...copies);
}

find.hidden = false;
find.value = soughtNames.get(location.pathname) ?? "";
find.addEventListener("input", () => {
  soughtNames.set(location.pathname, find.value);
  showFound();
});
document.addEventListener("replaced", showFound);

initCommon();
initBoard();
initWall(document.getElementById("paging"));
showFound();
