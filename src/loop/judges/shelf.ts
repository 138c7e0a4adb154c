// A judge reads git's trees, not a checkout, in which the code under test has run.
import { posix as path } from "node:path";
import type { Shelf, Unread } from "../../checks/specs/judge/court.ts";
import { overText } from "../../checks/specs/judge/limits.ts";
import { textIn } from "../../checks/specs/judge/text.ts";
import { git, gitBytes, gitList } from "../../workspace/git.ts";
import type { Site } from "../site.ts";

const LINK = "120000";
const MOST_LINKS = 8;

export async function shelfOf({ repo, contract }: Site, tree: string): Promise<Shelf> {
  const call = { cwd: repo.root };
  const listed = await gitList(["ls-tree", "-r", "-l", "-z", "--full-tree", tree], call);
  const entries = new Map(
    listed.map((line) => {
      const [mode, type, id = "", size] = line.slice(0, line.indexOf("\t")).split(/ +/);
      const file = path.relative(`/${contract.project}`, `/${line.slice(line.indexOf("\t") + 1)}`);
      return [file, { mode, type, id, size: Number(size) }];
    }),
  );

  async function read(file: string, most: number, links = 0): Promise<string | Unread> {
    const entry = entries.get(path.normalize(file));
    if (!entry || links > MOST_LINKS)
      return { fault: links > 0 ? "links to no file of the repository" : "is not there, or git ignores it" };
    if (entry.type !== "blob") return { fault: "is a submodule" };
    if (entry.size > most) return { fault: overText(most) };
    const bytes = await gitBytes(["cat-file", "blob", entry.id], call);
    return entry.mode === LINK ? read(path.join(path.dirname(file), bytes.toString()), most, links + 1) : textIn(bytes);
  }
  return { files: [...entries.keys()], read: (file, most) => read(file, most) };
}

const LOCKS = ["*.lock", "*-lock.json", "*-lock.yaml", "*go.sum"].map((glob) => `:(top,exclude)${glob}`);

/** Without lock files, which are long and say nothing of a goal. */
export const diffOf = ({ repo }: Site, from: string, to: string): Promise<string> =>
  git(["diff-tree", "-r", "--patch", "--find-renames", from, to, "--", ...LOCKS], { cwd: repo.root });
