// Roles outside a run, where there is no base: a file is what its name and the work tree say.
import fs from "node:fs";
import path from "node:path";
import type { Harness } from "../../harness/harness.ts";
import { harnessFor } from "../../harness/index.ts";

export const harnessIn = (root: string, project: string): Promise<Harness> =>
  harnessFor(
    { project, commands: [], protect: [], unprotect: [] },
    {
      files: async () => [],
      read: async (files) =>
        new Map(
          files
            .filter((file) => fs.existsSync(path.join(root, file)) && fs.statSync(path.join(root, file)).isFile())
            .map((file) => [file, fs.readFileSync(path.join(root, file), "utf8")]),
        ),
    },
  );
