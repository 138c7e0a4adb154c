// Where a Lean file's project lies, and which of its modules the file imports.
import fs from "node:fs";
import path from "node:path";

export type Module = {
  name: string;
  file: string;
  /** What it imports from the toolchain or from a package. */
  foreign: string[];
};

/** The nearest folder with a lakefile, up to `top`. */
export function lakeRootOf(file: string, top: string): string | undefined {
  for (let dir = path.dirname(file); dir.startsWith(top); dir = path.dirname(dir)) {
    if (["lakefile.lean", "lakefile.toml"].some((name) => fs.existsSync(path.join(dir, name)))) return dir;
  }
  return undefined;
}

const PART = "(?:«[^»]*»|[^\\s.«]+)";
const IMPORT = new RegExp(`^\\s*(?:(?:module|prelude|public|meta)\\s+)*import\\s+(?:all\\s+)?(${PART}(?:\\.${PART})*)`);

export const partsOf = (name: string): string[] =>
  (name.match(new RegExp(PART, "g")) ?? []).map((part) => part.replace(/^«|»$/g, ""));

export function importsIn(source: string): string[] {
  let [depth, text] = [0, ""];
  for (const [token] of source.matchAll(/\/-|-\/|--(?!\/)|\n|[^-/\n]+|./g)) {
    // A line comment has the depth -1.
    if (depth < 0) depth = token === "\n" ? 0 : -1;
    else if (token === "/-") depth++;
    else if (depth > 0) depth -= Number(token === "-/");
    else if (token === "--") depth = -1;
    else {
      text += token;
      continue;
    }
    text += " ";
  }
  const names: string[] = [];
  for (let found = IMPORT.exec(text); found; found = IMPORT.exec(text)) {
    names.push(found[1] ?? "");
    text = text.slice(found[0].length);
  }
  return names;
}

/** The modules under `sources` that `file` needs, each after its imports. The file's own is the last. */
export function modulesFor(file: string, sources: string[]): Module[] {
  const [modules, seen]: [Module[], Set<string>] = [[], new Set()];
  const sourceOf = (name: string): string | undefined =>
    sources.map((dir) => `${path.join(dir, ...partsOf(name))}.lean`).find((place) => fs.existsSync(place));
  function visit(name: string, place: string): void {
    if (seen.has(place)) return;
    seen.add(place);
    const foreign: string[] = [];
    for (const imported of importsIn(fs.readFileSync(place, "utf8"))) {
      const source = sourceOf(imported);
      if (source) visit(imported, source);
      else foreign.push(imported);
    }
    modules.push({ name, file: place, foreign });
  }
  const [home = path.dirname(file)] = sources
    .filter((dir) => file.startsWith(dir + path.sep))
    .sort((a, b) => b.length - a.length);
  const parts = path
    .relative(home, file)
    .replace(/\.lean$/, "")
    .split(path.sep);
  visit(parts.map((part) => `«${part}»`).join("."), file);
  return modules;
}
