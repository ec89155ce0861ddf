// Answers requests one at a time, each only when what it changed is in the browser's storage.
// `start()` resolves to { python, storage }, with the stored files loaded.

import { StoredElsewhere } from "./storage.js";

const BUSY_MS = 200;

function joined(chunks) {
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

function isStreamedPage(response) {
  const headers = new Headers(response.headers);
  return !headers.has("Content-Length") && headers.get("Content-Type")?.startsWith("text/html");
}

export function createServer(start) {
  let queue = Promise.resolve();
  let running = null;
  let isBusy = false;

  function inTurn(work) {
    const result = queue.then(async () => {
      try {
        return await work(running ??= await begin());
      } catch (error) {
        running = null; // Python may be broken, so the next request starts from what is stored
        throw error;
      } finally {
        isBusy = false;
      }
    });
    queue = result.catch(() => {});
    return result;
  }

  async function begin() {
    const { python, storage } = await start();
    return { python, storage, files: python.readFiles() };
  }

  // An import or an export works while its parts are read. Browsers stop a worker that doesn't
  // return to its event loop for long.
  async function read({ parts, ...response }, onPart) {
    const chunks = [];
    const report = isStreamedPage(response) ? onPart : undefined;
    let pausedAt = performance.now();
    for (const part of parts) {
      chunks.push(part);
      report?.(new TextDecoder().decode(part));
      if (performance.now() - pausedAt < BUSY_MS) continue;
      isBusy = true;
      await new Promise((resolve) => setTimeout(resolve));
      pausedAt = performance.now();
    }
    return { ...response, content: joined(chunks) };
  }

  async function answer(request, state, onPart) {
    const { python, storage, files: before } = state;
    const response = await read(python.answer(request), onPart);
    if (request.method === "GET" && response.status === 204) return response; // a poll
    state.files = python.readFiles();
    try {
      await storage.save(state.files);
    } catch (error) {
      if (error instanceof StoredElsewhere) {
        return answer(request, running = await begin(), onPart);
      }
      if (request.method === "GET") return response; // at most the cookie has changed
      python.writeFiles(state.files = before);
      return read(python.answer(request, { readOnly: true }));
    }
    return response;
  }

  return {
    isReady: () => Boolean(running) && !isBusy,
    hasFile: (path) => inTurn(({ files }) => files.has(path)),
    start: () => inTurn(() => {}),
    answer: (request, onPart) => inTurn((state) => answer(request, state, onPart)),
  };
}
