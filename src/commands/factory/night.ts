// Several tasks under one budget. It is the factory's queue, over the files that a person named.
import fs from "node:fs";
import path from "node:path";
import { type Request, typedLimits } from "../../contract/load.ts";
import { openContract } from "../../contract/specs.ts";
import { AndonError } from "../../core/error.ts";
import type { Night } from "../../core/factory/events.ts";
import { refuseExpired } from "../../core/specs/facts.ts";
import { haltOf } from "../../factory/halt.ts";
import { grant, lastNight, nightCeiling, nightQueue, type Tonight } from "../../factory/night.ts";
import { factoryLock } from "../../factory/presence.ts";
import type { Queue } from "../../factory/queue.ts";
import type { Shop } from "../../factory/shop.ts";
import type { NightView } from "../../views/night.ts";
import { tryLock } from "../../workspace/lock.ts";
import type { Caller } from "../shared/caller.ts";
import { asPerson } from "../shared/person.ts";
import { nightView } from "./morning.ts";
import { withShop } from "./next.ts";
import { Shift } from "./shift.ts";

const POLL = 1_000;

export const night = (caller: Caller, typed: string[], request: Request): Promise<NightView> =>
  withShop(caller.cwd, async (shop) => {
    const { limits: { rounds, ...shared } = {}, jobs = 1, yes, testsFirst, plan } = request;
    const each = { yes, testsFirst, plan, limits: rounds === undefined ? undefined : { rounds } };
    const files = await vet(caller, shop, typed, request);
    const { time, tokens, cost } = typedLimits(shared);
    const follows = shop.ledger.runs(1)[0] ?? null;
    shop.line.append("night", { type: "night", files, budget: { time, tokens, cost }, jobs, each, follows });
    return work(caller, shop, lastNight(shop) as Tonight);
  });

/** Goes on with the last night, within what is left of its budget, and `more`. */
export const resumeNight = (caller: Caller, dir: string, more: Record<string, string>): Promise<NightView> =>
  withShop(dir, async (shop) => {
    const [flag] = Object.keys(more);
    if (flag) await asPerson(dir, `resume --${flag}`);
    const { time, tokens, cost } = typedLimits(more);
    const given = flag ? { time, tokens, cost } : undefined;
    return work(caller, shop, lastNight(shop) as Tonight, Date.now(), given);
  });

/** What is wrong with any task is said now, and not at three in the morning. Gives the files, from the project. */
async function vet(caller: Caller, shop: Shop, typed: string[], request: Request): Promise<string[]> {
  const flag = request.here ? "--here" : request.target ? "--target" : undefined;
  if (flag) throw new AndonError("usage", `${flag} is for one task.`, "Leave it out, or name one task.");
  const files = new Set<string>();
  for (const task of typed) {
    if (!fs.existsSync(path.resolve(caller.cwd, task)))
      throw new AndonError("usage", `There is no task file ${task}.`, "Check the path.");
    refuseExpired((await openContract(shop.repo.root, caller.cwd, { ...request, task })).facts);
    files.add(path.relative(shop.dir, fs.realpathSync(path.resolve(caller.cwd, task))));
  }
  const night = { id: Number.POSITIVE_INFINITY, files: [...files] };
  const broken = nightQueue(shop, night).blocked.find(({ isBroken }) => isBroken);
  if (broken)
    throw new AndonError("contract", `${broken.row.file}: ${broken.why}`, "Mend its `needs`, or name that task too.");
  return night.files;
}

async function work(
  caller: Caller,
  shop: Shop,
  last: Tonight,
  asked?: number,
  more?: Night["budget"],
): Promise<NightView> {
  const unlock = tryLock(factoryLock(shop, `night-${last.id}`));
  if (!unlock) throw new AndonError("usage", "These tasks are still running.", "`andon show` says how they stand.");
  const night = more ? grant(shop, last, more) : last;
  const began = performance.now();
  const ceiling = () => nightCeiling(shop, night, performance.now() - began);
  const shift = new Shift(caller, { by: "night", since: night.id, each: night.each, ceiling });
  const isHeld = (): boolean =>
    caller.signal.aborted || !!shift.trouble || !!ceiling() || haltOf(shop.ledger).reason !== undefined;
  const look = (): Queue => nightQueue(shop, night, asked);
  // Another process may hold a row's scope, or work the row itself.
  const isWaiting = (): boolean => {
    const { blocked, seen } = look();
    return blocked.some(({ row, isLeased }) => isLeased || seen.get(row.subject)?.status === "running");
  };
  try {
    for (;;) {
      await shift.fill(shop, night.jobs, look);
      if (caller.signal.aborted || (shift.isIdle && (isHeld() || !isWaiting()))) break;
      await shift.rest(POLL);
    }
  } finally {
    await shift.finish().finally(unlock);
  }
  return nightView(shop, night, shift.trouble ?? ceiling()?.why);
}
