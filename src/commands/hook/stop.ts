// The agent in the user's tree would end its turn, and that is a round of the run that is open there.
import fs from "node:fs";
import path from "node:path";
import { locateRepository, realPath } from "../../workspace/locate.ts";
import { andonPath } from "../../workspace/repository.ts";

/** `folders` are where the agent was started, and where it stands now. */
export type Stop = { folders: string[]; session?: string; claim?: string; since: number };

/** For the person if the agent may stop, and else for the agent. */
export type Word = { mayStop: boolean; text: string };

/** Undefined where no run is concerned. An andon checkout has no ledger, so there it always is. */
export async function judgeStop({ folders, session, claim, since }: Stop): Promise<Word | undefined> {
  const repos = folders.flatMap((folder) => locateRepository(realPath(path.resolve(folder))) ?? []);
  const roots = repos.filter((repo) => fs.existsSync(andonPath(repo, "ledger.db"))).map(({ root }) => root);
  for (const cwd of new Set(roots)) {
    const [{ submit }, { Lead, partingText }] = await Promise.all([
      import("../submit.ts"),
      import("../../views/stop.ts"),
    ]);
    const lead = new Lead();
    const quiet = (): void => {};
    const caller = { cwd, say: quiet, doing: quiet, onCord: quiet, signal: new AbortController().signal };
    const answer = await submit(
      { ...caller, watch: (run) => ({ event: lead.follow(run), tick: quiet }) },
      { session, since, submission: { claim } },
    );
    if (answer?.prompt !== undefined) return { mayStop: false, text: lead.before(answer.view, answer.prompt) };
    if (answer) return { mayStop: true, text: partingText(answer.view) };
  }
  return undefined;
}
