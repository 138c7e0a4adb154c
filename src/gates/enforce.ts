// One rule set, wherever it is enforced: at a tool call, a commit, a push, in a round, on a branch, or in the sweep.
import { type Evidence, type Firing, fire, type Rule, retier } from "../core/firing.ts";
import type { Inspection } from "../core/inspection.ts";
import { commandGates } from "./commands/index.ts";
import { matchDefinition } from "./matchers/index.ts";
import type { Rules } from "./rules.ts";
import { type RunScript, type Scene, type Subject, sceneOf } from "./scene.ts";

export type Enforced = { fired: Firing[]; unread: Inspection["unread"] };

export async function enforce(rules: Rules, subject: Subject, runScript: RunScript): Promise<Enforced> {
  const scene = sceneOf(subject, rules.project, runScript);
  const isOn = ({ name }: Rule): boolean => rules.tiers[name] !== "off";
  const fired: Firing[] = [];
  for (const gate of [...(scene.shell ? commandGates : []), ...rules.own].filter(isOn)) {
    fired.push(
      ...(await firingOf(gate, scene, () => ("match" in gate ? gate.match(scene) : matchDefinition(gate, scene)))),
    );
  }
  if (subject.files.length === 0) return { fired: retier(fired, rules.tiers), unread: [] };

  const { changeGates, guard, tripwires } = await import("./index.ts");
  const { place } = subject;
  const built = guard(subject, [...(place === "sweep" ? [] : tripwires), ...changeGates].filter(isOn));
  // A person may change tests and the contract.
  const isPersons = ({ gate }: Firing): boolean =>
    (place === "commit" || place === "push") && tripwires.some(({ name }) => name === gate);
  const all = retier([...built.fired, ...fired], rules.tiers);
  return {
    fired: all.map((firing) => (isPersons(firing) ? { ...firing, tier: "warn" } : firing)),
    unread: built.unread,
  };
}

/** A gate that fails has cleared nothing, so it fires, and says why. */
async function firingOf(
  gate: Rule,
  { files }: Scene,
  match: () => Evidence[] | Promise<Evidence[]>,
): Promise<Firing[]> {
  try {
    return fire(gate, await match());
  } catch (error) {
    const text = `The gate could not decide: ${(error as Error).message}`;
    return fire(
      gate,
      [{ text }],
      files.map(({ path }) => path),
    );
  }
}
