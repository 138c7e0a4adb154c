// Builds dist/. Everything but the native packages is bundled, in chunks that load when a command needs them.
import fs from "node:fs";
import path from "node:path";
import { install, root } from "./install.mjs";

install();
const { build, transformSync } = await import("esbuild");
const dist = path.join(root, "dist");
const target = "node20.19";

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: { andon: "src/main.ts" },
  outdir: dist,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target,
  external: ["@photostructure/sqlite", "@ast-grep/*"],
  write: false,
});

// esbuild splits only ES modules, but Node loads CommonJS much faster, and loading is most of a short command's time.
const asCommonJs = {
  format: "cjs",
  platform: "node",
  target,
  // A bundled package hands it to createRequire(), which takes a path too.
  define: { "import.meta.url": "__filename" },
  supported: { "dynamic-import": false },
  logOverride: { "empty-import-meta": "error" },
  tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
};
const files = [
  { path: path.join(dist, "package.json"), text: '{ "type": "commonjs" }\n' },
  ...outputFiles.map((file) => ({ path: file.path, text: transformSync(file.text, asCommonJs).code })),
];

// Files are swapped in one by one and old chunks linger for an hour, so a build does not break an andon that is running.
fs.mkdirSync(dist, { recursive: true });
const isEntry = (file) => file.path.endsWith(`${path.sep}andon.js`);
for (const file of files.toSorted((a, b) => isEntry(a) - isEntry(b))) {
  const draft = `${file.path}.${process.pid}`;
  fs.writeFileSync(draft, file.text, { mode: isEntry(file) ? 0o755 : 0o644 });
  fs.renameSync(draft, file.path);
}
const lingerMs = process.env.npm_lifecycle_event === "prepare" ? 0 : 3_600_000;
const current = new Set(files.map((file) => file.path));
for (const file of fs.readdirSync(dist).map((name) => path.join(dist, name))) {
  const written = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (!current.has(file) && Date.now() - written >= lingerMs) fs.rmSync(file, { force: true });
}
