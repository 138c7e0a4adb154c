import { go } from "./go.ts";
import { node } from "./node/index.ts";
import { python } from "./python/index.ts";
import type { Draft, Project, Toolchain } from "./toolchain.ts";

export const toolchains: Toolchain[] = [node, python, go];

export function draftFor(project: Project): Draft | undefined {
  return toolchains.map((toolchain) => toolchain.detect(project)).find(Boolean);
}
