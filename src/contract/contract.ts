import type { AgentChoice } from "../agents/agent.ts";
import type { Check } from "../checks/check.ts";
import type { Limits, Terms } from "../core/terms.ts";
import { oneLine } from "../core/text.ts";
import type { Rules } from "../gates/rules.ts";

/** `andon.yaml` with a task laid over it. A run stores this at its start, and never reads the files again. */
export type Contract = {
  /** The folder that holds `andon.yaml`, from the top of the repository. Other paths count from it. */
  project: string;
  ladder: AgentChoice[];
  setup?: string;
  build?: string;
  copy: string[];
  /** As written: `$NAME` is filled in when a command runs. */
  env: Record<string, string>;
  parallel: boolean;
  /** `write` holds absolute paths. */
  sandbox?: "off" | { write: string[] };
  checks: Check[];
  /** The gates of `.andon/gates/` are in it only where they are to guard, since proving them takes time. */
  rules: Rules;
  limits: Partial<Limits>;
  goal?: string;
  /** The task file, from `project`. */
  task?: string;
  testsFirst?: Terms["testsFirst"];
  target: string[];
  /** The names of the task's own checks. */
  own: string[];
  context: { file: string; text: string }[];
  scope: string[];
  protect: string[];
  unprotect: string[];
};

export const agentLabel = ({ use, model, command }: AgentChoice): string =>
  use === undefined || use === "acp" ? oneLine(command ?? "", 40) : model ? `${use} (${model})` : use;

export const termsOf = ({ goal, target, own, checks, limits, ladder, testsFirst, rules }: Contract): Terms => ({
  goal,
  target,
  own,
  checks: checks.map(({ name, when, only, pin, hidden }) => ({
    name,
    final: when === "final",
    only: only !== undefined,
    pin,
    hidden: hidden !== undefined,
  })),
  limits,
  ladder: ladder.map(agentLabel),
  testsFirst,
  tiers: rules.tiers,
});
