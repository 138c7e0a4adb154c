// What the harness is for a contract on a base.
import path from "node:path";
import { commandsOf, kindOf, specFilesOf } from "../checks/specs/index.ts";
import { askedBy } from "../contract/contract.ts";
import type { Tree } from "../core/reading.ts";
import type { Base, Harness, Setting } from "../harness/harness.ts";
import { harnessFor } from "../harness/index.ts";
import { gitList } from "../workspace/git.ts";
import { filesIn, readBlobs } from "../workspace/trees.ts";
import { MOST_READ } from "./delta.ts";
import type { Site } from "./site.ts";

export function settingOf({ contract: { project, checks, task, protect, unprotect } }: Site): Setting {
  const [commands, stated] = [checks.flatMap(commandsOf), checks.flatMap(specFilesOf)];
  return { project, commands, task, protect: [...protect, ...stated], unprotect };
}

export const baseOf = ({ repo }: Pick<Site, "repo">, tree: Tree): Base => ({
  files: (folder) =>
    folder === undefined
      ? filesIn(repo, tree)
      : gitList(["ls-tree", "-r", "-z", "--name-only", "--full-tree", tree, "--", `:(literal)${folder}/`], {
          cwd: repo.root,
        }),
  async read(files) {
    const blobs = await readBlobs(
      repo,
      files.map((file) => `${tree}:${file}`),
      MOST_READ,
    );
    return new Map(Array.from(blobs, ([name, bytes]) => [name.slice(tree.length + 1), bytes.toString()]));
  },
});

/** With the files that a specification's own files name in `base`. */
export async function settingAt(site: Site, base: Base): Promise<Setting> {
  const { project, checks } = site.contract;
  const read = async (file: string): Promise<string | undefined> =>
    [...(await base.read([path.join(project, file)])).values()][0];
  const named = await Promise.all(checks.map((check) => kindOf(check)?.pins?.(check, read) ?? []));
  const setting = settingOf(site);
  return { ...setting, protect: [...setting.protect, ...named.flat()] };
}

/** Only a run is kept from changing the context. A branch may be a person's. */
export async function harnessOf(site: Site, tree: Tree, isRun = true): Promise<Harness> {
  const base = baseOf(site, tree);
  return harnessFor({ ...(await settingAt(site, base)), asked: isRun ? askedBy(site.contract) : undefined }, base);
}
