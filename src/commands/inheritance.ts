// A new run pins the tests as it finds them. In the user's tree, those may be what an unfinished run's agent left.
import path from "node:path";
import { AndonError } from "../core/error.ts";
import { isFinished } from "../core/steps/step.ts";
import { oneLine } from "../core/text.ts";
import { CONFIG } from "../workspace/project.ts";
import { changedPaths } from "../workspace/repository.ts";
import { harnessIn } from "./hook/harness.ts";
import { type Records, view } from "./records.ts";

type Start = { tree: string; head: string | undefined; project: string };

/** Refuses tests that were changed or deleted since then and are not committed. Returns a notice of the other such changes. */
export async function checkInheritance(records: Records, { tree, head, project }: Start): Promise<string[]> {
  const { repo, ledger } = records;
  const name = ledger.lastHere(repo.root);
  if (name === undefined) return [];
  const { outcome, baseline, checkpoint, base } = view(records, name).state;
  if (!baseline || (outcome && isFinished(outcome))) return [];
  const harness = await harnessIn(repo.root, project);
  const changed = await changedPaths(repo, checkpoint?.tree ?? base, tree, "DMT");
  const contract = path.join(project, CONFIG);
  const pinned = changed.filter((file) => file === contract || ["test", "config"].includes(harness.roleOf(file)));
  if (pinned.length === 0) return [];
  const uncommitted = new Set(head === undefined ? pinned : await changedPaths(repo, head, tree));
  const refused = pinned.filter((file) => file !== contract && uncommitted.has(file));
  const story = (files: string[]): string =>
    `The run ${name} was not done, and what it had pinned is changed or gone: ${oneLine(files.join(", "), 200)}.`;
  if (refused.length === 0) return [`${story(pinned)} This run takes that as given.`];
  throw new AndonError("usage", story(refused), "Put that back. A person who means the change commits it first.");
}
