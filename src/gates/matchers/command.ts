// `command`: a program and its arguments, anywhere in a parsed shell line.
import type { Evidence } from "../../core/firing.ts";
import type { Scene } from "../scene.ts";
import { type Call, spelled } from "../shell/call.ts";
import { isLike } from "../shell/globs.ts";
import { isBundle, optionsOf } from "../shell/options.ts";

/** Every key that it has must hold. The schema says what each means. */
export type CommandMatcher = {
  program: string | string[];
  args?: string[];
  subcommand?: string[];
  with?: string[];
  unless?: string[];
  from?: string[];
};

/** A word, or the letters of short options that follow each other, whose order and bundling mean nothing. */
type Unit = string | Set<string>;

function unitsOf(program: string, args: string[]): Unit[] {
  const units: Unit[] = [];
  for (const arg of args) {
    const [last, equals] = [units.at(-1), arg.startsWith("-") ? arg.indexOf("=") : -1];
    if (equals > 0) units.push(arg.slice(0, equals), arg.slice(equals + 1));
    else if (!isBundle(program, arg)) units.push(arg);
    else if (last instanceof Set) for (const letter of arg) last.add(letter);
    else units.push(new Set(arg));
  }
  return units;
}

function fits(wanted: Unit, unit: Unit | undefined): boolean {
  if (typeof wanted !== "string") return unit instanceof Set && [...wanted].every((letter) => unit.has(letter));
  return unit === wanted;
}

/** Each option as `--name` and as `--name=value`, and each operand. An option that is switched off is not there. */
function wordsOf(call: Call): string[] {
  const { options, operands } = optionsOf(call);
  // Of a program that andon does not know, any option may take the next word.
  const pairs = call.args.flatMap((arg, at) => (/^-[^=]+$/.test(arg) ? `${arg}=${call.args[at + 1] ?? ""}` : []));
  return options
    .flatMap(({ name, value }) =>
      value === undefined ? [name] : /^(?:false|none)$/.test(value) ? [`${name}=${value}`] : [name, `${name}=${value}`],
    )
    .concat(operands, pairs);
}

type Read = { units: Unit[]; words: string[] };
/** Hundreds of gates may ask about one call. */
const known = new WeakMap<Call, Read>();

export function isCall(matcher: CommandMatcher, call: Call): boolean {
  const { program, args, subcommand, with: some, unless, from } = matcher;
  const isProgram = (name: string): boolean => name === call.program || name.endsWith(`/${call.program}`);
  if (!(typeof program === "string" ? isProgram(program) : program.some(isProgram))) return false;
  const read = known.get(call) ?? { units: unitsOf(call.program, call.args), words: wordsOf(call) };
  known.set(call, read);
  const { units, words } = read;
  const { operands } = optionsOf(call);
  const starts = (phrase: string): boolean =>
    phrase.split(" ").every((word, at) => at < operands.length && isLike(word, operands[at] ?? ""));
  const holds = (phrase: string): boolean => phrase.split(" ").every((one) => words.some((word) => isLike(one, word)));
  if ((subcommand && !subcommand.some(starts)) || (some && !some.some(holds)) || unless?.some(holds)) return false;
  const source = call.from && [call.from.program, ...optionsOf(call.from).operands].join(" ");
  if (from && !from.some((pattern) => source !== undefined && isLike(pattern, source))) return false;
  const wanted = unitsOf(call.program, args ?? []);
  return wanted.length === 0 || units.some((_, start) => wanted.every((one, at) => fits(one, units[start + at])));
}

export const runs = (call: Call): Evidence => ({ text: `The line runs ${spelled(call)}.` });

export const matchCommand = (matchers: CommandMatcher[], { shell }: Scene): Evidence[] =>
  (shell?.calls ?? []).filter((call) => matchers.some((matcher) => isCall(matcher, call))).map(runs);
