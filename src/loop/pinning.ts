// What the harness is for a contract on a base.
import { commandsOf, specFilesOf } from "../checks/specs/index.ts";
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

export const harnessOf = (site: Site, base: Tree): Promise<Harness> => harnessFor(settingOf(site), baseOf(site, base));
