import fs from "node:fs";
import { expect, test } from "vitest";
import { project, until } from "../support/project.ts";
import { call, say, startEndpoint } from "./endpoint.mjs";

const [KEY, PASSWORD] = ["made-up-key-0123", "hunter2hunter2"];
const files = { "cases/a": "bad\n", ".gitignore": ".env\n", ".env": `DB=${PASSWORD}\n` };

test("a run with tools is gated and metered, and shows no secret", async (context) => {
  const endpoint = await startEndpoint(context, [
    call(
      ["read", { path: ".env" }],
      ["run", { command: 'cat .env "$HOME/key"; echo "[$LOCAL]"' }],
      ["run", { command: "sleep 600 > /dev/null 2>&1 & echo $! > pid" }],
      ["run", { command: 'kill -0 "$(cat pid)" && grep -a 600 "/proc/$(cat pid)/cmdline"; rm pid' }],
      ["write", { path: "andon.yaml", text: "checks: {}" }],
      ["write", { path: "cases/a", text: "ok\n" }],
    ),
    say("Done."),
  ]);
  const agent = { use: "api", model: "m", url: endpoint.url, key: "$LOCAL", price: { input: 1, output: 10 } };
  const repo = project({ files: { ...files, "~/key": KEY }, config: { agent, copy: [".env"] }, env: { LOCAL: KEY } });
  const result = await repo.json("run");
  expect(result).toMatchObject({
    status: "done",
    rounds: 1,
    fired: ["contract"],
    usage: { tokens: 240, cost: 0.0006 },
  });
  const [read, printed, , left, refused] = endpoint.results();
  expect([read, printed]).toEqual(["DB=[secret:DB]", "DB=[secret:DB]\n[secret:LOCAL][]\n[exit 0]"]);
  expect(left).not.toContain("sleep");
  expect(refused).toContain("andon refused");
  const ledger = fs.readdirSync(repo.path(".git/andon")).filter((name) => name.startsWith("ledger"));
  expect(ledger.map((name) => repo.read(`.git/andon/${name}`)).join()).not.toMatch(new RegExp(`${KEY}|${PASSWORD}`));

  const { stdout } = await repo.andon("doctor", "--quick", { env: { LOCAL: "" } });
  expect(stdout).toContain("$LOCAL is not set");
});

test("whole files finish a run, and the spend before a kill stays", async (context) => {
  const endpoint = await startEndpoint(context, [say("Hm."), () => {}, say("cases/a\n```\nok\n```")]);
  const agent = { use: "api", model: "m", url: endpoint.url, mode: "files" };
  const repo = project({
    files: { ...files, "task.md": "---\nscope: [cases]\ntarget: ['*a']\n---\nMend it." },
    config: { agent },
  });
  const { child, ended } = repo.start("run", "task.md");
  await until(() => endpoint.requests.length === 2);
  child.kill("SIGKILL");
  const { stdout, stderr } = await ended;
  expect(stdout + stderr).toContain("cost is unmetered");
  const result = await repo.json("resume");
  expect([result.status, result.usage]).toEqual(["done", { tokens: 240 }]);
  // With no shell, the model is told the scope and the cord, and nothing of git.
  const { content } = endpoint.requests[0].messages.at(-1);
  expect(content).toMatch(/tests aside: cases\.\n.* to the file \$ANDON_ASK\./);
  expect(content).not.toContain("git diff");
});

test("with whole files, a model takes back a red test that it added", async (context) => {
  const endpoint = await startEndpoint(context, [
    say("cases/a\n```\nok\n```\ntest/junk.sh\n```\nfalse\n```"),
    say("test/junk.sh\n```\nDELETE\n```"),
  ]);
  const run = 'echo "1..$(ls test | wc -l)"; for t in test/*; do sh "$t" && echo "ok - $t" || echo "not ok - $t"; done';
  const repo = project({
    files: { "cases/a": "bad\n", "test/a.sh": "grep -q ok cases/a\n" },
    config: {
      agent: { use: "api", model: "m", url: endpoint.url, mode: "files" },
      checks: { tests: { run, report: "tap" } },
      limits: { rounds: 2 },
    },
  });
  repo.commit("Name the source", { "task.md": "---\ntarget: ['*a.sh']\n---\nMend cases/a." });
  const { status, rounds, base, commit } = await repo.json("run", "task.md");
  expect([status, rounds, repo.git("diff", "--name-only", base, commit)]).toEqual(["done", 2, "cases/a"]);
  const offers = endpoint.requests.map(({ messages }) => messages.at(-1).content.match(/You added \S+/)?.[0]);
  expect(offers).toEqual([undefined, "You added test/junk.sh."]);
});

test.for([
  ["api", "needs `model` and `url`"],
  [{ use: "api", model: "m", url: "http://127.0.0.1:1", key: KEY }, "must name an environment variable"],
  [{ use: "claude", mode: "files" }, "`use: api` alone"],
])("%j is a contract error", async ([agent, words]) => {
  const result = await project({ files, config: { agent } }).json("run");
  expect(result).toMatchObject({ reason: "contract", message: expect.stringContaining(words) });
  expect(JSON.stringify(result)).not.toContain(KEY);
});
