// Tries a contract for real. `init` and `doctor` share it.
import { agentFor } from "../agents/index.ts";
import { formats } from "../checks/formats/index.ts";
import { agentLabel, type Contract } from "../contract/contract.ts";
import { type Case, EVERY_CHECK, isPlaceholder, isRed } from "../core/case.ts";
import { AndonError } from "../core/error.ts";
import { normalise } from "../core/normalise.ts";
import { duration } from "../core/quantities.ts";
import type { Reading } from "../core/reading.ts";
import { count, tail } from "../core/text.ts";
import { copiedPaths, type Site } from "../loop/site.ts";
import type { Finding } from "../views/health.ts";
import { tallyLines } from "../views/verdict.ts";
import { readUserTree } from "../workspace/base.ts";
import { isOnPath } from "../workspace/process.ts";
import { spoil } from "../workspace/spoil.ts";
import type { Caller } from "./caller.ts";
import { verdictOf } from "./check.ts";
import { copyNotices, meterNotices } from "./notices.ts";
import { type Scale, withScale } from "./settle.ts";

/** A step that fails for a reason that a person can mend is a finding, and the others go on. */
export async function attempt(name: string, step: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof AndonError)) throw error;
    return [{ name, status: "fail", message: error.message, hint: error.hint }];
  }
}

export const examineAgents = (contract: Contract, absent: Finding["status"]): Finding[] =>
  contract.ladder.map((choice): Finding => {
    const { program } = agentFor(choice);
    const message = [agentLabel(choice), ...meterNotices({ ...contract, ladder: [choice] })].join("\n");
    if (choice.command !== undefined || !program || isOnPath(program)) return { name: "agent", status: "ok", message };
    const hint = "Install it and log in, or name another under `agent` in andon.yaml.";
    return { name: "agent", status: absent, message: `\`${program}\` is not on PATH.`, hint };
  });

export const examineChecks = (caller: Caller, site: Site): Promise<Finding[]> =>
  attempt("checks", async () => {
    const { tree, head, notices } = await readUserTree(site.repo, copiedPaths(site.contract));
    const warnings = [...notices, ...copyNotices(site.repo, site.contract)];
    return withScale(caller, site, head, async (scale) => {
      const first = await scale.once(tree);
      if (first.broken) throw new AndonError("setup", first.broken.message, first.broken.hint);
      const tally = tallyLines(verdictOf({ cases: first.cases, flaky: [], first }));
      const message = [...tally, `One reading takes ${duration(first.took)}.`].join("\n");
      const hiding = first.cases.filter(isPlaceholder).slice(0, 3);
      return [
        ...warnings.map((text): Finding => ({ name: "tree", status: "warn", message: text })),
        { name: "checks", status: "ok", message },
        ...hiding.map(
          ({ id, message }): Finding => ({
            name: "checks",
            status: "warn",
            message: `${id} hides its cases:\n${tail(message ?? "", 600)}`,
          }),
        ),
        ...(await probe(caller, site, scale, first)),
      ];
    });
  });

/** A check can measure the wrong code: an editable install or a stale build that points at the user's tree. */
async function probe(caller: Caller, { repo, contract }: Site, scale: Scale, before: Reading): Promise<Finding[]> {
  const spoilt = await spoil(repo, before.tree, contract.project);
  const name = "probe";
  if (spoilt.files.length === 0) return [{ name, status: "warn", message: "No source file was found to break." }];
  caller.doing("reading a copy with its source broken");
  const after = await scale.once(spoilt.tree);

  const failure = ({ id, message = "" }: Case): string => `${id}\n${normalise(message)}`;
  const known = new Set(before.cases.filter(isRed).map(failure));
  const noticed = new Set(
    after.cases.filter((item) => isRed(item) && !known.has(failure(item))).map(({ check }) => check),
  );
  // A linter sees the checkout's files even where the tests import another copy of them.
  const tests = contract.checks.filter(({ report }) =>
    formats.some((format) => format.name === report && !format.lint),
  );
  const blind = (tests.length > 0 || noticed.size > 0 ? tests : contract.checks).filter(
    (check) => !noticed.has(check.name),
  );
  const broke = `With ${count(spoilt.files.length, "source file")} broken in a throwaway tree`;
  if (blind.length === 0 || noticed.has(EVERY_CHECK)) {
    const who = noticed.has(EVERY_CHECK) ? "the build" : [...noticed].join(", ");
    return [{ name, status: "ok", message: `${broke}, ${who} turned red.` }];
  }
  const message = `${broke}, nothing turned red in ${blind.map((check) => check.name).join(", ")}.`;
  const hint =
    "It may measure other code, such as an installed copy. Have `setup` and `build` work inside the checkout.";
  return [{ name, status: "warn", message, hint }];
}
