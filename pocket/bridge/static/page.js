// What every page of the pocket edition does besides its usual work.

import { initKeeping, remembered } from "./keeping.js";
import { isFromApp, send } from "./messages.js";
import { followLink, submitForm } from "./navigation.js";
import { scope } from "./scope.js";
import { initSync } from "./sync.js";

const KEEP_AWAKE_MS = 20_000;

// htmx and the app's own scripts call `fetch`.
const fromNetwork = fetch;
globalThis.fetch = async (address, options) => {
  const request = new Request(address, options);
  if (!request.url.startsWith(scope)) return fromNetwork(request);
  const answer = await send(request);
  const hasFailed = answer.status === 503 && !isFromApp(answer);
  document.documentElement.toggleAttribute("data-failing", hasFailed);
  return new Response(answer.content, answer);
};

// The browser stops a worker that has been idle for half a minute, and starting takes seconds.
function keepAwake() {
  if (!document.hidden) fetch(`${scope}pocket/start`).catch(() => {});
}

function showWhileStarting({ data }) {
  if (!["starting", "started"].includes(data)) return;
  document.getElementById("starting").hidden = data === "started";
}

remembered("language", document.documentElement.lang);
navigator.serviceWorker.addEventListener("message", showWhileStarting);
setInterval(keepAwake, KEEP_AWAKE_MS);
document.addEventListener("visibilitychange", keepAwake);
// On the window, so that the page's own listeners come first.
addEventListener("click", followLink);
addEventListener("submit", submitForm);
initKeeping();
initSync();
