import { AndonError } from "../core/error.ts";
import { cargo } from "./cargo.ts";
import { go } from "./go.ts";
import { jvm } from "./jvm.ts";
import { make } from "./make.ts";
import { merge, type Part } from "./merge.ts";
import { node } from "./node/index.ts";
import { foldersWith, within } from "./project.ts";
import { python } from "./python/index.ts";
import type { Draft, Project, Toolchain } from "./toolchain.ts";

export const toolchains: Toolchain[] = [node, python, go, cargo, jvm];

/** What `andon.yaml` should say for this project, or undefined where nothing in it is recognised. */
export function draftFor(project: Project): Draft | undefined {
  const all = toolchains.flatMap((toolchain) => partsOf(project, toolchain));
  const tested = all.filter(({ draft }) => !draft.untested && !draft.lacks);
  const fallback = tested.some(({ dir }) => dir === ".") ? undefined : make.detect(project);
  if (fallback) tested.unshift({ draft: fallback, dir: ".", label: make.name });

  const lacking = all
    .filter(({ draft }) => draft.lacks && (!draft.untested || tested.length === 0))
    .map(({ draft }) => draft);
  const [first] = lacking;
  if (first && tested.length === 0) {
    const message = `This project (${first.found.join(", ")}) needs \`${first.lacks}\`, which is not on PATH.`;
    throw new AndonError("setup", message, `Install ${first.lacks}, then run \`andon init\` again.`);
  }

  // Beside real tests, a manifest without any is tooling, such as a formatter's package.json.
  const parts = tested.length > 0 ? tested : all.filter(({ dir }) => dir === ".");
  if (parts.length === 0) return undefined;
  const draft = merge(parts);
  draft.found.push(
    ...lacking.map(({ found, lacks }) => `${found.join(", ")} (not checked: \`${lacks}\` is not on PATH)`),
  );
  return tested.length > 0 ? draft : { ...draft, untested: true };
}

/** The root, or else the outermost folders, where the toolchain finds tests. It sees to what lies below those. */
function partsOf(project: Project, toolchain: Toolchain): Part[] {
  const parts: Part[] = [];
  for (const dir of new Set([".", ...foldersWith(project, toolchain.manifests)])) {
    const covered = parts.some((part) => !part.draft.untested && (part.dir === "." || dir.startsWith(`${part.dir}/`)));
    // A manifest among tests is a fixture.
    if (covered || /(^|\/)(tests?|__tests__|docs?)(\/|$)/.test(dir)) continue;
    const draft = toolchain.detect(within(project, dir));
    if (draft) parts.push({ draft, dir, label: dir === "." ? toolchain.name : dir });
  }
  return parts;
}
