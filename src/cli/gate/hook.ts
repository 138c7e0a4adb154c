import { Argument } from "commander";
import { blocks, gatesOf } from "../../core/gates/firing.ts";
import { paint } from "../reply.ts";
import type { Answer, Declare } from "../usage/declare.ts";

export function addHook(declare: Declare, answer: Answer): void {
  declare("hook", "judge the staged change or a push, as the hooks of `gate install git` do", [
    "hook pre-commit",
    "hook pre-push origin",
  ])
    .addArgument(new Argument("<hook>", "git's name for it").choices(["pre-commit", "pre-push"]))
    .argument("[rest...]", "what git passes on; pre-push reads the refs from stdin")
    .action(async (hook: string) => {
      const { judgeCommit, judgePush } = await import("../../commands/gate/git.ts");
      const { firingLinesAt } = await import("../../views/firing.ts");
      const refs = async (): Promise<string> => (await process.stdin.setEncoding("utf8").toArray()).join("");
      const { place, firings, notices } = await (hook === "pre-commit"
        ? judgeCommit(process.cwd(), process.env.GIT_INDEX_FILE)
        : judgePush(process.cwd(), refs));
      const isRefused = firings.some(blocks);
      const refusingLast = firings.toSorted((a, b) => Number(blocks(a)) - Number(blocks(b)));
      const lines = [...notices, ...refusingLast.flatMap((firing) => firingLinesAt(place, firing))];
      const refusing = gatesOf(firings.filter(blocks)).join(", ");
      const end = isRefused
        ? `refused: andon stopped this ${place} (${refusing}). Do what "Instead" says, and ${place} again.`
        : `Nothing above refuses, so andon lets this ${place} go on.`;
      if (lines.length > 0) process.stderr.write(paint([...lines, end], process.stderr));
      const json = { status: isRefused ? "red" : "green", fired: gatesOf(firings), firings, notices };
      await answer({ code: Number(isRefused), json, lines: [] });
    });
}
