import { bare } from "./project.ts";
import type { Toolchain } from "./toolchain.ts";

/** The last resort: it tells nothing but an exit code. */
export const make: Toolchain = {
  name: "make",
  manifests: ["GNUmakefile", "makefile", "Makefile"],
  detect(project) {
    const file = make.manifests.find((name) => project.files.includes(name));
    const text = (file && project.read(file)) ?? "";
    const target = ["test", "tests", "check"].find((name) =>
      new RegExp(`^([\\w-]+ +)*${name}( +[\\w-]+)* *::?(?![:=])`, "m").test(text),
    );
    if (!target || !project.has("make")) return undefined;
    // Without -B, a folder called `test` makes the target up to date, and green.
    const phony = new RegExp(`^\\.PHONY *:.* ${target}( |$)`, "m").test(text);
    const shadowed = !phony && project.files.some((path) => path === target || path.startsWith(`${target}/`));
    const run = `make ${shadowed ? "-B " : ""}${target}`;
    return {
      found: [bare(run)],
      checks: { tests: { run } },
    };
  },
};
