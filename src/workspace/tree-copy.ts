// A throwaway copy of a tree, so that the gates and scripts that judge a change are not the ones that it edited.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Tree } from "../core/reading.ts";
import { git, gitList } from "./git.ts";
import { CONFIG, GATES } from "./project.ts";
import type { Repository } from "./repository.ts";
import { scriptRunner } from "./script.ts";

export type TreeCopy = {
  /** The project's folder, with its `andon.yaml` and its gates at least. */
  contract(): Promise<string>;
  /** Runs a script in the project's folder of the whole tree. */
  runScript: ReturnType<typeof scriptRunner>;
};

/** No tree holds what is installed, so a script gets that from the user's files. */
const INSTALLED = ["node_modules", ".venv"];

/** Nothing is copied until it is asked for. */
export async function withTreeCopy<T>(
  repo: Repository,
  { tree, project }: { tree: Tree; project: string },
  use: (copy: TreeCopy) => Promise<T>,
): Promise<T> {
  let temp: string | undefined;
  let whole: Promise<string> | undefined;

  async function write(name: string, files?: string[]): Promise<string> {
    temp ??= fs.mkdtempSync(path.join(os.tmpdir(), "andon-gates-"));
    const cwd = path.join(temp, name);
    fs.mkdirSync(path.join(cwd, project), { recursive: true });
    const env = { GIT_DIR: repo.gitDir, GIT_WORK_TREE: cwd, GIT_INDEX_FILE: `${cwd}.index`, GIT_LFS_SKIP_SMUDGE: "1" };
    const settings = ["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"];
    await git([...settings, "read-tree", tree], { cwd, env });
    const input = files?.map((file) => `${file}\0`).join("");
    await git([...settings, "checkout-index", "--force", ...(files ? ["-z", "--stdin"] : ["--all"])], {
      cwd,
      env,
      input,
    });
    return cwd;
  }

  async function writeWhole(): Promise<string> {
    const top = await write("whole");
    const places = [...new Set(["", project])].flatMap((dir) => INSTALLED.map((name) => path.join(dir, name)));
    for (const place of places.filter((place) => fs.existsSync(path.join(repo.root, place)))) {
      // What git tracks there is part of the change.
      const tracked = await git(["ls-files", "--", `:(literal)${place}`], { cwd: repo.root });
      if (tracked === "" && !fs.lstatSync(path.join(top, place), { throwIfNoEntry: false })) {
        fs.symlinkSync(path.join(repo.root, place), path.join(top, place));
      }
    }
    return path.join(top, project);
  }
  const all = (): Promise<string> => {
    whole ??= writeWhole();
    return whole;
  };

  async function contract(): Promise<string> {
    const places = [CONFIG, path.dirname(GATES)].map((place) => `:(literal)${path.join(project, place)}`);
    const entries = await gitList(["ls-tree", "-r", "-z", "--full-tree", tree, "--", ...places], { cwd: repo.root });
    // A symbolic link may lead anywhere in the tree.
    if (entries.some((entry) => entry.startsWith("120000"))) return all();
    const files = entries.map((entry) => entry.slice(entry.indexOf("\t") + 1));
    return path.join(await write("contract", files), project);
  }

  try {
    return await use({ contract, runScript: async (command, input) => scriptRunner(await all())(command, input) });
  } finally {
    if (temp) fs.rmSync(temp, { recursive: true, force: true });
  }
}
