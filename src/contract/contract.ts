import type { AgentChoice } from "../agents/agent.ts";
import type { Check } from "../checks/check.ts";
import type { Plan } from "../core/events.ts";
import type { Memory } from "../core/factory/memory.ts";
import type { Facts } from "../core/specs/facts.ts";
import type { Limits, StepTerms, Terms } from "../core/terms.ts";
import { oneLine } from "../core/values/text.ts";
import type { Rules } from "../gates/rules.ts";

/** What a task and a step both say. */
type Work = {
  limits: Partial<Limits>;
  goal?: string;
  target: string[];
  /** The names of its own checks. */
  own: string[];
  context: { file: string; text: string }[];
  scope: string[];
  protect: string[];
  unprotect: string[];
  steps?: Step[];
};

/** `ladder` writes the code, and serves each phase that has no ladder of its own. */
type Agents = { ladder: AgentChoice[]; ladders?: Partial<Record<"plan" | "tests", AgentChoice[]>> };

export type Step = Work &
  Partial<Agents> & { name: string; needs: string[]; outputs: { file: string; check: string }[]; testsFirst?: boolean };

export type EngineKeys = { temporal: string; remote: string; patience?: number };

/** `andon.yaml` with a task laid over it. A run stores this at its start, and never reads the files again. */
export type Contract = Work &
  Agents & {
    /** The folder that holds `andon.yaml`, from the top of the repository. Other paths count from it. */
    project: string;
    setup?: string;
    build?: string;
    copy: string[];
    /** As written: `$NAME` is filled in when a command runs. */
    env: Record<string, string>;
    facts?: Facts;
    /** The files of `.andon/memory/`, and what was wrong with those that are left out. */
    memory?: Memory;
    parallel: boolean;
    notify?: string;
    engine?: EngineKeys;
    /** A worker's folders that no command may see, since they may hold what is another project's. */
    unseen?: string[];
    /** `write` holds absolute paths. */
    sandbox?: "off" | { write: string[] };
    /** Those of its steps too. */
    checks: Check[];
    /** The gates of `.andon/gates/` are in it only where they are to guard, since proving them takes time. */
    rules: Rules;
    /** The task file, from `project`. */
    task?: string;
    testsFirst?: Terms["testsFirst"];
    /** What `testsFirst` is for a step that has only a goal. */
    newTests?: Terms["testsFirst"];
    plan?: boolean;
    /** Under a plan: what the task itself asked for, since drafted steps free none of the context. */
    asked?: string[];
    jobs?: number;
    /** The work tree in which the agent already works. */
    here?: string;
    /** Of a step. `of` is the goal of the whole. */
    step?: Terms["step"] & { of?: string };
  };

export function agentsOf({
  code,
  ...ladders
}: Partial<Record<"plan" | "tests" | "code", AgentChoice[]>> = {}): Partial<Agents> {
  return { ladder: code, ladders: Object.keys(ladders).length > 0 ? ladders : undefined };
}

/** Every agent that it names, in any phase, step or check. */
export const allAgents = ({ ladder = [], ladders, steps = [], checks = [] }: Partial<Contract>): AgentChoice[] => [
  ...Object.values(ladders ?? {}).flat(),
  ...ladder,
  ...steps.flatMap(({ ladder, ladders, steps }) => allAgents({ ladder, ladders, steps })),
  ...checks.flatMap(({ agent }) => agent ?? []),
];

/** For an agent that the contract does not start, and that so takes every turn, on this machine. */
export function withOneAgent(contract: Contract, choice: AgentChoice): Contract {
  const bare = (steps?: Step[]): Step[] | undefined =>
    steps?.map((step) => ({ ...step, ladder: undefined, ladders: undefined, steps: bare(step.steps) }));
  return { ...contract, engine: undefined, ladder: [choice], ladders: undefined, steps: bare(contract.steps) };
}

const withSteps = (work: Work): Work[] => [work, ...(work.steps ?? []).flatMap(withSteps)];

/** A task asks for the files that it grants, those that its own checks name, and the views that it must keep current. */
export function askedBy(contract: Contract): string[] {
  if (contract.asked) return contract.asked;
  const works = withSteps(contract);
  const isOwn = new Set(works.flatMap(({ own }) => own));
  return [
    ...works.flatMap(({ scope, unprotect }) => [...scope, ...unprotect]),
    ...contract.checks.flatMap(({ name, run = "", generates = [] }) => [
      ...generates,
      ...run.split(/[\s"';|&<>()]+/).filter((word) => isOwn.has(name) && /^[\w./-]+\.md$/.test(word)),
    ]),
  ];
}

/** The contract with the steps that an agent has drafted. */
export function withPlan(contract: Contract, draft: Plan["draft"]): Contract {
  const drafted = draft?.contract as Pick<Contract, "steps" | "checks"> | undefined;
  if (!drafted) return contract;
  return {
    ...contract,
    asked: askedBy(contract),
    steps: drafted.steps,
    checks: [...contract.checks, ...drafted.checks],
  };
}

export const agentLabel = ({ use, model, command }: AgentChoice): string =>
  use === undefined || use === "acp" ? oneLine(command ?? "", 40) : model ? `${use} (${model})` : use;

const stepTerms = ({ name, needs, scope, target, own, outputs, testsFirst, steps }: Step): StepTerms => ({
  name,
  needs,
  scope,
  target,
  own,
  outputs: outputs.map(({ check }) => check),
  testsFirst,
  steps: steps?.map(stepTerms),
});

export function termsOf(contract: Contract): Terms {
  const { goal, target, own, checks, limits, ladder, ladders, testsFirst, rules, steps, plan, jobs, step } = contract;
  const phases = Object.entries(ladders ?? {}).map(([phase, agents]) => [phase, agents.map(agentLabel)]);
  return {
    goal,
    target,
    own,
    // A second reader reads finished work as it is.
    checks: checks.map(({ name, when, only, pin, hidden, of, lean }) => ({
      name,
      final: when === "final" || of !== undefined,
      only: only !== undefined,
      pin,
      isReader: of && true,
      hasStatements: lean === undefined ? undefined : true,
      hidden: hidden !== undefined,
    })),
    limits,
    ladder: ladder.map(agentLabel),
    ladders: phases.length > 0 ? Object.fromEntries(phases) : undefined,
    testsFirst,
    tiers: rules.tiers,
    steps: steps?.map(stepTerms),
    plan,
    jobs,
    here: contract.here === undefined ? undefined : true,
    step: step && { name: step.name, among: step.among },
  };
}
