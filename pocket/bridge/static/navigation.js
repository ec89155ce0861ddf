// Links and forms. The answer is fetched by message, and only then does the browser go to it.

import { hold, isFromApp, send } from "./messages.js";
import { multipart } from "./multipart.js";
import { scope } from "./scope.js";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const isThisPage = (url) => url.split("#")[0] === location.href.split("#")[0];

let latest;

// A long import streams its page, with one progress bar after another.
function progressShower() {
  let html = "";
  return (part) => {
    const page = new DOMParser().parseFromString(html += part, "text/html");
    const bar = [...page.querySelectorAll("label > progress")].at(-1);
    if (bar) byId("progress").replaceChildren(bar.parentElement);
  };
}

function saveFile({ content, headers }, name) {
  const type = new Headers(headers).get("Content-Type");
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

function goTo(url) {
  if (!isThisPage(url)) return location.assign(url);
  history.replaceState(null, "", "?"); // or an address with a fragment would only scroll
  location.replace(url);
}

function showOpening(method) {
  if (method) root.dataset.opening = method;
  else delete root.dataset.opening;
  byId("progress").replaceChildren();
  byId("unfinished").hidden = true;
}

// As in a browser, a later tap replaces an earlier one, whose changes are still made.
async function open(url, method, body) {
  latest?.abort();
  const { signal } = latest = new AbortController();
  showOpening(method);
  try {
    const request = new Request(url, { method, body: await body, signal });
    const answer = await send(request, progressShower());
    if (!isFromApp(answer)) throw new Error("Python has failed.");
    const disposition = new Headers(answer.headers).get("Content-Disposition");
    const name = disposition?.match(/filename="?([^";]+)/)?.[1];
    if (name) {
      saveFile(answer, name);
      return showOpening(null);
    }
    await hold(answer);
    signal.throwIfAborted();
    goTo(answer.url);
  } catch {
    if (signal.aborted) return;
    if (method === "GET") return goTo(scope); // the start page, which says what is wrong
    showOpening(null);
    byId("unfinished").hidden = false;
    addEventListener("pointerdown", () => byId("unfinished").hidden = true, { once: true });
  }
}

export function submitForm(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (root.dataset.opening === "POST") return; // a second tap
  const { target: form, submitter } = event;
  const attribute = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const url = new URL(attribute("action") ?? "", location.href);
  const fields = new FormData(form, submitter);
  if (attribute("method") !== "post") {
    url.search = new URLSearchParams(fields);
    open(url, "GET");
  } else if (attribute("enctype")) open(url, "POST", multipart(fields));
  else open(url, "POST", new URLSearchParams(fields));
}

export function followLink(event) {
  const link = event.target.closest("a[href]");
  if (event.defaultPrevented || !link?.href.startsWith(scope)) return;
  const wantsTab = event.ctrlKey || event.metaKey || event.shiftKey || link.target === "_blank";
  if ((wantsTab && !link.hasAttribute("download")) || (link.hash && isThisPage(link.href))) return;
  event.preventDefault();
  open(link.href, "GET");
}
