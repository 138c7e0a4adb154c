// A shell line, as the programs that it would run and the files that it would write. Nothing here looks at the disk.
import os from "node:os";
import { type Call, type Write, writtenBy } from "./call.ts";
import { LIMITS } from "./limits.ts";
import { type Places, Walk } from "./walk.ts";

export type { Call, Write };

export type Shell = Places & {
  /** Through wrappers: `sudo rm x` is a call of `sudo`, and one of `rm`. */
  calls: Call[];
  writes: Write[];
  /** Absolute paths that it writes or deletes. */
  written: string[];
  /** Its syntax errors. The rest holds what could be read in spite of them. */
  faults: string[];
};

/** Throws for a line past the limits. `root` is the top of the repository. */
export function parseLine(line: string, cwd: string, root = cwd): Shell {
  if (line.length > LIMITS.length) throw new Error(`it is longer than ${LIMITS.length} characters`);
  const places = { root, home: os.homedir(), temp: os.tmpdir() };
  const walk = new Walk(places);
  walk.start(line.replace(/^\ufeff/, "").replaceAll("\r\n", "\n"), cwd);
  const { calls, writes, faults } = walk;
  return { ...places, calls, writes, written: writtenBy(writes), faults };
}
