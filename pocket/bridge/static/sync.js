// Asks the worker to sync, shows what came of it, and takes a group's link from the address.

import { showLocalTimes } from "../js/times.js";
import { scope } from "./scope.js";

const EVERY_MS = 30_000;

const syncedParts = (page) => [...page.querySelectorAll("[data-synced]")];
const wording = (part) =>
  `${part.hidden} ${part.textContent} ${part.querySelector("[name=seen]")?.value}`;
const shown = new Map(syncedParts(document).map((part) => [part.id, wording(part)]));

const tell = (message) => navigator.serviceWorker.controller?.postMessage(message);
const ask = () => tell("sync");

async function show({ hasPulled }) {
  if (!shown.size || document.hidden) return;
  const answer = await fetch(location.pathname);
  if (!answer.ok || document.documentElement.dataset.opening) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const parts = syncedParts(page);
  const [latest, newer] = [document, page].map((each) => each.getElementById("latest"));
  const isOtherPage = parts.length !== shown.size || Boolean(latest) !== Boolean(newer);
  if (isOtherPage) return location.replace(location.pathname);
  if (hasPulled && latest && !latest.querySelector("[open]")) latest.replaceWith(newer);
  for (const part of parts.filter((part) => shown.get(part.id) !== wording(part))) {
    shown.set(part.id, wording(part));
    document.getElementById(part.id).replaceWith(part);
  }
  showLocalTimes();
}

// After a `#`, which a browser never sends to the host. It is only filled in: a person must agree.
function offerLink() {
  if (!location.hash.includes("/join/")) return;
  const box = document.querySelector("[data-action=link] [name=link]");
  if (!box && !document.getElementById("sync-status")) {
    return location.replace(new URL(`sync${location.hash}`, scope));
  }
  if (box) box.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

export function initSync() {
  navigator.serviceWorker.addEventListener(
    "message",
    ({ data }) => data?.synced && show(data.synced).catch(() => {}),
  );
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => tell("in use"));
  addEventListener("hashchange", offerLink);
  addEventListener("online", ask);
  document.addEventListener("visibilitychange", () => tell(document.hidden ? "put away" : "sync"));
  setInterval(() => document.hidden || ask(), EVERY_MS);
  offerLink();
  if (shown.size) showLocalTimes();
  ask();
}
