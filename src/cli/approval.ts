// The approval of a harness, at a terminal.
import { spawnSync } from "node:child_process";
import { plain } from "../core/text.ts";
import { askKey, askLine } from "./keys.ts";

export type Decision = { is: "approved" | "edit" | "later" } | { is: "refused"; why: string };

const QUESTION = "\nApprove? [y]es, go on  [n]o, say why  [d]iff  [e]dit  [l]ater ";

export async function decide(diff: string): Promise<Decision> {
  for (;;) {
    const key = await askKey(QUESTION, ["y", "n", "d", "e", "l"]);
    if (key === "d") {
      spawnSync("/bin/sh", ["-c", process.env.PAGER || "more"], {
        input: `${plain(diff)}\n`,
        stdio: ["pipe", "inherit", "inherit"],
      });
    } else if (key === "n") {
      const why = (await askLine("What should the agent do instead? ")).trim();
      if (why !== "") return { is: "refused", why };
    } else {
      return { is: key === "y" ? "approved" : key === "e" ? "edit" : "later" };
    }
  }
}
