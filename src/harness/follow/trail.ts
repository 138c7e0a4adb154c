// What the followers of commands share. Paths count from the top of the repository.
import type { Base } from "../harness.ts";

/** A simple command, and the folder in which it runs. */
export type Call = { program: string; args: string[]; dir: string; env: Record<string, string> };

export type Trail = {
  base: Base;
  /** The texts of those files that the base has, in the order asked. */
  read(files: string[]): Promise<Map<string, string>>;
  /** Follows shell text, which the file `script` may hold, or one command. */
  line(text: string, dir: string, script?: string): Promise<void>;
  call(words: string[], dir: string): Promise<void>;
  /**
   * Pins the first of these files that the base has, and gives it, unless the project ships it.
   * A `setup` file ships only as an entry point, since such files often lie in src/.
   */
  pin(files: string[], as: "script" | "setup"): Promise<{ file: string; text: string } | undefined>;
  /** Pins files that the base lacks, and that would take the place of something that a check runs. */
  forbid(files: string[]): Promise<void>;
  /** False when this was asked before, so that nothing is followed twice. */
  isNew(...key: string[]): boolean;
};

export type Follower = (call: Call, trail: Trail) => Promise<void>;

/** The values of the options that match, as `--name value` or `--name=value`. */
export const valuesOf = (args: string[], options: RegExp): string[] =>
  args.flatMap((arg, at) => {
    const [name = "", ...value] = arg.split("=");
    return options.test(name) ? (value.length > 0 ? value.join("=") : (args[at + 1] ?? [])) : [];
  });

/** The arguments from the first that is neither an option nor the value of one in `valued`. */
export function operands(args: string[], valued?: RegExp): string[] {
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && !valued?.test(args[index - 1] ?? ""));
  return at < 0 ? [] : args.slice(at);
}
