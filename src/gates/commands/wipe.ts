import path from "node:path";
import { isCall, runs } from "../matchers/command.ts";
import { covers, liesIn, mayName } from "../shell/globs.ts";
import type { Shell, Write } from "../shell/index.ts";
import { type CommandGate, forReal, touches } from "./gate.ts";

const TEMP = ["/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders", "/dev/shm"];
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

const isBelow = (file: string, folder: string): boolean => file.startsWith(`${folder}/`);

function isGit(file: string): boolean {
  const [last = "", parent] = file.split("/").reverse();
  if (parent === ".git") return HISTORY.some((name) => mayName(last, name));
  return last === ".git" || /\/\.git\/objects\//.test(file);
}

function isWiped({ file, how, isDeep }: Write, { root, home, temp }: Shell): boolean {
  if (how === "write") return DEVICE.test(file);
  if (how !== "delete" || !isDeep) return false;
  if (!file.startsWith("/")) return isGit(file);
  if (covers(file, `${root}/.git`) || covers(file, home)) return true;
  if (isBelow(file, root)) return isGit(file);
  // The home folder may itself lie in a temp folder, and is no scratch space for that.
  const isAtHome = home !== "/" && liesIn(file, home);
  return ![path.resolve(temp), ...TEMP].some((dir) => isBelow(file, dir) && !(isAtHome && isBelow(home, dir)));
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
