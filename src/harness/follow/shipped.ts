// Whether a file that a check runs is the code under test.
import { posix as path } from "node:path";
import { parse } from "smol-toml";
import { foldersOf } from "../globs.ts";
import { isTable, tableIn } from "../parts/values.ts";
import type { Trail } from "./trail.ts";

const MANIFESTS = ["package.json", "pyproject.toml", "setup.cfg", "setup.py", "Cargo.toml", "go.mod", "pom.xml"];

const strings = (value: unknown): string[] =>
  typeof value === "string" ? [value] : typeof value === "object" ? Object.values(value ?? {}).flatMap(strings) : [];

const at = (value: unknown, keys: string): unknown =>
  keys.split(".").reduce((inner, key) => (isTable(inner) ? inner[key] : undefined), value);

const PYTHON_KEYS = [
  ...["project.name", "project.scripts", "project.gui-scripts", "tool.poetry.name", "tool.poetry.scripts"],
  ...[
    "tool.poetry.packages",
    "tool.flit.module",
    "tool.setuptools.py-modules",
    "tool.hatch.build.targets.wheel.packages",
  ],
];

/** The top-level modules that the Python project in `dir` ships. */
export async function modulesOf(dir: string, trail: Trail): Promise<string[]> {
  const files = ["pyproject.toml", "setup.cfg", "setup.py"].map((name) => path.join(dir, name));
  const texts = await trail.read(files);
  const [pyproject = "", ...older] = files.map((file) => texts.get(file) ?? "");
  const table = tableIn(pyproject, parse);
  const said = older.join("\n").matchAll(/\bname\s*=\s*["']?([\w-]+)|=\s*([\w.]+):\w+/g);
  const names = [
    ...PYTHON_KEYS.flatMap((keys) => strings(at(table, keys))),
    ...Array.from(said, ([, a, b]) => a ?? b ?? ""),
  ];
  return names.map((name) =>
    name
      .replace(/[.:].*/, "")
      .replaceAll("-", "_")
      .toLowerCase(),
  );
}

/** `entry` where a manifest names the file, and `folder` where it lies in a package's code. */
export async function shippedAs(file: string, project: string, trail: Trail): Promise<"entry" | "folder" | undefined> {
  const dirs = [".", ...foldersOf(file)];
  const texts = await trail.read(dirs.flatMap((dir) => MANIFESTS.map((name) => path.join(dir, name))));
  let found: "folder" | undefined;
  for (const dir of dirs) {
    const inner = dir === "." ? file : file.slice(dir.length + 1);
    const manifest = tableIn(texts.get(path.join(dir, "package.json")) ?? "", JSON.parse);
    const entries = manifest
      ? strings([manifest.main ?? "index.js", manifest.module, manifest.bin, manifest.exports])
      : [];
    if (entries.some((entry) => ["", ".js", "/index.js"].some((end) => path.join(entry + end) === inner)))
      return "entry";
    const isPackage = dir === path.join(project) || MANIFESTS.some((name) => texts.has(path.join(dir, name)));
    const module = inner.replace(/\/.*|\.py$/, "").toLowerCase();
    if (isPackage && /^(src|lib|cmd)\//.test(inner)) found = "folder";
    if (file.endsWith(".py") && (await modulesOf(dir, trail)).includes(module)) found = "folder";
    if (inner === "main.go" && texts.has(path.join(dir, "go.mod"))) return "entry";
  }
  return found;
}
