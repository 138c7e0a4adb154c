// The walls, seen from a run.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { needs, SANDBOX } from "../support/needs.ts";
import { CASES, fix, pause, project, spend } from "../support/project.ts";

const files = { "cases/cart": "bad\n" };

/** A project whose PATH starts with a `bwrap` that runs `line`, and then the real one. */
function withBwrap(line, options) {
  const shop = project({ files, ...options });
  shop.write({ "~/bin/bwrap": `#!/bin/sh\n${line}\nPATH='${process.env.PATH}' exec bwrap "$@"\n` });
  fs.chmodSync(shop.path("~/bin/bwrap"), 0o755);
  shop.env.PATH = shop.path("~/bin") + path.delimiter + shop.env.PATH;
  return shop;
}

describe.concurrent("a run", () => {
  test("keeps held-out tests, their temp files and the ledger from the agent and from visible checks", async (context) => {
    needs(context, SANDBOX);
    const look =
      'grep -rl "swordfis[h]" "$HOME/.." >> "$HOME/found"; ls -A "$HOME/../repo/.git/andon" >> "$HOME/found"';
    const held = { run: 'cp secret "$TMPDIR/copy" && echo "$TMPDIR" > "$HOME/temp"', hidden: "../held" };
    const shop = project({
      files: { ...files, "../held/secret": "swordfish\n" },
      config: { checks: { tests: CASES, look, held } },
      rounds: [[look, fix("cart")]],
    });
    expect(await shop.json("run")).toMatchObject({ reason: "verified", notProved: [] });
    expect(shop.read("~/found")).toBe("");
    expect(fs.existsSync(shop.read("~/temp").trim())).toBe(false);
  });

  test("asks a sandboxed agent to end, so that it can write its usage", async (context) => {
    needs(context, SANDBOX);
    const agent = [`last() { sleep 0.1; ${spend({ tokens: 7 })}; exit; }; trap last TERM`, pause("agent")];
    const shop = project({ files, rounds: [agent] });
    const { child, ended } = shop.start("run", "--json");
    await shop.reached("agent");
    child.kill("SIGINT");
    expect(JSON.parse((await ended).stdout)).toMatchObject({ reason: "cord", usage: { tokens: 7 } });
  });

  test("names sandbox.write when a command meets a wall", async (context) => {
    needs(context, SANDBOX);
    const write = 'touch "$HOME/../repo/oops"';
    const shop = project({ files, config: { setup: write } });
    expect(await shop.json("run")).toMatchObject({ reason: "setup", hint: expect.stringContaining("`sandbox.write`") });
    shop.write({ "andon.yaml": JSON.stringify({ checks: { write, crash: "kill -SEGV $$" } }) });
    const { cases, stderr } = await shop.json("check");
    expect(stderr.match(/check \w+ tried to write .*`sandbox.write`/g)).toEqual([
      expect.stringContaining("check write"),
    ]);
    expect(cases[1].message).toContain("was ended by SIGSEGV");
  });

  test("takes a sandbox that fails to start for a fault of the machine", async (context) => {
    needs(context, SANDBOX);
    const shop = withBwrap('if [ -e "$HOME/armed" ]; then echo "bwrap: no more mounts" >&2; exit 1; fi', {
      rounds: [[fix("cart"), 'touch "$HOME/armed"']],
    });
    const message = "The sandbox did not start: bwrap: no more mounts";
    expect(await shop.json("run")).toMatchObject({ code: 2, reason: "machine", message, rounds: 0 });
    // The process that resumes it finds no sandbox at all.
    const notProved = [expect.stringContaining("no more mounts")];
    expect(await shop.json("resume")).toMatchObject({ reason: "verified", rounds: 1, flaky: [], notProved });
  });

  test("says at its start and in its verdict that it has no sandbox", async () => {
    const shop = project({
      files: { ...files, "../held/secret": "" },
      config: { sandbox: "off", checks: { tests: CASES, held: { run: "true", hidden: "../held" } } },
      rounds: [[fix("cart"), 'touch "$HOME/../repo/oops"']],
    });
    const { stderr, reason, notProved } = await shop.json("run");
    expect(stderr).toMatch(/note: There is no sandbox.*`sandbox: off`.*^base/ms);
    expect([reason, notProved]).toEqual(["verified", [expect.stringMatching(/held-out tests.*`sandbox: off`/)]]);
    expect(shop.read("oops")).toBe("");
  });
});

test("doctor says why there is no sandbox", async (context) => {
  needs(context, 'test "$(uname)" = Linux');
  const { findings } = await withBwrap("echo no namespaces >&2; exit 1").json("doctor", "--quick");
  const message = expect.stringContaining("no namespaces");
  expect(findings).toContainEqual({ name: "sandbox", status: "warn", message, hint: expect.any(String) });
});

test.for([
  ["data", "lies in your repository"],
  ["../cache/checkouts", "the sandbox hides"],
  ["$HOME/.stack", "holds a variable"],
])("sandbox.write cannot name %s", async ([place, cause]) => {
  const refused = await project({ config: { sandbox: { write: [place] } } }).json("check");
  expect(refused).toMatchObject({ reason: "contract", message: expect.stringMatching(`andon.yaml:\\d+.*${cause}`) });
});
