import type { Toolchain } from "../toolchain.ts";

const run = 'python3 -m pytest --continue-on-collection-errors --junitxml="$ANDON_REPORT"';

export const python: Toolchain = {
  name: "python",
  detect: (project) =>
    project.files.includes("pyproject.toml")
      ? { found: ["pytest"], checks: { tests: { run, report: "junit" } } }
      : undefined,
};
