// Installs the locked dependencies where they are missing or stale, so that a fresh clone needs no separate step.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function install() {
  const { dependencies, devDependencies } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
  const isInstalled = ([name, version]) => {
    const manifest = path.join(root, "node_modules", name, "package.json");
    return fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, "utf8")).version === version;
  };
  if (Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) return;
  // A global install from a git URL hands its own settings down; these flags undo them.
  const local = ["--global=false", "--location=project", "--prefix", ".", "--include=dev", "--dry-run=false"];
  execFileSync("npm", ["ci", ...local, "--ignore-scripts", "--loglevel=error"], {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
  });
}
