import type { Toolchain } from "./toolchain.ts";

export const go: Toolchain = {
  name: "go",
  detect: (project) =>
    project.files.includes("go.mod")
      ? { found: ["go test"], checks: { tests: { run: "go test -json -count=1 ./...", report: "go" } } }
      : undefined,
};
