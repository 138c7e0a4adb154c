// The gates have no command of their own, so the measures bundle them as the executable is bundled.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** Bundles `contents`, whose imports count from src/, and returns the file. */
export function bundle(dir, contents) {
  const outfile = path.join(dir, "bundle.cjs");
  fs.symlinkSync(path.join(root, "node_modules"), path.join(dir, "node_modules"));
  const stdin = { contents, resolveDir: path.join(root, "src") };
  buildSync({ stdin, outfile, bundle: true, platform: "node", external: ["@ast-grep/*"], logLevel: "error" });
  return outfile;
}
