// The app under Pyodide, with its data folder in memory.

import { openCache } from "./download.js";
import { decompress, extract } from "./unpack.js";

const DATA = "/data";
export const DATABASE = `${DATA}/scorekeeper.db`;

// Imports make many objects and little garbage, so the collector waits until they are done.
const START = `
import gc
gc.disable()
from pocket.bridge.start import start
bridge = start(data_dir, base_url)
gc.freeze()
gc.enable()
bridge
`;

const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

function* pathsIn(FS, folder) {
  for (const name of FS.readdir(folder).filter((name) => name !== "." && name !== "..")) {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) yield* pathsIn(FS, path);
    else yield path;
  }
}

function* eachOf(parts) {
  for (const part of parts) yield part.toJs();
  parts.destroy();
}

function writeFiles(FS, files) {
  FS.mkdirTree(DATA);
  for (const path of [...pathsIn(FS, DATA)]) if (!files.has(path)) FS.unlink(path);
  for (const [path, bytes] of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
  }
}

// Compiling Python's WebAssembly takes half of a start's processor time. Chromium keeps the machine
// code, but only for a file from its HTTP cache, where the download has left it for a while.
// `file` is from the build's `files`. This never asks the host, and gives null on a miss.
export async function withMachineCode(url, file, fetch) {
  if (file?.type !== "application/wasm") return null;
  const integrity = `sha256-${file.sha256}`;
  const response = await fetch(url, { cache: "only-if-cached", mode: "same-origin", integrity })
    .catch(() => null);
  return response?.headers.get("Content-Type") === file.type ? response : null;
}

// An archive is decompressed at the first start, and kept in the cache for the next ones.
async function zipAt(url, cache, loading) {
  const kept = await cache.match(url);
  if (kept) return bytesOf(kept);
  const archive = await bytesOf(await fetch(`${url}.zst`));
  const zip = decompress(await loading, archive);
  await cache.put(url, new Response(zip)).catch(() => {}); // without room, each start does it
  return zip;
}

export async function startPython(build, scope, files) {
  const [runtime, app] = [build.runtime, build.app].map((folder) => scope + folder);
  const cache = await openCache(scope);
  const { createPyodideModule } = build;
  const env = { PYDANTIC_DISABLE_PLUGINS: "__all__" }; // there are none, and the search is slow
  const loading = build.loadPyodide({ createPyodideModule, indexURL: runtime, env });
  const [pyodide, libraries, own] = await Promise.all([
    loading,
    zipAt(`${runtime}libraries.zip`, cache, loading),
    zipAt(`${app}app.zip`, cache, loading),
  ]);
  const { FS } = pyodide;
  extract(pyodide, libraries, "/libraries");
  extract(pyodide, own, "/app");
  writeFiles(FS, files);
  const globals = pyodide.toPy({ data_dir: DATA, base_url: scope });
  const bridge = pyodide.runPython(START, { globals });

  function answer({ method, address, headers, body }, { readOnly = false } = {}) {
    const result = bridge.answer(method, address, JSON.stringify(headers), body, readOnly);
    const [status, sentHeaders, parts] = result.toJs();
    result.destroy();
    return { status, headers: sentHeaders, parts: eachOf(parts) };
  }

  return {
    answer,
    readFiles: () => new Map([...pathsIn(FS, DATA)].map((path) => [path, FS.readFile(path)])),
    writeFiles(files) {
      bridge.close_database();
      writeFiles(FS, files);
    },
  };
}
