// Starts a step's run on its parent's tree as it stands.
import path from "node:path";
import type { Contract, Step } from "../../contract/contract.ts";
import { contractOfStep } from "../../contract/steps.ts";
import { ancestorsOf } from "../../core/steps/graph.ts";
import { checksFor, inheritanceOf } from "../../core/steps/inheritance.ts";
import { stepRun } from "../../core/steps/step.ts";
import { baseOf } from "../pinning.ts";
import type { Run } from "../run.ts";
import { start } from "../start.ts";

export async function spawn(parent: Run, step: Step): Promise<void> {
  const { ledger, site, state } = parent;
  const [name, tree] = [stepRun(parent.name, step.name), state.checkpoint?.tree ?? state.base];
  const contract = contractOfStep({ ...site.contract, limits: state.limits }, step, await handoff(parent, step, tree));
  const { cases, ...inherited } = inheritanceOf(state, step.name);
  const ground = { base: state.head ?? state.commit, tree, inherited, cases, checks: checksFor(state, step.name) };
  start(ledger, name, { ...ground, contract, secrets: site.secrets });
  for (const { text } of parent.state.notes.filter(({ assumed, refusal }) => !assumed && !refusal))
    ledger.append(name, { type: "told", text }, { at: Date.now(), clock: 0 });
}

const outputsOf = ({ outputs, steps = [] }: Step): string[] => [
  ...outputs.map(({ file }) => file),
  ...steps.flatMap(outputsOf),
];

/** What the steps that it needs have written for it. */
async function handoff({ site }: Run, step: Step, tree: string): Promise<Contract["context"]> {
  const { steps = [], project } = site.contract;
  const needed = new Set(ancestorsOf(steps, step.name));
  const handed = steps
    .filter(({ name }) => needed.has(name))
    .flatMap((one) => outputsOf(one).map((file) => ({ file, from: one.name, place: path.posix.join(project, file) })));
  const texts = await baseOf(site, tree).read(handed.map(({ place }) => place));
  return handed.map(({ file, from, place }) => ({
    file: `${file}, from the step ${from}`,
    text: site.mask(texts.get(place)?.slice(0, 50_000) ?? "(It is too large to show here.)"),
  }));
}
