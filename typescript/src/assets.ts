#!/usr/bin/env node
// `shedding-assets FOLDER` copies there all that a page needs in order to run the engine.

import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const OWN_FILES = ["browser.js", "engine.js", "errors.js", "index.js", "worker.js", "python.zip", "NOTICE.txt"];
const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];

function copyTo(folder: string) {
  const { resolve } = createRequire(import.meta.url);
  mkdirSync(join(folder, "pyodide"), { recursive: true });
  for (const name of OWN_FILES) copyFileSync(new URL(name, import.meta.url), join(folder, name));
  for (const name of PYODIDE_FILES) copyFileSync(resolve(`pyodide/${name}`), join(folder, "pyodide", name));
}

const [folder, ...others] = process.argv.slice(2);
if (!folder || folder.startsWith("-") || others.length) {
  console.error("Usage: shedding-assets FOLDER\nCopies the worker, the engine and Pyodide into a folder that your site serves.");
  process.exit(2);
}
try {
  copyTo(folder);
} catch (error) {
  console.error(`Cannot fill ${folder}: ${(error as Error).message}`);
  process.exit(1);
}
