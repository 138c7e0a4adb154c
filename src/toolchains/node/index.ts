import type { Toolchain } from "../toolchain.ts";

const run = 'node --test --test-reporter=junit --test-reporter-destination="$ANDON_REPORT"';

export const node: Toolchain = {
  name: "node",
  detect: (project) =>
    project.files.includes("package.json")
      ? { found: ["node:test"], checks: { tests: { run, report: "junit" } } }
      : undefined,
};
