import path from "node:path";
import picomatch from "picomatch";
import type { Role } from "../core/change.ts";
import type { Base, Harness, Setting } from "./harness.ts";

export async function harnessFor({ project, task, protect, unprotect }: Setting, _base: Base): Promise<Harness> {
  const any = (globs: string[]) => picomatch(globs, { dot: true });
  const own = (globs: string[]) => any(globs.map((glob) => path.posix.join(project, glob)));
  const roles: [Role, (file: string) => boolean][] = [
    ["contract", own(["andon.yaml", ".andon/**", ...(task ? [task] : [])])],
    ["unprotected", own(unprotect)],
    ["config", any(["**/{conftest.py,pytest.py,.npmrc,package.json,pyproject.toml}"])],
    ["test", any(["**/{test,tests}/**", "**/*_test.go", "**/*.test.*"])],
    ["config", own(protect)],
  ];
  return { roleOf: (file) => roles.find(([, has]) => has(file))?.[0] ?? "source", partsOf: () => undefined };
}
