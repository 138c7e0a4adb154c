import fs from "node:fs";
import path from "node:path";
import { type Held, idsOf } from "../core/case.ts";
import { AndonError } from "../core/error.ts";
import type { Tree } from "../core/reading.ts";
import { outdated, type Seen, seenOf } from "../core/seen.ts";
import { isFinished, rootOf } from "../core/steps/step.ts";
import { placeOf } from "../factory/place.ts";
import { copiedPaths, siteOf } from "../loop/site.ts";
import type { Acceptance, Answer } from "../views/acceptance.ts";
import { withTree } from "../views/commit.ts";
import type { RunView } from "../views/summary.ts";
import { changeFiles, fastForward, hasStagedChanges, inTheWay } from "../workspace/apply.ts";
import { atUserDesk, readUserTree, snapshotUser, type UserTree } from "../workspace/base.ts";
import { carrier, commit, mergeTrees, messageOf } from "../workspace/commits.ts";
import { lock } from "../workspace/lock.ts";
import { andonPath, changedPaths, type Repository } from "../workspace/repository.ts";
import { keeping, offer } from "./accept/keep.ts";
import { resultToTake } from "./accept/result.ts";
import { reverify, undoneOf } from "./accept/reverify.ts";
import { type Lessons, lackedBy, lessonsOn } from "./factory/stacked.ts";
import type { Caller } from "./shared/caller.ts";
import { report } from "./shared/holding.ts";
import { asPerson } from "./shared/person.ts";
import { contractOf, type Records, view, withRun } from "./shared/records.ts";

/** `after` are the runs that the same command has taken before this one. */
export type AcceptRequest = { partial?: boolean; keepChecks?: boolean; after?: string[]; seen?: Seen };

/** A person's approval: brings a run's result into their tree, or refuses and changes nothing. */
export const accept = async (caller: Caller, which: string | undefined, request: AcceptRequest): Promise<Acceptance> =>
  withRun(await asPerson(caller.cwd, "accept"), which, async (records, run) => {
    refuseStep(run);
    const unlock = await lock(andonPath(records.repo, "locks", "accept"), caller.signal);
    return { run, ...(await acceptAndKeep(caller, records, run, request).finally(unlock)) };
  });

/** Only the whole is judged under the harness that people have seen. */
export function refuseStep(run: string): string {
  if (rootOf(run) === run) return run;
  throw new AndonError("usage", `${run} is a step.`, `Accept the whole run: andon accept ${rootOf(run)}`);
}

export const EARLIER: Answer = {
  status: "accepted",
  reason: "earlier",
  commit: null,
  files: [],
  verified: false,
  unreadTests: [],
};

/** The caller holds the lock. */
export async function acceptAndKeep(
  caller: Caller,
  records: Records,
  run: string,
  request: AcceptRequest,
): Promise<Answer> {
  const { repo } = records;
  const { keepChecks } = request;
  const seen = view(records, run);
  const refusal = request.seen && outdated(run, seen, request.seen);
  if (refusal) throw refusal;
  if (!keepChecks) {
    const answer = await acceptRun(caller, records, run, request);
    return answer.status === "accepted" ? { ...answer, keepable: offer(repo, seen) } : answer;
  }
  const planned = keeping(repo, seen);
  if (!planned) {
    const why = seen.summary.status === "done" ? "had no checks of its own" : "is not done";
    throw new AndonError("usage", `${run} ${why}, so there is nothing to keep.`, "Leave out --keep-checks.");
  }
  if (planned.clashes.length > 0) return { status: "refused", reason: "clash", checks: planned.clashes };
  const answer: Answer = isTaken(seen) ? EARLIER : await acceptRun(caller, records, run, request);
  if (answer.status !== "accepted") return answer;
  // Read again: the file may have been edited while the result was verified.
  const { file, text, added, checks, clashes } = keeping(repo, seen) ?? planned;
  if (added.length > 0) fs.writeFileSync(path.join(repo.root, file), text);
  return clashes.length > 0 ? { ...answer, keepable: checks } : { ...answer, kept: checks };
}

/** Whether its latest result has been accepted. */
const isTaken = ({ events }: RunView): boolean =>
  events.findLast((event) => event.type === "accepted" || (event.type === "finished" && event.op === "commit"))
    ?.type === "accepted";

