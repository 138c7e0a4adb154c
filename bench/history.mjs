// Runs the tripwires and the other gates for a change over real commits, and prints firings for someone to label.
// ANDON_BENCH_REPOS holds the repositories' paths, joined as in PATH.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { bundle } from "./support/gates.mjs";

const COMMITS = 200;

const ENTRY = `
  export { changeGates, guard, tripwires } from "./gates/index.ts";
  export { Inspector, changeOf } from "./loop/inspector.ts";
`;

export async function history(dir) {
  const roots = (process.env.ANDON_BENCH_REPOS ?? "").split(path.delimiter).filter(Boolean);
  if (roots.length === 0) console.log("history: not measured, since ANDON_BENCH_REPOS names no repository.");
  const { changeGates, guard, tripwires, Inspector, changeOf } = createRequire(import.meta.url)(bundle(dir, ENTRY));
  for (const root of roots) {
    const args = ["log", "--no-merges", "--min-parents=1", `-${COMMITS}`, "--format=%H %s"];
    const commits = execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim().split("\n");
    const site = { repo: { root }, contract: { project: "", checks: [], protect: [], unprotect: [], scope: [] } };
    let firings = 0;
    for (const line of commits) {
      const commit = line.split(" ")[0];
      const deltas = await new Inspector(site, `${commit}^`).between(`${commit}^`, commit);
      const { fired, unread } = guard(changeOf(site, deltas), [...tripwires, ...changeGates]);
      for (const { gate, evidence } of fired.filter(
        ({ gate, tier }) => tier !== "warn" || gate === "silent-fallback",
      )) {
        firings++;
        console.log(`${commit.slice(0, 8)} ${gate}:${line.slice(commit.length)}`);
        for (const { file, text } of evidence) console.log(`    ${file}: ${text}`);
      }
      for (const { file, why } of unread) console.log(`${commit.slice(0, 8)} (unread) ${file}: ${why}`);
    }
    console.log(`${root}: ${firings} firings in ${commits.length} commits\n`);
  }
  // Whether a firing is wrong takes a reader, so there is no row to meet.
  return [];
}
