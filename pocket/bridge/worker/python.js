// The app under Pyodide, with its data folder in memory.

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

const bytesAt = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());

function* pathsIn(FS, folder) {
  for (const name of FS.readdir(folder).filter((name) => name !== "." && name !== "..")) {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) yield* pathsIn(FS, path);
    else yield path;
  }
}

function* bytesOf(parts) {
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

export async function startPython(build, scope, files) {
  const [runtime, app] = [build.runtime, build.app].map((folder) => scope + folder);
  const archives = [`${runtime}libraries`, `${runtime}unpacked`, `${app}app`];
  const [pyodide, unpack, ...contents] = await Promise.all([
    build.loadPyodide({ createPyodideModule: build.createPyodideModule, indexURL: runtime }),
    fetch(`${app}unpack.py`).then((response) => response.text()),
    ...archives.map((url) => bytesAt(`${url}.zip.zst`)),
  ]);
  const { FS } = pyodide;
  FS.mkdir("/archives");
  archives.forEach((url, at) =>
    FS.writeFile(`/archives/${url.split("/").at(-1)}.zip.zst`, contents[at])
  );
  pyodide.runPython(unpack);
  writeFiles(FS, files);
  const globals = pyodide.toPy({ data_dir: DATA, base_url: scope });
  const bridge = pyodide.runPython(START, { globals });

  function answer({ method, address, headers, body }, { readOnly = false } = {}) {
    const result = bridge.answer(method, address, JSON.stringify(headers), body, readOnly);
    const [status, sentHeaders, parts] = result.toJs();
    result.destroy();
    return { status, headers: sentHeaders, parts: bytesOf(parts) };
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
