// Builds dist/. Everything but the native SQLite binding is bundled, in chunks that load when a command needs them.
import fs from "node:fs";
import path from "node:path";
import { install, root } from "./install.mjs";

install();
const { build } = await import("esbuild");
const dist = path.join(root, "dist");

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: { andon: "src/main.ts" },
  outdir: dist,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: ["@photostructure/sqlite"],
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  write: false,
});

// Files are swapped in one by one and old chunks linger for an hour, so a build does not break an andon that is running.
fs.mkdirSync(dist, { recursive: true });
const isEntry = (file) => file.path.endsWith(`${path.sep}andon.js`);
for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
  const draft = `${file.path}.${process.pid}`;
  fs.writeFileSync(draft, file.contents, { mode: isEntry(file) ? 0o755 : 0o644 });
  fs.renameSync(draft, file.path);
}
const lingerMs = process.env.npm_lifecycle_event === "prepare" ? 0 : 3_600_000;
const current = new Set(outputFiles.map((file) => file.path));
for (const file of fs.readdirSync(dist).map((name) => path.join(dist, name))) {
  const written = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (!current.has(file) && Date.now() - written >= lingerMs) fs.rmSync(file, { force: true });
}
