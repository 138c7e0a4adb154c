// The gates at a commit and at a push, by the rules in the work tree.
import path from "node:path";
import { rulesIn } from "../../contract/rules.ts";
import { explain } from "../../core/error.ts";
import { type Firing, fire } from "../../core/firing.ts";
import { unreadLines } from "../../core/proof.ts";
import { mapStrings } from "../../core/secrets.ts";
import { enforce } from "../../gates/enforce.ts";
import { changeGates, tripwires } from "../../gates/index.ts";
import { harnessFor } from "../../harness/index.ts";
import { recordFirings } from "../../ledger/gates.ts";
import { deltasBetween } from "../../loop/delta.ts";
import { changeOf } from "../../loop/inspector.ts";
import { baseOf } from "../../loop/pinning.ts";
import { brokenLines } from "../../views/firing.ts";
import { pushed, type Step, staged } from "../../workspace/outgoing.ts";
import { projectOf } from "../../workspace/project.ts";
import { changedPaths, findRepository, type Repository } from "../../workspace/repository.ts";
import { scriptRunner } from "../../workspace/script.ts";
import { withRecords } from "../records.ts";
import { groundOf } from "./ground.ts";

export type GitVerdict = { place: "commit" | "push"; firings: Firing[]; notices: string[] };

/** A later commit mends any other mistake. A secret stays in the history. */
const LASTING = "secret";

export async function judgeCommit(cwd: string, index: string | undefined): Promise<GitVerdict> {
  const repo = await findRepository(cwd);
  return judge(repo, "commit", [await staged(repo, index && path.resolve(cwd, index))]);
}

export async function judgePush(cwd: string, refs: () => Promise<string>): Promise<GitVerdict> {
  const repo = await findRepository(cwd);
  return judge(repo, "push", await pushed(repo, await refs()));
}

async function judge(repo: Repository, place: GitVerdict["place"], steps: Step[]): Promise<GitVerdict> {
  const verdict: GitVerdict = { place, firings: [], notices: [] };
  for (const [dir, work] of await byProject(repo, steps)) {
    const { firings, notices } = await judgeProject(repo, place, dir, work);
    verdict.firings.push(...firings);
    verdict.notices.push(...notices);
  }
  const firings = oneEach(verdict.firings);
  if (firings.length === 0) return verdict;
  try {
    return { ...verdict, firings: await withRecords(repo, ({ ledger }) => recordFirings(ledger, firings, { place })) };
  } catch (error) {
    const { message, hint } = explain(error);
    return {
      place,
      firings,
      notices: [...verdict.notices, `This is NOT RECORDED, and no override counts. ${message} ${hint}`],
    };
  }
}

type Work = Map<Step, Set<string>>;

/** A file answers to the nearest project. */
async function byProject(repo: Repository, steps: Step[]): Promise<Map<string, Work>> {
  const projects = new Map<string, Work>([[repo.root, new Map()]]);
  const nearest = new Map<string, string>();
  for (const step of steps) {
    for (const file of await changedPaths(repo, step.from, step.to)) {
      const folder = path.dirname(path.join(repo.root, file));
      const dir = nearest.get(folder) ?? projectOf(repo.root, folder);
      const work: Work = projects.get(dir) ?? new Map();
      nearest.set(folder, dir);
      projects.set(dir, work.set(step, (work.get(step) ?? new Set<string>()).add(file)));
    }
  }
  return projects;
}

async function judgeProject(
  repo: Repository,
  place: GitVerdict["place"],
  dir: string,
  work: Work,
): Promise<GitVerdict> {
  const project = path.relative(repo.root, dir);
  const rules = await rulesIn(dir, project);
  const { setting, mask } = groundOf(repo.root, project);
  const others = [...tripwires, ...changeGates].filter(({ name }) => name !== LASTING);
  const off = Object.fromEntries(others.map(({ name }) => [name, "off" as const]));
  const lasting = { ...rules, own: [], tiers: { ...rules.tiers, ...off } };
  const verdict: GitVerdict = { place, firings: [], notices: brokenLines(rules) };
  let harness: Awaited<ReturnType<typeof harnessFor>> | undefined;
  for (const [{ from, to, commit, isSplit }, paths] of work) {
    if (!harness || !commit) harness = await harnessFor(setting, baseOf({ repo }, from));
    const deltas = (await deltasBetween(repo, harness, from, to)).filter((delta) => paths.has(delta.path));
    const subject = { ...changeOf({ contract: { project, scope: [] } }, deltas), place, root: repo.root };
    const { fired } = await enforce(commit ? lasting : rules, subject, scriptRunner(dir));
    verdict.firings.push(
      ...fired.filter(({ gate }) => !(isSplit && gate === LASTING)).map((one) => within(commit, one)),
    );
    const large = deltas.flatMap(({ path: file, unread: why }) => (why === "too large" ? [{ file, why }] : []));
    verdict.notices.push(...unreadLines(large));
  }
  return mapStrings({ ...verdict, notices: [...new Set(verdict.notices)] }, mask);
}

const within = (commit: string | undefined, firing: Firing): Firing => ({
  ...firing,
  evidence: firing.evidence.map((piece) =>
    commit ? { ...piece, text: `in ${commit.slice(0, 7)}, ${piece.text}` } : piece,
  ),
});

/** A gate fires once for a whole commit or push. */
function oneEach(firings: Firing[]): Firing[] {
  const keyOf = ({ gate, tier }: Firing): string => `${gate} ${tier}`;
  return [...new Map(firings.map((firing) => [keyOf(firing), firing]))].flatMap(([key, firing]) => {
    const all = firings.filter((other) => keyOf(other) === key);
    const files = [...new Set(all.flatMap((one) => one.files))];
    return fire(
      { ...firing, name: firing.gate },
      all.flatMap(({ evidence }) => evidence),
      files,
    );
  });
}
