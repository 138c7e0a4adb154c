import { chain, inFolder } from "../shell.ts";
import type { Manager } from "./manager.ts";
import { builtFolders, dependsOn, type Package } from "./package.ts";
import { runScript } from "./script.ts";
import { TEST_FILE } from "./tests.ts";

/** Whether installing would run a `prepare` script that does more than set up git hooks. */
export const prepares = ({ scripts }: Package): boolean =>
  scripts.has("prepare") &&
  !/^[^&;]*\b(husky|lefthook|simple-git-hooks|hooksPath)\b[^&;]*$/.test(scripts.get("prepare") ?? "");

/**
 * Runs the `prepare` scripts that setup left out, and builds the packages whose output a test or another package
 * imports, unless the test script has `built` them. `packages` are in dependency order.
 */
export function buildOf(root: Package, packages: Package[], manager: Manager, built: boolean): string | undefined {
  const all = [...packages, root];
  const imported = (item: Package): boolean =>
    builtFolders(item).length > 0 && (all.some((other) => dependsOn(other, item)) || testsOutput(item));
  const scriptOf = (item: Package): string | undefined =>
    ["build", "compile"].find((name) => item.scripts.has(name)) ?? (prepares(item) ? "prepare" : undefined);

  // A package with no build of its own leaves it to the root.
  const builders = all.filter(imported).map((item) => (scriptOf(item) ? item : root));
  const needed = builders.includes(root) && packages.length > 0 ? [root] : builders;
  const scripts = all.flatMap((item) => {
    const prepare = manager.installUnprepared && prepares(item) ? "prepare" : undefined;
    const build = !built && needed.includes(item) ? scriptOf(item) : undefined;
    const preparesByBuilding = prepare && build && new RegExp(`\\b${build}\\b`).test(item.scripts.get(prepare) ?? "");
    const names = new Set(preparesByBuilding ? [prepare] : [prepare, build]);
    return [...names].map((name) => name && inFolder(item.dir, runScript(manager, name)));
  });
  return chain(scripts);
}

/** Whether the package's tests reach its built files: by their folder, by its name or by its root. */
function testsOutput(item: Package): boolean {
  const folders = builtFolders(item);
  const texts = item.project.files.filter((file) => TEST_FILE.test(file)).map((file) => item.project.read(file) ?? "");
  const paths = [
    ...texts.flatMap((text) => text.match(/(?<=["'`])[@\w./-]+(?=["'`])/g) ?? []),
    ...(item.scripts.get("test")?.split(/[\s"']+/) ?? []),
  ];
  return paths.some(
    (path) =>
      /^\.\.(\/\.\.)*\/?$/.test(path) ||
      `${path}/`.startsWith(`${item.name}/`) ||
      path.split("/").some((part) => folders.includes(part)),
  );
}
