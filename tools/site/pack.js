// Runs pack.py under Pyodide: `node pack.js OUTPUT PACKAGE INSTALLED KERNELS`. Only that Python can
// write the bytecode that it will read.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [output, source, installed, kernels] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/output", output);
pyodide.mountNodeFS("/packages/tictacflow", source);
pyodide.mountNodeFS("/installed", installed);
pyodide.mountNodeFS("/kernels", kernels);
try {
  pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
