import type { RunView } from "../views/summary.ts";
import { diff } from "../workspace/repository.ts";
import { contractOf, type Records } from "./records.ts";

/** A run that waits for approval comes with what there is to approve. */
export async function withApproval({ repo }: Records, seen: RunView): Promise<RunView> {
  const { proposed, harness, outcome } = seen.state;
  if (!proposed || outcome?.reason !== "approval") return seen;
  const { siteOf } = await import("../loop/site.ts");
  const approval = {
    phase: proposed.phase,
    files: proposed.harnessFiles,
    dropped: proposed.proposal?.dropped ?? [],
    diff: siteOf(repo, contractOf(seen)).mask(await diff(repo, harness, proposed.harness)),
  };
  return { ...seen, summary: { ...seen.summary, approval } };
}
