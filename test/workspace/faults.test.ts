// A fault of the machine or of the set-up says nothing about the code.
import { expect, test } from "vitest";
import { CASES, fix, project, spend } from "../support/project.ts";

const files = { "cases/cart": "bad\n" };

test.for([
  ["an outside kill", "kill -9 $$", "SIGKILL"],
  ["an outside kill of a child", "sh -c 'kill -9 $$'; exit", "SIGKILL"],
  ["a full disk", 'touch "$HOME/full"; exit 1', "is full"],
])("%s voids the reading, and resume reads the same round again", async ([, fault, cause]) => {
  const shop = project({
    files,
    env: { NODE_OPTIONS: `--import=${new URL("full-disk.mjs", import.meta.url)}` },
    config: { checks: { tests: CASES, victim: `if [ -e "$HOME/armed" ]; then ${fault}; fi` } },
    rounds: [[fix("cart"), spend({ tokens: 5 }), 'touch "$HOME/armed"']],
  });
  const voided = await shop.json("run");
  expect(voided).toMatchObject({ code: 2, reason: "machine", rounds: 0, message: expect.stringContaining(cause) });

  shop.sh('rm -f "$HOME/armed" "$HOME/full"');
  expect(await shop.json("resume")).toMatchObject({ reason: "verified", rounds: 1, flaky: [], usage: { tokens: 5 } });
});

test.for([
  ["a failed setup", { setup: "echo no network; exit 3" }, "no network"],
  ["a setup whose program is missing", { setup: "no-such-tool install" }, "`no-such-tool`"],
  ["a build whose program is missing", { build: "no-such-tool" }, "`no-such-tool`"],
  ["a check whose program is missing", { checks: { lint: "no-such-tool" } }, "`no-such-tool`"],
  ["a check that passes only as its program is missing", { checks: { lint: "! no-such-tool" } }, "`no-such-tool`"],
  ["a check that gives no report", { checks: { tests: { run: "echo hello", report: "junit" } } }, "is broken"],
])("%s ends the run before the agent starts", async ([, config, cause]) => {
  const shop = project({ files, config });
  expect(await shop.json("run")).toMatchObject({ code: 2, reason: "setup", message: expect.stringContaining(cause) });
  expect(shop.prompt(1)).toBeUndefined();
});

test("setup and build may fall back from a program that is missing", async () => {
  const config = { setup: "no-such-tool || true", build: "no-such-tool || grep -q ok cases/cart" };
  const shop = project({ files, config, rounds: [fix("cart")] });
  expect(await shop.json("run")).toMatchObject({ reason: "verified", rounds: 1 });
  expect(shop.prompt(1)).toContain("build exited with 1");
});

test("check tells a check that cannot run from one that is red", async () => {
  const shop = project({ config: { checks: { lint: "no-such-tool" } } });
  const { stdout, stderr } = await shop.andon("check");
  expect(stdout + stderr).toContain("`no-such-tool`, which is not on PATH");
});