async function acceptRun(caller: Caller, records: Records, run: string, request: AcceptRequest): Promise<Answer> {
  const { partial, after = [] } = request;
  const { repo } = records;
  const seen = view(records, run);
  const taking = resultToTake(seen, partial);
  if ("status" in taking) return taking;
  const [{ result }, { summary, state }] = [taking, seen];
  const site = siteOf(repo, contractOf(seen));
  const user = await readUserTree(repo, copiedPaths(site.contract));
  const needs = await lackedBy(records, run, user);
  if (needs.length > 0) return { status: "refused", reason: "needs", needs };

  const merged = await mergeRun(repo, seen, result, user.tree);
  if (merged.conflicts.length > 0) return { status: "refused", reason: "conflict", files: merged.conflicts };
  const { tree } = merged;
  const unreadTests = state.approvals.flatMap(({ by, files }) => (by === "yes" ? files : []));
  if (tree === user.tree) {
    // Nothing was taken in, so no commit is put down to the run. It only stops asking.
    placeOf(records, site.contract.project).line.append(run, { type: "dismissed" });
    return { status: "accepted", reason: "unchanged", commit: null, files: [], verified: false, unreadTests };
  }
  const blocked = await inTheWay(repo, user.tree, tree);
  if (blocked.length > 0) return { status: "refused", reason: "conflict", files: blocked };

  const hasMoved = user.tree !== state.base;
  if (hasMoved) caller.say(`Your tree has moved since ${run} began, so the result is verified again on it.`);
  const taught = await lessonsOn(caller, records, { run, result, project: site.contract.project }, tree);
  const offered = taught && (await inTheWay(repo, tree, taught.tree)).length === 0 ? taught : undefined;
  const verified = hasMoved || offered !== undefined;
  const { red, lessons } = verified
    ? await verify(caller, records, { run, user, tree, lessons: offered })
    : { red: [], lessons: undefined };
  if (taught && !lessons && red.length === 0)
    caller.say(
      `note: The lessons of ${run} are left out: they would ${offered ? "turn a check red" : "replace a file"}.`,
    );
  if (red.length > 0) return regression(red);
  for (const earlier of after) {
    const undone = await undoneOf(caller, records, earlier, user, tree);
    if (undone.length > 0) return regression(undone, earlier);
  }

  return atUserDesk(repo, async (desk): Promise<Answer> => {
    const now = await snapshotUser(repo, desk, copiedPaths(site.contract));
    if (now.tree !== user.tree || now.head !== user.head) return { status: "refused", reason: "moved" };
    // Verifying takes time, in which someone may have let the run go on.
    const refusal = outdated(run, view(records, run), seenOf(seen));
    if (refusal) throw refusal;
    let made: string | null = null;
    if (user.isHead && !(await hasStagedChanges(repo))) {
      const message = withTree(await messageOf(repo, result), tree);
      made = user.head === summary.base ? result : await commit(repo, { tree, parent: user.head, message });
      await fastForward(repo, lessons ? await commit(repo, { ...lessons, parent: made }) : made);
    } else {
      await changeFiles(desk, user.tree, lessons?.tree ?? tree);
    }
    report(records, run, { type: "accepted", commit: made });
    const files = await changedPaths(repo, user.tree, tree);
    return {
      status: "accepted",
      reason: made ? "committed" : "applied",
      commit: made,
      files,
      verified,
      unreadTests,
      lessons: lessons?.files,
      open: isFinished(taking.outcome) ? undefined : summary.open,
    };
  });
}

/** Where an earlier result of this run was taken and is in the way, only what came after it is merged. */
async function mergeRun(
  repo: Repository,
  { summary, events }: RunView,
  result: string,
  onto: Tree,
): ReturnType<typeof mergeTrees> {
  const merged = await mergeTrees(repo, { base: summary.base, result, onto });
  const taken = events.findLast(({ type }) => type === "accepted")?.seq ?? 0;
  const earlier = events.slice(0, taken).findLast((event) => event.type === "finished" && event.op === "commit");
  if (merged.conflicts.length === 0 || !earlier || earlier.commit === result) return merged;
  const since = await carrier(repo, { tree: `${result}^{tree}`, parent: earlier.commit, message: "The later work" });
  return mergeTrees(repo, { base: earlier.commit, result: since, onto });
}

type Merge = { run: string; user: UserTree; tree: Tree; lessons?: Lessons };

/** Lessons are files like any other to a linter, so they are read too, and stay only where they do no harm. */
const verify = (
  caller: Caller,
  records: Records,
  { run, user, tree, lessons }: Merge,
): Promise<{ red: Held[]; lessons?: Lessons }> =>
  reverify(caller, records, run, user, async (read) => {
    const redOn = async (one: Tree): Promise<Held[]> => {
      const { red, blind } = await read(one);
      return red.length > 0 ? red : blind;
    };
    if (lessons && (await redOn(lessons.tree)).length === 0) return { red: [], lessons };
    return { red: await redOn(tree) };
  });

const regression = (red: Held[], undoes?: string): Answer => ({
  status: "refused",
  reason: "regression",
  open: idsOf(red),
  cases: red.slice(0, 10),
  undoes,
});
