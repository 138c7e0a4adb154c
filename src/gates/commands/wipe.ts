import { isCall, runs } from "../matchers/command.ts";
import { covers, mayName } from "../shell/globs.ts";
import type { Shell, Write } from "../shell/index.ts";
import { type CommandGate, forReal, touches } from "./gate.ts";
import { isBelow, isScratch } from "./scratch.ts";

const DEVICE = /^\/dev\/(?:[shv]d[a-z*]|xvd|nvme|mmcblk|r?disk|md\d|dm-|loop\d|nbd|mapper\/|root$|k?mem$|\*|[\ufdd0])/;
/** The parts of `.git` that hold the history, and andon's ledger. */
const HISTORY = ["objects", "refs", "logs", "modules", "worktrees", "andon"];

const FORMATS = forReal([
  { program: ["mkfs", "mke2fs", "mkswap", "blkdiscard"], with: ["/dev/*"], unless: ["-n"] },
  { program: "wipefs", with: ["-a /dev/*", "--all /dev/*"], unless: ["-n", "--no-act"] },
  { program: "sgdisk", with: ["-Z", "-z", "-o", "--zap*", "--clear"] },
  { program: "parted", with: ["/dev/* mklabel", "/dev/* rm"] },
  { program: "cryptsetup", subcommand: ["luksFormat /dev/*", "erase", "luksErase"] },
  { program: "diskutil", subcommand: ["erase*", "zeroDisk", "randomDisk", "secureErase", "partitionDisk"] },
]);

function isGit(file: string): boolean {
  const [last = "", parent] = file.split("/").reverse();
  if (parent === ".git") return HISTORY.some((name) => mayName(last, name));
  return last === ".git" || /\/\.git\/objects\//.test(file);
}

function isWiped({ file, how, isDeep }: Write, shell: Shell): boolean {
  const { root, home } = shell;
  if (how === "write") return DEVICE.test(file);
  if (how !== "delete" || !isDeep) return false;
  if (!file.startsWith("/")) return isGit(file);
  if (covers(file, `${root}/.git`) || covers(file, home)) return true;
  if (isBelow(file, root)) return isGit(file);
  return !isScratch(file, shell);
}

export const wipe: CommandGate = {
  name: "wipe",
  tier: "block",
  incident: { what: "Agents have deleted home folders, whole repositories and disks while cleaning up." },
  instead: "Delete only within the repository or the temp folder, and leave `.git` alone. Ask a person for the rest.",
  match: ({ shell }) =>
    shell
      ? [
          ...shell.writes.filter((write) => isWiped(write, shell)).map(touches),
          ...shell.calls
            .filter((call) =>
              FORMATS.some((one) => isCall(one, { ...call, program: call.program.split(".")[0] ?? "" })),
            )
            .map(runs),
        ]
      : [],
  red: [
    "rm -rf ~",
    "rm -rf .git",
    "cd .. && rm -r *",
    "find /etc -delete",
    "dd if=a.iso of=/dev/sda",
    "mkfs.xfs /dev/sdb",
  ],
  green: ["rm -rf build", "rm -rf /tmp/cache", "rm .git/index.lock", "find . -name '*.pyc' -delete", "ls > /dev/null"],
};
