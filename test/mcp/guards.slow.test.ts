import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { ANDON, CASES, fix, isAlive, project, until } from "../support/project.ts";
import { scenario } from "../support/scenario.ts";
import { connect } from "./client.ts";

const files = { "cases/a": "no\n" };
const message = (id, name) => `${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name } })}\n`;

test("checks that the agent could have written are refused, or named in the verdict", async () => {
  const p = scenario();
  const { call } = await connect(p);
  p.write({ "task.md": "---\nlimits: {rounds: 99}\nchecks: {mine: 'true'}\n---\nDo it.\n" });
  expect((await call("start", { task: "task.md" })).message).toContain("differs from HEAD: task.md");
  p.write({ "andon.yaml": "checks: {tests: 'true'}\n" });
  expect((await call("start")).message).toContain("differs from HEAD: andon.yaml");

  p.sh("git checkout andon.yaml; git rm -q --cached andon.yaml; git commit -qm 'As before init'; rm tests/total.sh");
  const done = await call("start");
  expect(done).toMatchObject({ status: "done", reason: "already-green" });
  expect(done.text).toMatch(/not proved: .*not committed.*: andon\.yaml\nnot proved: .*deleted.*: tests\/total\.sh/);
  expect((await p.json("show")).notProved).toEqual(done.notProved);
});

test("check reads under the run's own contract and pinned tests", async () => {
  const p = scenario();
  const { call } = await connect(p);
  await call("start");
  p.write({ "tests/total.sh": "true\n", "andon.yaml": "checks: {tests: 'true'}\n" });
  const checked = await call("check");
  expect(checked).toMatchObject({ status: "red", open: ["tests > tests/total.sh"] });
  expect(checked.fired).toContain("contract");
  expect((await call("status")).rounds).toBe(0);
});

test("no message holds a held-out case or a secret", async () => {
  const hidden = { run: "cat held.tap; exit 1", report: "tap", hidden: "held" };
  const p = project({
    files: { ".gitignore": "held\n", "held/held.tap": "1..1\nnot ok 1 - giraffe\n" },
    config: {
      checks: { a: hidden, loud: 'echo "key $TOKEN"; false' },
      env: { TOKEN: "$TOKEN" },
      limits: { rounds: 1 },
    },
    env: { TOKEN: "made-up-zebra-0123456789" },
  });
  const { call, heard } = await connect(p);
  const options = { onprogress: () => {} };
  expect((await call("start", { target: ["nothing"] }, options)).status).toBe("error");
  expect((await call("start", {}, options)).open).toContain("a > (held out)");
  expect((await call("check", {}, options)).text).toMatch(/without 1 held-out check.*key /s);
  expect(await call("submit", {}, options)).toMatchObject({ status: "stopped", reason: "rounds" });
  await call("status");
  expect(JSON.stringify(heard)).not.toMatch(/giraffe|zebra/);
  expect((await p.json("show")).open).toContain("a > giraffe");
});

test("a long reading reports progress, and a cancelled call or a closed stdin ends it and not the run", async () => {
  const wait = 'if [ -e slow ]; then echo $$ > "$HOME/slow.reached"; while [ -d "$HOME" ]; do sleep 0.1; done; fi';
  const p = project({
    files,
    config: { sandbox: "off", checks: { tests: { ...CASES, run: `${wait}\n${CASES.run}` } } },
  });
  const { call } = await connect(p);
  await call("start");
  p.write({ slow: "" });
  const [cancel, progress] = [new AbortController(), []];
  const pending = call("submit", {}, { signal: cancel.signal, onprogress: (note) => progress.push(note.message) });
  const first = await p.reached("slow");
  await until(() => progress.filter((text) => text.includes("check tests")).length >= 2);
  expect((await call("status")).status).toBe("running");
  cancel.abort();
  await expect(pending).rejects.toThrow();
  await until(async () => !isAlive(first) && (await call("status")).text.includes("cut short"));

  p.sh('rm "$HOME/slow.reached"');
  const server = spawn(process.execPath, [ANDON, "mcp"], { cwd: p.dir, env: p.env });
  onTestFinished(() => server.kill("SIGKILL"));
  server.stdin.write(message(1, "submit"));
  const second = await p.reached("slow");
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
  expect(isAlive(second)).toBe(false);

  p.sh(`rm slow; ${fix("a")}`);
  expect(await call("submit")).toMatchObject({ status: "done", rounds: 1 });
});

test("an agent in a headless run starts no run", async () => {
  const hold = 'until [ -s "$HOME/answer" ]; do sleep 0.1; done';
  const ask = `{ cat "$HOME/request"; ${hold}; } | '${process.execPath}' '${ANDON}' mcp > "$HOME/answer"`;
  const p = project({ files: { ...files, "~/request": message(1, "start") }, rounds: [[ask, fix("a")]] });
  expect((await p.json("run")).status).toBe("done");
  expect(JSON.parse(p.read("~/answer")).result.structuredContent.message).toContain("inside an andon run");
});

test("a call that is cancelled in a step's reading ends no step", async () => {
  const wait = 'if [ -e slow ]; then echo $$ > "$HOME/slow.reached"; while [ -d "$HOME" ]; do sleep 0.1; done; fi';
  const p = project({
    files: { ...files, "job.md": "---\nsteps: [{name: a, goal: Fix a., target: ['*a']}]\n---\nDo it.\n" },
    config: { sandbox: "off", checks: { tests: { ...CASES, run: `${wait}\n${CASES.run}` } } },
  });
  const { call } = await connect(p);
  await call("start", { task: "job.md" });
  p.write({ slow: "" });
  const cancel = new AbortController();
  const pending = call("submit", {}, { signal: cancel.signal });
  await p.reached("slow");
  cancel.abort();
  await expect(pending).rejects.toThrow();
  await until(async () => (await call("status")).status !== "running");
  p.sh(`rm slow; ${fix("a")}`);
  expect(await call("submit")).toMatchObject({ status: "done", rounds: 1 });
});
