// Finds and ends what a command left running. Only processes that andon started are touched, each by its id.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Every command of a checkout inherits its mark twice, as a variable and as an open file, so that a descendant is
 * found also after it has left its session, lost its parent or cleared its environment.
 */
export type Mark = { id: string; file: string; value?: string };

export const MARK_DESCRIPTOR = 9;
export const markVariable = ({ id }: Mark): string => `ANDON_MARK_${id}`;

/** For commands that run side by side: the end of one part spares the others, and the whole mark finds them all. */
export const partOf = (mark: Mark, part: string): Mark => ({
  ...mark,
  id: `${mark.id}_${part}`,
  file: `${mark.file}.${part}`,
});

type Process = { pid: number; parent: number; group: number; isMarked?: boolean };

/** A process may end, or belong to someone else, while it is looked at. */
function quietly<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function fromProc(mark: Mark): Process[] {
  return fs.readdirSync("/proc").flatMap((name) => {
    const stat = /^\d+$/.test(name) ? quietly(() => fs.readFileSync(`/proc/${name}/stat`, "latin1")) : undefined;
    const [state, parent, , session] = stat?.slice(stat.lastIndexOf(")") + 2).split(" ", 4) ?? [];
    if (!state || state === "Z" || name === "2" || parent === "2") return [];
    const isMarked =
      quietly(() => fs.readFileSync(`/proc/${name}/environ`).includes(markVariable(mark))) ||
      quietly(() => fs.readlinkSync(`/proc/${name}/fd/${MARK_DESCRIPTOR}`).startsWith(mark.file));
    return [{ pid: Number(name), parent: Number(parent), group: Number(session), isMarked }];
  });
}

function fromPs(mark: Mark): Process[] {
  const table = execFileSync("ps", ["-axEww", "-o", "pid=,ppid=,pgid=,state=,command="], { maxBuffer: 2 ** 28 });
  return String(table)
    .split("\n")
    .flatMap((line) => {
      const [, pid, parent, group] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]/.exec(line) ?? [];
      const isMarked = line.includes(markVariable(mark));
      return pid ? [{ pid: Number(pid), parent: Number(parent), group: Number(group), isMarked }] : [];
    });
}

/** `known` are ids from the look just before, whose parents may have ended since. */
function find(mark: Mark, leader: number | undefined, known: number[]): number[] {
  const all = process.platform === "linux" ? fromProc(mark) : fromPs(mark);
  const ours = all.filter(({ pid, group, isMarked }) => isMarked || group === leader || known.includes(pid));
  const found = new Set(ours.map(({ pid }) => pid));
  for (const pid of found) for (const child of all) if (child.parent === pid) found.add(child.pid);
  found.delete(process.pid);
  return [...found];
}

const [POLL, GRACE, GIVE_UP] = [20, 2_000, 10_000];

/** Asks first, so that an agent can write down its usage, and then kills. `leader` started the command's session. */
export async function endDescendants(mark: Mark, leader?: number): Promise<void> {
  const start = performance.now();
  const asked = new Set<number>();
  for (let pids = find(mark, leader, []); pids.length > 0; pids = find(mark, leader, pids)) {
    const waited = performance.now() - start;
    if (waited > GIVE_UP) return;
    for (const pid of pids) {
      if (waited > GRACE) quietly(() => process.kill(pid, "SIGKILL"));
      else if (!asked.has(pid)) quietly(() => process.kill(pid, "SIGTERM"));
      asked.add(pid);
    }
    await sleep(POLL);
  }
}
