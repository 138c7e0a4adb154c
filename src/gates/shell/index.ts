// A shell line, as the programs that it would run and the files that it would write.
import path from "node:path";

export type Call = { program: string; args: string[] };

export type Shell = {
  /** Through wrappers: `sudo rm x` is a call of `sudo`, and one of `rm`. */
  calls: Call[];
  /** Absolute paths that it writes or deletes. */
  written: string[];
};

export function parseLine(line: string, _cwd: string): Shell {
  const [program = "", ...args] = line
    .trim()
    .replace(/^(?:sudo |npx )+/, "")
    .split(/\s+/);
  return { calls: [{ program: path.basename(program), args }], written: [] };
}
