// Each example is red as it is committed, and done once an agent has applied its fix.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { needs } from "./support/needs.ts";
import { project } from "./support/project.ts";

const root = path.resolve(import.meta.dirname, "../examples");
const names = fs.readdirSync(root).filter((name) => fs.existsSync(path.join(root, name, "andon.yaml")));

test.for(names)("%s", async (name, context) => {
  const p = project({ commit: false });
  fs.cpSync(path.join(root, name), p.dir, { recursive: true });
  const probe = p.read("needs");
  if (probe) needs(context, probe.trim());
  const isForApproval = p.read("approve") !== undefined;
  const ask = isForApproval ? '; echo "The specification must change." > "$ANDON_ASK"' : "";
  const front = { agent: { command: `git apply fix.patch${ask}` }, limits: { rounds: 1, confirm: "1ms" }, target: "*" };
  p.write({ "~/task.md": `---\n${JSON.stringify(front)}\n---\n` });
  p.commit("Start");

  const before = await p.json("check");
  expect(before).toMatchObject({ status: "red" });
  expect(before.broken).toBeUndefined();
  let run = await p.json("run", p.path("~/task.md"));
  if (isForApproval) {
    expect(run).toMatchObject({ status: "waiting", reason: "approval" });
    run = await p.json("approve");
  }
  expect(run, run.stderr).toMatchObject({ status: "done", reason: "verified" });
  expect(run.proof.proved.length).toBeGreaterThan(0);
  await p.andon("accept");
  expect(await p.json("check")).toMatchObject({ status: "green" });
});
