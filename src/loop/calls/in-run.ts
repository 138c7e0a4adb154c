// Judges a tool call by the run's stored rules, with the agent's checkout as the repository.
import type { CallVerdict, ToolCall } from "../../core/call.ts";
import { blocks, type Firing } from "../../core/firing.ts";
import { mapStrings } from "../../core/secrets.ts";
import { clip, plain } from "../../core/text.ts";
import { enforce, redactLine } from "../../gates/enforce.ts";
import type { RunScript } from "../../gates/scene.ts";
import type { Harness } from "../../harness/harness.ts";
import { recordFirings } from "../../ledger/gates.ts";
import { realPath } from "../../workspace/locate.ts";
import { withTreeCopy } from "../../workspace/tree-copy.ts";
import { harnessOf } from "../pinning.ts";
import type { Run } from "../run.ts";
import { type Desk, openDesk } from "./desk.ts";
import { sparingIgnored } from "./ignored.ts";
import { draftsIn, subjectOf } from "./subject.ts";

/** The agent may change a test and ask, so the round decides on those. */
const softened = (firing: Firing): Firing => (firing.guardsHarness ? { ...firing, tier: "warn" } : firing);

/** The hooks are answered for as long as `use` lasts. A gate's script runs as the base has it. */
export function withDesk<T>(run: Run, checkout: string, scratch: string, use: (desk: Desk) => Promise<T>): Promise<T> {
  const { repo, contract } = run.site;
  return withTreeCopy(repo, { tree: run.state.base, project: contract.project }, async ({ runScript }) => {
    const desk = await openDesk(scratch, judgeIn(run, checkout, runScript));
    return use(desk).finally(desk.close);
  });
}

function judgeIn(run: Run, checkout: string, runScript: RunScript): (call: ToolCall) => Promise<CallVerdict> {
  const { repo, contract, mask } = run.site;
  const safe = (text: string): string => mask(plain(text));
  let known: Promise<Harness> | undefined;
  const harness = (): Promise<Harness> => {
    known ??= harnessOf(run.site, run.state.base);
    return known;
  };
  return async (call) => {
    const subject = await subjectOf(
      { ...call, cwd: realPath(call.cwd) },
      await draftsIn(call),
      realPath(checkout),
      harness,
    );
    const enforced = await enforce(contract.rules, subject, runScript);
    if (enforced.fired.length === 0) return { fired: [], notices: [] };
    const command = call.line && clip(safe(await redactLine(call.line)), 2_000);
    const firings = mapStrings((await sparingIgnored(enforced.fired, contract.rules, repo.root)).map(softened), safe);
    const fired = recordFirings(run.ledger, firings, { place: "tool", run: run.name, command });
    if (fired.some(blocks)) run.record({ type: "refused", fired: fired.filter(blocks) });
    return { fired, notices: [] };
  };
}
