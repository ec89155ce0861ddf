// Runs Python files under the locked Pyodide: in_pyodide.js FOLDER FILE...
// The folder is mounted as /build, and a file that is an archive is made importable.
// With no arguments, it prints the folder of Pyodide's own files.

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import { decompress, extract } from "../bridge/worker/unpack.js";

const [folder, ...files] = Deno.args;
if (folder) {
  // A fixed seed gives the same bytecode each time. The columns in tracebacks take a sixth of it.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/build", folder);
  for (const file of files) {
    if (file.endsWith(".py")) pyodide.runPython(await Deno.readTextFile(file));
    else extract(pyodide, decompress(pyodide, await Deno.readFile(file)), "/libraries");
  }
} else console.log(fileURLToPath(new URL(".", import.meta.resolve("pyodide"))));
