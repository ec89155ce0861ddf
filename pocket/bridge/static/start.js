// The start page's entry module. The host serves this page on the first visit, and the service
// worker serves it in place of any page while Python starts.

import { canRunPython, download, STALLED_MS } from "./download.js";
import { send } from "./messages.js";
import { place, showPartsForPlace } from "./place.js";
import { scope } from "./scope.js";

// By the error's name. A browser that blocks this site's data gives the last two.
const STEP_AFTER = {
  QuotaExceededError: "full",
  SecurityError: "unsupported",
  NotSupportedError: "unsupported",
};
const isInstalled = navigator.serviceWorker?.controller?.scriptURL === `${scope}worker.js`;

function chooseLanguage() {
  const sections = [...document.querySelectorAll("main > [lang]")];
  let last;
  try {
    last = localStorage.getItem("language");
  } catch { /* the browser's own languages will do */ }
  const chosen = [last, ...navigator.languages, "en"]
    .map((tag) => sections.find(({ lang }) => lang === tag?.slice(0, 2))).find(Boolean);
  for (const section of sections) section.hidden = section !== chosen;
  document.documentElement.lang = chosen.lang;
  return chosen;
}

const page = chooseLanguage();

function show(step, cause = "") {
  for (const part of page.querySelectorAll("[data-step]")) part.hidden = part.dataset.step !== step;
  page.querySelector("[data-cause]").textContent = cause;
}

// Asks for a worker in a way that is sure to fail, to see whether the browser reads `type`.
async function hasModuleWorkers() {
  let isRead = false;
  const options = {
    get type() {
      isRead = true;
      return "module";
    },
  };
  await navigator.serviceWorker.register("data:,", options).catch(() => {});
  return isRead;
}

async function whyNot() {
  if (!isSecureContext) return "insecure";
  const canRun = "serviceWorker" in navigator && "WebAssembly" in globalThis &&
    "DecompressionStream" in globalThis;
  return canRun && await hasModuleWorkers() ? null : "unsupported";
}

async function untilActive(registration) {
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The service worker was not installed.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

// For a step that reports no progress. If it was only slow, it still goes on to the next.
async function offeringRetry(step, stepIfSlow = "cut-off") {
  const timer = setTimeout(() => show(stepIfSlow), STALLED_MS);
  try {
    return await step;
  } finally {
    clearTimeout(timer);
  }
}

async function install() {
  try {
    show("downloading");
    const listing = fetch("files.json", { cache: "no-cache" }).then((answer) => answer.json());
    const { files } = await offeringRetry(listing);
    show("downloading");
    const bar = page.querySelector("[data-step=downloading] progress");
    bar.max = Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
    await download(scope, files, (bytes) => bar.value = bytes);
    if (!await canRunPython(scope, files)) return show("unsupported");
    // This downloads the worker's own scripts.
    const registering = navigator.serviceWorker.register("worker.js", { type: "module" });
    await offeringRetry(registering.then(untilActive));
  } catch (error) {
    return show(STEP_AFTER[error.name] ?? "cut-off", error.message);
  }
  location.reload();
}

async function firstVisit() {
  const reason = await whyNot();
  if (reason) show(reason);
  else if (place === "ios-browser") show("home-screen");
  else await install();
}

async function waitForPython() {
  show("starting");
  const { status, content } = await offeringRetry(
    send(new Request(`${scope}pocket/start`)),
    "slow",
  );
  if (status === 200) location.reload();
  else show("failed", new TextDecoder().decode(content));
}

// The host may have a mended build by now. With no network, the same build gets another try.
async function tryAgain() {
  if (isInstalled) {
    show("starting");
    const registration = await navigator.serviceWorker.ready;
    await offeringRetry(registration.update().then(() => untilActive(registration)))
      .catch(() => {});
  }
  location.reload();
}

showPartsForPlace();
page.querySelector("[data-with-link]").hidden = !location.hash.includes("/join/");
for (const link of page.querySelectorAll("a")) link.hidden = !isInstalled;
page.querySelector("[data-install]").addEventListener("click", install);
for (const button of page.querySelectorAll("[data-retry]")) {
  button.addEventListener("click", tryAgain);
}
if ("failed" in document.body.dataset) show("failed");
else (isInstalled ? waitForPython() : firstVisit()).catch((error) => show("failed", error.message));
