// A tree with its source broken on purpose, to see whether the checks notice.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Tree } from "../core/reading.ts";
import type { Repository } from "./repository.ts";
import { gitAt, listAt } from "./snapshot.ts";

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|scala|rb|php|cs|swift|exs?|c|cc|cpp)$/;
const OTHER_FOLDER =
  /(?:^|\/)(?:\.[^/]+|_*(?:tests?|specs?|mocks?|fixtures?)_*|e2e|testdata|scripts?|tools?|docs?|examples?)\//i;
const OTHER_FILE = /^\.|(?:^|[._-])(?:conf)?(?:tests?|spec|config|setup|build)[._-]|Tests?\.\w+$/;

const NONSENSE = Buffer.from('andon broke this file on purpose ))) "\n');

/** Every source file below `project` is broken at once, since any one of them might have no test. */
export async function spoil(repo: Repository, tree: Tree, project: string): Promise<{ tree: Tree; files: string[] }> {
  const temp = fs.mkdtempSync(path.join(os.tmpdir(), "andon-index-"));
  try {
    const desk = { dir: temp, index: path.join(temp, "index"), gitDir: repo.gitDir };
    await gitAt(desk, ["read-tree", tree]);
    const files = (await listAt(desk, ["ls-files", "-z"])).filter((file) => {
      const within = path.relative(project, file);
      return SOURCE.test(file) && !OTHER_FOLDER.test(within) && !OTHER_FILE.test(path.basename(file));
    });
    const blob = await gitAt(desk, ["hash-object", "-w", "--stdin"], NONSENSE);
    const entries = files.map((file) => `100644 ${blob}\t${file}\0`).join("");
    await gitAt(desk, ["update-index", "-z", "--index-info"], Buffer.from(entries));
    return { tree: await gitAt(desk, ["write-tree"]), files };
  } finally {
    fs.rmSync(temp, { recursive: true, force: true });
  }
}
