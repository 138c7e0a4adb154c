// One predicate of `ensure`: what is wrong with it as written, and whether it holds.
import { closest } from "fastest-levenshtein";
import { expiry, FACTS, type Facts } from "../../../core/specs/facts.ts";
import type { Ground } from "../kind.ts";
import { causeOf, compile, env, evaluate, type Program, patternOf } from "./cel.ts";
import { explain } from "./explain.ts";
import type { Cut, Input } from "./input.ts";
import { childrenOf, INPUTS, keyOf, type Node, nameAt, type Use } from "./syntax.ts";
import { vacuity } from "./vacuity.ts";

/** Any use but `facts.x` and `facts["x"]` reads them all. */
const factsRead = (uses: Use[], facts: Facts): string[] =>
  uses.flatMap(({ name, parent }) => (name === "facts" ? (keyOf(parent) ?? Object.keys(facts)) : []));

type Refuse = (at: number, cause: string, hint: string) => Error;

function compiled(text: string, refuse: Refuse): Program {
  try {
    return compile(text);
  } catch (thrown) {
    const error = thrown as Error & { range?: { start: number }; node?: Node };
    const { node, range } = error;
    const called = node?.op === "call" || node?.op === "rcall" ? node.args[0] : undefined;
    const known = env.getDefinitions().functions.map(({ name }) => name);
    if (node && called && !known.includes(called)) {
      const hint = `Did you mean "${/^(len|length|count)$/.test(called) ? "size" : closest(called, known)}"?`;
      throw refuse(nameAt(node), `calls "${called}", which is not a known function`, hint);
    }
    const cause = causeOf(error).replace("token: EOF", "end");
    throw refuse(
      range?.start ?? 0,
      `is not valid CEL: ${cause}`,
      "A predicate reads like `size(output.items) > 0 && !has(output.error)`.",
    );
  }
}

export function vetPredicate(name: string, text: string, { fault, facts, reads }: Ground): void {
  const refuse: Refuse = (at, cause, hint) => fault(["ensure", name], cause, hint, text.slice(0, at));
  const { type, calls, uses } = compiled(text, refuse);
  for (const { name, node, parent } of uses) {
    if (!INPUTS.includes(name) && !env.hasVariable(name)) {
      const hint = `Did you mean "${closest(name, INPUTS)}"? A predicate sees ${INPUTS.join(", ")}. Text needs quotes.`;
      throw refuse(node.start, `reads "${name}", which is not a known variable`, hint);
    }
    const fact = name === "facts" ? keyOf(parent) : undefined;
    if (fact !== undefined && !Object.hasOwn(facts, fact)) {
      const near = closest(fact, Object.keys(facts));
      const hint = near ? `Did you mean "${near}"? Facts are in ${FACTS}.` : `Add it to ${FACTS}.`;
      throw refuse(parent?.pos ?? 0, `reads "${fact}", which is not a known fact`, hint);
    }
  }
  for (const node of calls) {
    const pattern = node.args[0] === "matches" ? childrenOf(node).at(-1) : undefined;
    try {
      if (pattern?.op === "value") patternOf(String(pattern.args));
    } catch (error) {
      const hint = "Patterns are RE2's, which has no lookaround and no backreference.";
      throw refuse(pattern?.start ?? 0, `has a bad pattern: ${(error as Error).message}`, hint);
    }
  }
  if (type !== "bool" && type !== "dyn")
    throw refuse(0, `gives ${type}, not true or false`, "Compare it to something.");
  for (const fact of factsRead(uses, facts)) reads(fact);
}

/** `fault` goes on from the statement. */
export type Outcome = { fault?: string; vacuous?: string };

export function judgePredicate(text: string, { scope, lacks }: Input, facts: Facts, cut: Cut): Outcome {
  const program = compile(text);
  const { ast, uses } = program;
  for (const name of factsRead(uses, facts)) {
    const fact = facts[name];
    if (fact?.expired) return { fault: Object.values(expiry(name, fact)).join(" ") };
  }
  const lack = uses.map(({ name }) => lacks[name]).find(Boolean);
  if (lack) return { fault: lack };
  const value = evaluate(text, scope);
  return value === true ? { vacuous: vacuity(program, scope) } : { fault: explain(ast, value, scope, cut) };
}

export const isFalseOn = (text: string, { scope }: Input): boolean => evaluate(text, scope) === false;
