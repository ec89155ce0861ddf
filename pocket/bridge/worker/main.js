// The service worker: installs a build, and answers every request under its address.

import { canRunPython, deleteOtherFiles, download, openCache } from "./download.js";
import { answerMessage, takeHeld } from "./messages.js";
import { DATABASE, startPython, withMachineCode } from "./python.js";
import { createServer } from "./server.js";
import { Storage } from "./storage.js";
import { createSync } from "./sync.js";

const { registration } = self;
const { scope } = registration;

const cached = async (url) => (await openCache(scope)).match(url, { ignoreSearch: true });

async function tellPages(message) {
  for (const page of await clients.matchAll()) page.postMessage(message);
}

// A browser adds these two headers only after the worker has seen the request.
async function forPython(request) {
  const headers = Object.fromEntries(request.headers);
  headers["accept-language"] ??= navigator.languages.join();
  if (request.referrer.startsWith(scope)) headers.referer = request.referrer;
  const address = request.url.slice(scope.length).split("#")[0];
  return { method: request.method, address, headers, body: await request.arrayBuffer() };
}

function fromPython({ status, headers, content }, request) {
  const response = new Response([204, 304].includes(status) ? null : content, { status, headers });
  const location = response.headers.get("Location");
  if (location) response.headers.set("Location", new URL(location, request.url));
  return response;
}

// The way out when Python won't start. A server can restore it as a backup.
async function storedDatabase() {
  const content = (await new Storage(scope).load()).get(DATABASE);
  if (!content) throw new Error("No database is stored.");
  return new Response(content, { headers: { "Content-Disposition": "attachment" } });
}

// `build` has its `files`, the folders `runtime` and `app`, and Pyodide's two functions.
export function serve(build) {
  const server = createServer(async () => {
    await tellPages("starting");
    try {
      await download(scope, build.files); // nothing, unless the browser has emptied its cache
      const storage = new Storage(scope);
      return { storage, python: await startPython(build, scope, await storage.load()) };
    } finally {
      await tellPages("started");
    }
  });

  const sync = createSync(server, tellPages);

  async function startPage({ hasFailed = false } = {}) {
    const page = await cached(`${scope}${build.app}start.txt`) ?? await fetch(scope);
    const base = `<base href="${scope.replaceAll("&", "&amp;")}">`;
    const html = (await page.text()).replace('<base href="./">', () => base);
    return new Response(hasFailed ? html.replace("<body>", "<body data-failed>") : html, {
      status: hasFailed ? 503 : 200,
      headers: { "Content-Type": "text/html; charset=utf-8" },
    });
  }

  async function respond(request, onPart) {
    const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length);
    const isPage = request.mode === "navigate" && !/\.\w+$/.test(path);
    try {
      if (Object.hasOwn(build.files, path)) return await fetch(request.url);
      if (path === "index.html") return Response.redirect(scope);
      if (path === "pocket/start") return new Response(await server.start());
      if (path === "pocket/scorekeeper.db") return await storedDatabase();
      if (isPage && request.method === "GET" && !server.isReady()) return await startPage();
      const answer = await server.answer(await forPython(request), onPart);
      if (request.method === "POST" && !request.url.includes("?preview")) sync.afterChange();
      return fromPython(answer, request);
    } catch (error) {
      console.error(error);
      const cause = String(error.message ?? error).trim().split("\n").at(-1);
      return isPage ? startPage({ hasFailed: true }) : new Response(cause, { status: 503 });
    }
  }

  // Pyodide fetches its own files, and a worker's own requests don't come to its fetch event.
  const fromNetwork = self.fetch;
  self.fetch = async (url, options) =>
    await withMachineCode(url, build.files[String(url).slice(scope.length)], fromNetwork) ??
      await cached(url) ?? fromNetwork(url, options);

  // A build takes over once all its files are here. The browser lets the old worker finish the
  // requests that it has begun.
  async function install() {
    await download(scope, build.files);
    if (!await canRunPython(scope, build.files)) throw new Error("This browser is too old.");
    await skipWaiting();
  }

  addEventListener("install", (event) => {
    // Without a route, Chromium also asks the host for a page while the worker is starting.
    event.addRoutes?.({ condition: { urlPattern: "/*" }, source: "fetch-event" });
    event.waitUntil(install());
  });
  addEventListener("activate", (event) => {
    // The files of a still newer build may be arriving. That one will clear up.
    if (registration.installing || registration.waiting) return;
    event.waitUntil(deleteOtherFiles(scope, build.files));
  });
  addEventListener("fetch", (event) => {
    const { url } = event.request;
    if (url.startsWith(scope) && !url.startsWith(`${scope}licences/`)) {
      event.respondWith(takeHeld(event.request) ?? respond(event.request));
    }
  });
  addEventListener("message", (event) => answerMessage(event, respond));
  addEventListener("message", sync.onMessage);
  addEventListener("sync", sync.onBackgroundSync);
}
