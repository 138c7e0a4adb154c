// The agent in the user's tree would end its turn, and that is a round of the run that is open there.
import fs from "node:fs";
import path from "node:path";
import { locateRepository, realPath } from "../../workspace/locate.ts";
import { andonPath } from "../../workspace/repository.ts";
import type { Stop, Word } from "./visit.ts";

/** `folders` are where the agent was started, and where it stands now. Undefined where no run is concerned. */
export async function judgeStop(folders: string[], stop: Stop): Promise<Word | undefined> {
  const repos = folders.flatMap((folder) => locateRepository(realPath(path.resolve(folder))) ?? []);
  for (const repo of new Map(repos.map((one) => [one.root, one])).values()) {
    // Nothing more is loaded where andon has no record, as in a run's checkout.
    if (!fs.existsSync(andonPath(repo, "ledger.db"))) continue;
    const word = await (await import("./visit.ts")).visit(repo, stop);
    if (word) return word;
  }
  return undefined;
}
