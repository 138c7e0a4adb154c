// macOS. This profile has never been run on a Mac.
import type { Backend } from "./backend.ts";
import type { Rule } from "./walls.ts";

/** Metadata stays readable, since the way to a command's own checkout leads through a hidden folder. */
const CLAUSES: Record<Rule["access"], string[]> = {
  write: ["allow file-read-data file-write*"],
  read: ["allow file-read-data", "deny file-write*"],
  none: ["deny file-read-data file-write*"],
};

export const seatbelt: Backend = {
  title: "sandbox-exec (untested)",
  program: "sandbox-exec",
  hints: { missing: "Put /usr/bin on PATH.", refused: "It cannot start inside another sandbox. Run andon outside." },
  isParent: false,
  args(rules) {
    // The last clause that matches holds. Paths are parameters, so that none needs quoting.
    const profile = [
      '(version 1) (allow default) (deny file-write*) (allow file-write* (subpath "/dev"))',
      '(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/[CT]/"))',
      ...rules.flatMap(({ access }, at) => CLAUSES[access].map((clause) => `(${clause} (subpath (param "P${at}")))`)),
    ];
    return [...rules.flatMap(({ path }, at) => ["-D", `P${at}=${path}`]), "-p", profile.join("\n")];
  },
};
