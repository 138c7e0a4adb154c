import fs from "node:fs";
import type { Backend } from "./backend.ts";
import type { Rule } from "./walls.ts";

/**
 * root keeps what it needs to own files and be other users, and loses what could move a wall. Without SETFCAP it
 * could not start a sandbox of its own, as Codex does.
 */
const ROOT_KEEPS = [
  "CHOWN",
  "DAC_OVERRIDE",
  "FOWNER",
  "FSETID",
  "KILL",
  "SETGID",
  "SETUID",
  "SETFCAP",
  "NET_BIND_SERVICE",
];

const isFile = (path: string): boolean => fs.statSync(path, { throwIfNoEntry: false })?.isFile() === true;

function mount({ path, access }: Rule): string[] {
  if (access === "none") return isFile(path) ? ["--ro-bind", "/dev/null", path] : ["--tmpfs", path];
  return [access === "read" ? "--ro-bind" : path.startsWith("/dev/") ? "--dev-bind" : "--bind", path, path];
}

/** Processes keep their ids and may outlive andon, so that they are found, asked and ended as without a sandbox. */
export const bubblewrap: Backend = {
  title: "bubblewrap",
  program: "bwrap",
  hints: {
    missing: "Install bubblewrap, as in `apt install bubblewrap`.",
    refused:
      "It needs user namespaces, which a container, another sandbox or AppArmor may refuse. Allow them for bwrap, or run andon outside.",
  },
  isParent: true,
  args: (rules) => [
    ...[rules[0]?.path === "/" ? "--bind" : "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...rules.filter(({ path }) => path !== "/").flatMap(mount),
    // Last, since the folders for inner mounts are made in them.
    ...rules.flatMap(({ path, access }) => (access === "none" && !isFile(path) ? ["--remount-ro", path] : [])),
    ...(process.getuid?.() === 0
      ? ["--cap-drop", "ALL", ...ROOT_KEEPS.flatMap((cap) => ["--cap-add", `CAP_${cap}`])]
      : []),
    "--",
  ],
};
