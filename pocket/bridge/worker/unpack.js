// The build's archives: zip files that are compressed as a whole, with Zstandard.

const DECOMPRESS = "from compression import zstd; zstd.decompress(archive)";
const FILE_HEADER = 0x04034b50;

// By Python, since few browsers can.
export function decompress(pyodide, archive) {
  const globals = pyodide.toPy({ archive });
  const zip = pyodide.runPython(DECOMPRESS, { globals });
  const bytes = zip.toJs();
  for (const proxy of [zip, globals]) proxy.destroy();
  return bytes;
}

// Each file follows a header of 30 bytes and its name.
function* filesIn(zip) {
  const view = new DataView(zip.buffer, zip.byteOffset), decoder = new TextDecoder();
  for (let at = 0; view.getUint32(at, true) === FILE_HEADER;) {
    const size = view.getUint32(at + 18, true);
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    yield [decoder.decode(zip.subarray(at + 30, nameEnd)), zip.subarray(start, start + size)];
    at = start + size;
  }
}

// Into a folder that Python then imports from. Its own zipfile takes several times as long.
export function extract(pyodide, zip, folder) {
  const { FS } = pyodide, made = new Set();
  for (const [name, bytes] of filesIn(zip)) {
    const path = `${folder}/${name}`, parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) FS.mkdirTree(parent);
    made.add(parent);
    FS.writeFile(path, bytes, { canOwn: true }); // without a copy
  }
  pyodide.pyimport("sys").path.append(folder);
}
