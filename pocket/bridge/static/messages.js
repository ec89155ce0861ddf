// Sending requests to the service worker as messages. A real request goes to the host, body and
// all, if the worker is gone or, in WebKit, takes over 70 s. worker/messages.js is the other end.

import { scope } from "./scope.js";

const CHECK_MS = 2000;

async function post(message) {
  const registration = await navigator.serviceWorker.getRegistration(scope);
  if (registration?.scope === scope && registration.active) {
    registration.active.postMessage(message);
  } else location.replace(scope); // which installs the app again
}

// Nothing tells a page that the worker was stopped. So the page keeps checking, which starts a new
// worker, and that one replies that it doesn't know the id.
function ask(question, { signal, onPart } = {}) {
  const id = crypto.randomUUID();
  const settled = new AbortController();
  const until = { signal: settled.signal };
  const checking = setInterval(() => post({ check: id }), CHECK_MS);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), until);
    navigator.serviceWorker.addEventListener("message", ({ data }) => {
      if (data?.replyTo !== id) return;
      if (data.isUnknown) reject(new Error("The service worker was stopped."));
      else if (data.part) onPart?.(data.part);
      else resolve(data.answer);
    }, until);
    post({ ask: id, ...question }).catch(reject);
  }).finally(() => {
    clearInterval(checking);
    settled.abort();
  });
}

// Follows redirects, and resolves to { url, status, headers, content }. `onPart` gets the text of
// a page that the app streams, before its changes are stored.
export async function send(request, onPart) {
  const { url, method, signal } = request;
  const headers = new Headers(request.headers);
  const body = method === "POST" ? await request.arrayBuffer() : null;
  const options = { method, headers: [...headers], body, referrer: location.href };
  const answer = await ask({ url, options }, { signal, onPart });
  const next = new Headers(answer.headers).get("Location");
  if (!next) return { url, ...answer };
  headers.delete("Content-Type");
  return send(new Request(next, { headers, signal }), onPart);
}

// The worker gives this answer to the next navigation to its address.
export const hold = (answer) => ask({ hold: answer });

// Without this header it is the worker's own 503: Python has failed.
export const isFromApp = ({ headers }) => new Headers(headers).has("Scorekeeper");
