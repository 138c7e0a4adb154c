// A run that an agent starts stands on files that the agent could have written a moment before.
import path from "node:path";
import { AndonError } from "../../core/error.ts";
import { listed, MOST_FILES } from "../../core/proof.ts";
import type { Tree } from "../../core/reading.ts";
import { oneLine } from "../../core/text.ts";
import { deltasBetween } from "../../loop/delta.ts";
import { harnessOf } from "../../loop/pinning.ts";
import type { Site } from "../../loop/site.ts";
import { CONFIG } from "../../workspace/project.ts";
import { changedPaths, holdsAny, resolveRef } from "../../workspace/repository.ts";

/**
 * Refuses a task that is not committed, and a change to a contract that is. What an honest user often has is only
 * named: the `andon.yaml` that `init` has just written, a new gate, and tests in the making.
 */
export async function vetBase(site: Site, tree: Tree): Promise<string[]> {
  const { repo, contract } = site;
  const head = await resolveRef(repo, "HEAD^{tree}");
  const isCommitted = async (file: string): Promise<boolean> =>
    head !== undefined && !file.startsWith("../") && holdsAny(repo, head, [file]);
  const task = contract.task && path.join(contract.project, contract.task);
  if (task && !(await isCommitted(task))) throw refusal([task]);
  if (head === undefined) return ["that a person wrote the contract and the tests: the repository has no commit"];

  const harness = await harnessOf(site, head);
  const isContract = (file: string): boolean => harness.roleOf(file) === "contract";
  const rewritten = (await changedPaths(repo, head, tree, "DMT")).filter(isContract);
  if (rewritten.length > 0) throw refusal(rewritten);

  const config = path.join(contract.project, CONFIG);
  const added = (await changedPaths(repo, head, tree, "A")).filter((file) => isContract(file) && file !== config);
  const deltas = (await deltasBetween(repo, harness, head, tree)).filter((one) => one.harness && !isContract(one.path));
  const named = (how: string, test: (delta: (typeof deltas)[number]) => unknown): string[] =>
    listed(
      deltas.filter(test).map((delta) => delta.path),
      "harness file",
      `${how} since HEAD before the agent started the run, with nobody's approval`,
      MOST_FILES,
    );
  return [
    ...listed(
      [...((await isCommitted(config)) ? [] : [config]), ...added],
      "contract file",
      "not committed when the agent started the run, so perhaps its own",
      MOST_FILES,
    ),
    ...named("deleted", ({ after }) => !after),
    ...named("changed", ({ before, after }) => before && after),
    ...named("added", ({ before }) => !before),
  ].map(site.mask);
}

const refusal = (files: string[]): AndonError =>
  new AndonError(
    "contract",
    `An agent cannot start a run on a contract that differs from HEAD: ${oneLine(files.join(", "), 300)}.`,
    "If you changed it, put it back, and propose checks of your own as `steps`. If the person did, ask them to commit it, or to open the run with `andon run --here`.",
  );
