// A file that git ignores reaches no commit. A key in `.env` is where it belongs.
import type { Firing } from "../../core/firing.ts";
import type { Rules } from "../../gates/rules.ts";
import { tryGit } from "../../workspace/git.ts";

/** Only built-in gates are spared: a project's own may well be about such a file. */
export async function sparingIgnored(fired: Firing[], { own }: Rules, root: string): Promise<Firing[]> {
  const maySpare = ({ gate, evidence }: Firing): boolean =>
    gate !== "contract" && !own.some(({ name }) => name === gate) && evidence.every(({ file }) => file !== undefined);
  const files = fired.filter(maySpare).flatMap((firing) => firing.files);
  if (files.length === 0) return fired;
  const { stdout } = await tryGit(["check-ignore", "-z", "--stdin"], { cwd: root, input: files.join("\0") });
  const ignored = new Set(stdout.toString().split("\0"));
  return fired.filter((firing) => !(maySpare(firing) && firing.files.every((file) => ignored.has(file))));
}
