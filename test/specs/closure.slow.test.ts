import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { project } from "../support/project.ts";

const config = { checks: { powers: { closure: "powers.yaml" } } };
const powers = (grants, rules = []) =>
  JSON.stringify({ grants, rules: [{ with: ["copy", "post"], get: "leak" }, ...rules], forbidden: "leak" });
const [SAFE, UNSAFE] = [powers({ auditor: "copy" }), powers({ auditor: "copy", herald: "post" })];

test("a dropped grant counts only once a person approves, and each tree has its certificate", async () => {
  // Larger than a contract may be.
  const padding = `\n# ${"-".repeat(300_000)}\n`;
  const drop = 'cp "$HOME/safe" powers.yaml';
  const rounds = [drop, [drop, 'echo "The herald need not post." > "$ANDON_ASK"']];
  const p = project({ config, rounds, files: { "powers.yaml": UNSAFE + padding, "~/safe": SAFE + padding } });
  const { run, ...waiting } = await p.json("run");
  expect(waiting).toMatchObject({ status: "waiting", reason: "approval", rounds: 2 });
  expect(waiting.fired).toContain("own-harness");
  expect(p.prompt(1)).toContain("post (granted to herald)");
  expect(await p.json("show", run, "--lean")).toMatchObject({ code: 0, safe: false });

  expect(await p.json("approve")).toMatchObject({ status: "done", proof: { proved: ["powers > leak"] } });
  expect(await p.json("show", run, "--lean", "powers")).toMatchObject({ safe: true });
  expect(await p.json("show", "--lean")).toMatchObject({ safe: false, source: "powers.yaml in the working tree" });
  expect(await p.json("show", "--lean", run)).toMatchObject({ reason: "usage", hint: expect.stringMatching(/powers/) });
});

test("a file that is malformed, too large or a link is a contract error", async () => {
  const p = project({ config, files: { "powers.yaml": "grants:\nforbidden:\n", "real.yaml": SAFE } });
  const error = (text) => ({ code: 2, reason: "contract", message: expect.stringContaining(text) });
  expect(await p.json("run")).toMatchObject(error("powers.yaml:2:"));
  p.write({ "powers.yaml": "#".repeat(9_000_000) });
  expect(await p.json("check")).toMatchObject(error("limit of 8 MB"));
  p.sh("ln -sf real.yaml powers.yaml");
  expect(await p.json("check")).toMatchObject(error("link"));
});

test("the kernel accepts a safe certificate, and refuses an unsafe or a forged one", async (context) => {
  needs(context, "lean --version");
  const p = project({ config });
  const certificate = async (text) => {
    p.write({ "powers.yaml": text });
    return (await p.andon("show", "--lean")).stdout;
  };
  const lean = (input) => spawnSync("lean", ["--stdin"], { input, encoding: "utf8" });
  const refused = (part) => ({ status: 1, stdout: expect.stringMatching(new RegExp(`${part}\\.all[^]*is false`)) });

  const odd = 'é😀" -/ \\ \u001b\u202e\n#exit';
  const chain = Array.from({ length: 250 }, (_, n) => ({ with: `c${n}`, get: `c${n + 1}` }));
  const safe = await certificate(powers({ [odd]: [odd, "copy", "c0"] }, chain));
  expect(lean(safe)).toMatchObject({ status: 0, stdout: "'Closure.safe' depends on axioms: [propext, Quot.sound]\n" });

  const unsafe = await certificate(UNSAFE);
  expect(lean(unsafe)).toMatchObject(refused("forbidden"));
  // Bit 0 is leak: first it alone is left out of the closure, then everything is.
  expect(unsafe).toContain(":= 0x7\n");
  expect(lean(unsafe.replace("0x7", "0x6"))).toMatchObject(refused("rules"));
  expect(lean(unsafe.replace("0x7", "0x0"))).toMatchObject(refused("grants"));
});
