// Fetching a build's files into the browser's cache. `files` maps each address, relative to the
// app's own, to its `bytes`, `sha256` and `type`, and whether it is `packed` with gzip.
// An address never changes its content.

export const STALLED_MS = 30_000;

export const openCache = (scope) => caches.open(`scorekeeper ${scope}`);

async function fetchChecked(url, { sha256 }, onBytes, signal) {
  // Not `fetch(url, { integrity })`, which gives no progress.
  const response = await fetch(url, { cache: "no-cache", signal });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const chunks = [];
  for (const reader = response.body.getReader();;) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    onBytes(value.length);
  }
  const content = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (btoa(String.fromCharCode(...digest)) !== sha256) throw new Error(`${url}: damaged`);
  return content;
}

const unpacked = (content) =>
  new Response(new Response(content).body.pipeThrough(new DecompressionStream("gzip"))).blob();

// What is there already, from a download that was cut off or from an earlier build, is kept.
export async function download(scope, files, onProgress = () => {}) {
  const cache = await openCache(scope);
  const cached = new Set((await cache.keys()).map(({ url }) => url));
  const stalled = new AbortController();
  let bytes = 0, timer;
  function onBytes(count) {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED_MS);
    onProgress(bytes += count);
  }
  onBytes(0);
  const results = await Promise.allSettled(
    Object.entries(files).map(async ([address, file]) => {
      const url = new URL(address, scope).href;
      if (cached.has(url)) return onBytes(file.bytes);
      const content = file.packed
        ? await unpacked(await fetchChecked(`${url}.packed`, file, onBytes, stalled.signal))
        : await fetchChecked(url, file, onBytes, stalled.signal);
      await cache.put(url, new Response(content, { headers: { "Content-Type": file.type } }));
    }),
  );
  clearTimeout(timer);
  const failure = results.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

// Pyodide would wait for ever in a browser whose WebAssembly is too old for it.
export async function canRunPython(scope, files) {
  const address = Object.keys(files).find((address) => address.endsWith(".wasm"));
  const python = await (await openCache(scope)).match(new URL(address, scope));
  return WebAssembly.validate(await python.arrayBuffer());
}

export async function deleteOtherFiles(scope, files) {
  const cache = await openCache(scope);
  for (const { url } of await cache.keys()) {
    if (!(url.slice(scope.length) in files)) await cache.delete(url);
  }
}
