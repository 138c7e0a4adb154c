import { posix } from "node:path";
import picomatch from "picomatch";
import { parse as parseYaml } from "yaml";
import { at, entries, manifest, strings, within } from "../project.ts";
import type { Project } from "../toolchain.ts";

export type Package = {
  dir: string;
  /** Its own folder. */
  project: Project;
  json: unknown;
  name: string | undefined;
  scripts: Map<string, string>;
  /** Version ranges by package name. */
  dependencies: Map<string, string>;
};

const textEntries = (value: unknown): [string, string][] =>
  entries(value).filter((entry): entry is [string, string] => typeof entry[1] === "string");

export function readPackage(root: Project, dir: string): Package | undefined {
  const project = within(root, dir);
  const json = manifest(project, "package.json", JSON.parse);
  if (!json) return undefined;
  const kinds = ["peerDependencies", "optionalDependencies", "dependencies", "devDependencies"];
  return {
    dir,
    project,
    json,
    name: strings(at(json, "name"))[0],
    // `npm init` writes a test script that only fails.
    scripts: new Map(
      textEntries(at(json, "scripts")).filter(([, text]) => text.trim() && !/no test specified/.test(text)),
    ),
    dependencies: new Map(kinds.flatMap((kind) => textEntries(at(json, kind)))),
  };
}

/** The packages of the workspace, each after those that it depends on. */
export function members(root: Package): Package[] {
  const patterns = [
    at(manifest(root.project, "pnpm-workspace.yaml", parseYaml), "packages"),
    at(root.json, "workspaces"),
    at(root.json, "workspaces", "packages"),
  ].flatMap(strings);
  const globs = (negated: boolean): string[] =>
    patterns
      .filter((glob) => glob.startsWith("!") === negated)
      .map((glob) => posix.join(glob.replace(/^!/, ""), "package.json"));
  const matches = picomatch(globs(false), { ignore: [...globs(true), "**/node_modules/**", "package.json"] });
  const all = root.project.files
    .filter((file) => matches(file))
    .flatMap((file) => readPackage(root.project, posix.dirname(file)) ?? []);

  const seen = new Set<Package>();
  const visit = (item: Package): Package[] => {
    if (seen.has(item)) return [];
    seen.add(item);
    return [...all.filter((other) => dependsOn(item, other)).flatMap(visit), item];
  };
  return all.flatMap(visit);
}

export const dependsOn = (item: Package, other: Package): boolean =>
  other.name !== undefined && item.dependencies.has(other.name);

/** The top folders of the entry points that git does not hold: a build makes them. */
export function builtFolders({ json, project }: Package): string[] {
  const leaves = (value: unknown): string[] => [
    ...strings(value),
    ...entries(value).flatMap(([, inner]) => leaves(inner)),
  ];
  const paths = ["main", "module", "types", "exports", "bin"].flatMap((key) => leaves(at(json, key)));
  const tops = paths
    .map((path) => posix.normalize(path).split("/")[0] ?? "")
    .filter((top) => !top.includes("*") && top !== ".");
  const tracked = (top: string): boolean =>
    project.files.some((file) => file === top || file === `${top}.js` || file.startsWith(`${top}/`));
  return [...new Set(tops)].filter((top) => !tracked(top));
}
