import fs from "node:fs";
import path from "node:path";
import { nearestConfig } from "../contract/load.ts";
import { loadRules } from "../contract/rules.ts";
import { openContract } from "../contract/specs.ts";
import { expiry, type Facts } from "../core/specs/facts.ts";
import { count } from "../core/values/text.ts";
import { type Site, siteOf } from "../loop/site.ts";
import { sandboxFor } from "../loop/walls.ts";
import { brokenLines } from "../views/firing.ts";
import type { Finding } from "../views/health.ts";
import { git } from "../workspace/git.ts";
import { andonHome } from "../workspace/home.ts";
import { lostGitHooks } from "../workspace/hooks/index.ts";
import { CONFIG, gateFiles, projectOf } from "../workspace/project.ts";
import { findRepository, type Repository } from "../workspace/repository.ts";
import { machineSandbox, type NoSandbox, type Sandbox } from "../workspace/sandbox/index.ts";
import { listSlots, tidySlots } from "../workspace/slots.ts";
import { examineFactory } from "./factory/health.ts";
import { attempt, examineAgents, examineChecks } from "./setup/examine.ts";
import { examinePinning } from "./setup/pinned.ts";
import type { Caller } from "./shared/caller.ts";
import { ledgerFile } from "./shared/records.ts";
import { listRuns } from "./show.ts";

const GATES_ALONE: Finding = {
  name: "contract",
  status: "warn",
  message: "There are no checks. The gates guard without them, but a run needs some.",
  hint: "`andon init` writes them.",
};

/** With `quick`, no check is run. */
export async function doctor(caller: Caller, quick: boolean): Promise<{ findings: Finding[]; hasNoChecks: boolean }> {
  const asked = Date.now();
  const machine = [...(await attempt("git", () => examineGit(caller.cwd))), ...(await examineCheckouts())];
  let sandbox = machineSandbox();
  const project = await attempt("repository", async () => {
    const repo = await findRepository(caller.cwd);
    const ledger = await attempt("ledger", () => examineLedger(repo));
    const contract = await attempt("contract", async () => {
      const dir = projectOf(repo.root, caller.cwd);
      const hasGates = gateFiles(dir).length > 0;
      if (hasGates && !fs.existsSync(path.join(dir, CONFIG))) return [GATES_ALONE];
      const site = siteOf(
        repo,
        await openContract(repo.root, caller.cwd, {}, { ...nearestConfig(repo.root, caller.cwd), hasGates }),
      );
      if (site.contract.checks.length === 0) return [GATES_ALONE];
      sandbox = sandboxFor(site.contract);
      const message = `andon.yaml has ${count(site.contract.checks.length, "check")}.`;
      const pinning = await attempt("harness", () => examinePinning(site));
      const checks = quick ? [] : await examineChecks(caller, site);
      return [
        { name: "contract", status: "ok", message },
        ...(await examineWorkers(site)),
        ...examineFacts(site.contract.facts),
        ...(site.contract.memory?.faults ?? []).map(
          (fault): Finding => ({ name: "memory", status: "warn", message: fault }),
        ),
        ...pinning,
        ...checks,
        ...(await attempt("factory", () => examineFactory(caller, repo, quick, asked))),
      ];
    });
    return [...ledger, ...contract, ...(await examineGates(repo, caller.cwd))];
  });
  return { findings: [...machine, examineSandbox(sandbox), ...project], hasNoChecks: project.includes(GATES_ALONE) };
}

/** With an engine, the agents are the workers' affair. */
const examineWorkers = async ({ repo, contract }: Site): Promise<Finding[]> =>
  contract.engine
    ? (await import("./setup/examine-engine.ts")).examineEngine(repo, contract, contract.engine)
    : examineAgents(contract, "fail");

const examineFacts = (facts: Facts = {}): Finding[] =>
  Object.entries(facts)
    .filter(([, { expired }]) => expired)
    .map(([name, fact]) => ({ name: "facts", status: fact.readBy ? "fail" : "warn", ...expiry(name, fact) }));

const examineSandbox = (sandbox: Sandbox | NoSandbox): Finding =>
  "why" in sandbox
    ? { name: "sandbox", status: "warn", message: `There is none: ${sandbox.why}.`, hint: sandbox.hint }
    : { name: "sandbox", status: "ok", message: `Commands run inside ${sandbox.backend.title}.` };

async function examineGit(cwd: string): Promise<Finding[]> {
  const message = await git(["version"], { cwd });
  const [major = 0, minor = 0] = message.match(/\d+/g)?.map(Number) ?? [];
  if (major > 2 || minor >= 38) return [{ name: "git", status: "ok", message }];
  return [{ name: "git", status: "fail", message, hint: "andon needs git 2.38 or later." }];
}

async function examineCheckouts(): Promise<Finding[]> {
  await tidySlots();
  const message = `${count(listSlots().length, "checkout")} in ${andonHome()}, which you may delete while no run is live.`;
  return [{ name: "checkouts", status: "ok", message }];
}

async function examineGates(repo: Repository, cwd: string): Promise<Finding[]> {
  const { own, broken } = await loadRules(repo.root, cwd);
  const sound = `${count(own.length, "gate")} of your own passed ${own.length === 1 ? "its" : "their"} examples.`;
  return [
    ...(own.length > 0 ? [{ name: "gates", status: "ok" as const, message: sound }] : []),
    ...(await lostGitHooks(repo)).map((message): Finding => ({ name: "gates", status: "fail", message })),
    ...broken.map(({ hint, ...one }): Finding => {
      const message = brokenLines({ broken: [{ ...one, hint: "" }] })
        .join("")
        .trim();
      return { name: "gates", status: "fail", message, hint };
    }),
  ];
}

const RECENT = 50;

async function examineLedger(repo: Repository): Promise<Finding[]> {
  if (!fs.existsSync(ledgerFile(repo))) return [{ name: "ledger", status: "ok", message: "No run yet." }];
  const interrupted = (await listRuns(repo.root, RECENT)).filter(({ status }) => status === "interrupted");
  return [
    { name: "ledger", status: "ok", message: ledgerFile(repo) },
    ...interrupted.map(({ run }): Finding => {
      const hint = `\`andon resume ${run}\` goes on with it, and \`andon stop ${run}\` ends it.`;
      return { name: "ledger", status: "warn", message: `The run ${run} was interrupted.`, hint };
    }),
  ];
}
