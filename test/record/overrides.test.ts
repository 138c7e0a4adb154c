import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { list } from "../../src/commands/gate/list.ts";
import { mark } from "../../src/commands/gate/mark.ts";
import { override } from "../../src/commands/gate/override.ts";
import { sweep } from "../../src/commands/gate/sweep.ts";
import { blocks, fire } from "../../src/core/gates/firing.ts";
import { appendGateEvent, gateEvents, recordFirings } from "../../src/ledger/gates.ts";
import { Ledger } from "../../src/ledger/ledger.ts";
import { overrideText } from "../../src/views/firing.ts";
import { listingLines } from "../../src/views/gate-list.ts";
import { ANDON, fix } from "../support/project.ts";
import { FLOAT, floats, gated } from "./fixtures.ts";

const rule = { name: "floats", tier: "block", incident: { what: "x" }, instead: "y" };
const firing = (files = ["a"], more = {}) =>
  fire(
    { ...rule, ...more },
    files.map((file, line) => ({ file, line, text: "parseFloat" })),
  );

describe("spending", () => {
  function bench() {
    const ledger = new Ledger(":memory:");
    const allow = () => appendGateEvent(ledger, "floats", { type: "overridden", reason: "why" });
    const refused = (firings, occasion = { place: "tool" }) =>
      recordFirings(ledger, firings, occasion)
        .filter(blocks)
        .flatMap(({ files }) => files);
    const count = () => gateEvents(ledger).filter(({ type }) => type === "fired").length;
    return { allow, refused, count };
  }
  const round = (number, run = "otter") => ({ place: "round", run, round: number });

  test("overrides do not pile up, and wait while another gate refuses", () => {
    const { allow, refused } = bench();
    allow();
    allow();
    expect(refused([...firing(), ...firing(["b"], { name: "other" })])).toEqual(["a", "b"]);
    expect(refused(firing(["a"], { tier: "deny" }))).toEqual(["a"]);
    expect([refused(firing()), refused(firing())]).toEqual([[], ["a"]]);
  });

  test("a round is recorded once, and its override outlasts a resume", () => {
    const { allow, refused, count } = bench();
    expect([refused(firing(), round(1)), refused(firing(), round(1)), count()]).toEqual([["a"], ["a"], 1]);
    allow();
    expect([refused(firing(), round(2)), refused(firing(), round(2)), count()]).toEqual([[], [], 2]);
  });

  test("it covers the same findings in that run, and no others", () => {
    const { allow, refused } = bench();
    allow();
    expect(refused(firing(["a"]), { place: "tool", run: "otter" })).toEqual([]);
    expect(refused(firing(["a"]), round(1))).toEqual([]);
    expect(refused(firing(["b", "a"]), round(2))).toEqual(["b"]);
    expect(refused(firing(["a", "a"]), round(3))).toEqual(["a"]);
    expect(refused(firing(["a"]), round(1, "heron"))).toEqual(["a"]);
  });

  test.for([12, 300])("one more finding behind %d covered ones is seen", (size) => {
    const { allow, refused } = bench();
    const files = Array.from({ length: size }, (_, at) => `f${at}`);
    allow();
    expect([refused(firing(files), round(1)), refused(firing(files), round(2))]).toEqual([[], []]);
    expect(refused(firing([...files, "new"]), round(3))).toContain("new");
  });

  test("a command passes once, also in a run", () => {
    const { allow, refused } = bench();
    const call = { place: "tool", run: "otter", command: "migrate" };
    allow();
    expect([refused(firing(), call), refused(firing(), call)]).toEqual([[], ["a"]]);
  });

  test("a guard of the harness yields only at a tool call, and says so", () => {
    const { allow, refused } = bench();
    const guard = firing(["a"], { guardsHarness: true });
    allow();
    expect([refused(guard, round(1)), refused(guard, { place: "branch" }), refused(guard)]).toEqual([["a"], ["a"], []]);
    const ways = ["round", "branch", "tool"].map((place) => overrideText(guard[0], place)).join("\n");
    expect(ways).toMatch(/andon approve\n.*--approve-harness.*\n.*andon gate override floats/);
  });
});

test("override refuses with why, list needs no ledger, and marks lead to proposals", async () => {
  const files = {
    "andon.yaml": "gates: {stopgap: off}\n",
    ".andon/gates/hard.yaml": floats({ tier: "deny" }),
    ".andon/gates/soft.yaml": floats({ tier: "warn" }),
    ".andon/gates/torn.yaml": floats({ red: [] }),
  };
  const { dir } = gated({ files, commit: false });
  const refusals = { hard: /deny gate/, soft: /only warns/, torn: /not guard/, stopgap: /is off/, nope: /No gate/ };
  for (const [gate, why] of Object.entries(refusals)) await expect(override(dir, gate, "x")).rejects.toThrow(why);
  await expect(override(dir, "floats", " \n")).rejects.toThrow(/needs a reason/);
  await expect(mark(dir, "floats", "right")).rejects.toThrow(/has fired/);
  const states = Object.fromEntries((await list(dir)).gates.map(({ gate, state }) => [gate, state]));
  expect(states).toMatchObject({ floats: "guards", "own-harness": "guards", torn: "broken", stopgap: "off" });
  expect(fs.existsSync(`${dir}/.git/andon`)).toBe(false);

  vi.stubEnv("SHOP_TOKEN", "made-up-value");
  const { reason } = await override(dir, "floats", "\x1b[2Jask ada@example.com\nfor made-up-value");
  expect(reason).toBe("ask [e-mail] for [secret:SHOP_TOKEN]");
  expect((await list(dir, "floats")).gates[0].unspent.reason).toBe(reason);

  const ledger = new Ledger(`${dir}/.git/andon/ledger.db`);
  const fired = (gate, tier, verdict) => {
    recordFirings(ledger, firing(["a"], { name: gate, tier }), { place: "commit" });
    if (verdict) appendGateEvent(ledger, gate, { type: "marked", firing: gateEvents(ledger).at(-1).id, verdict });
  };
  for (const verdict of [undefined, undefined, "wrong", "wrong", "wrong", "wrong"]) fired("floats", "block", verdict);
  for (let at = 0; at < 9; at++) fired("silent-fallback", "warn", "right");
  ledger.close();
  const text = listingLines(await list(dir)).join("\n");
  expect(text).toMatch(/^floats +block +yours +6 +1 +0% \(0% to 43%; 0 of 5 right\)$/m);
  expect(text).toContain("In .andon/gates/floats.yaml, set `tier: warn`.");
  expect(text).toContain("In andon.yaml, set `gates: {silent-fallback: block}`.");

  const overridden = (await list(dir, "floats")).latest.find((one) => one.overridden);
  await mark(dir, String(overridden.id), "right");
  await mark(dir, "floats", "right");
  expect((await list(dir, "floats")).gates[0]).toMatchObject({
    right: 2,
    wrong: 3,
    unspent: null,
    proposal: undefined,
  });
});

test("an agent can neither tell its own run nor give a night more, and a person still can", async () => {
  const andon = `"${process.execPath}" "${ANDON}"`;
  const inRepo = (words, file) => `(cd "$HOME/../repo"; ${andon} ${words}) 2> "$HOME/${file}"`;
  const shop = gated({
    files: { "cases/a": "", "cases/b": "", "a.md": "---\ntarget: '*a'\n---\n", "b.md": "---\ntarget: '*b'\n---\n" },
    config: { sandbox: "off" },
    rounds: [[inRepo('tell "Anything goes."', "told"), inRepo("resume --cost 99", "raised"), fix("a"), fix("b")]],
  });
  await shop.json("run", "a.md", "b.md");
  for (const file of ["~/told", "~/raised"]) expect(shop.read(file)).toContain("is for a person");
  expect(await shop.json("resume", "--cost", "1")).toMatchObject({ code: 0 });
});

test("in a run the agent asks, a person overrides, and the verdict says so", async () => {
  const andon = `"${process.execPath}" "${ANDON}"`;
  const price = `mkdir -p src; echo '${FLOAT.trim()}' > src/price.js`;
  const shop = gated({
    files: { "cases/a": "", "cases/b": "" },
    config: { sandbox: "off" },
    rounds: [
      [
        `(cd "$HOME/../repo"; ${andon} gate override floats --reason mine) 2> "$HOME/refused" &`,
        `${andon} approve 2> "$HOME/refused-too"; wait`,
        `env | grep ^ANDON_MARK_ > "$HOME/marks"; ${price}; echo May I? > "$ANDON_ASK"`,
      ],
      [price, fix("a")],
      [fix("b"), "cp src/price.js src/more.js"],
    ],
  });
  expect(await shop.json("run")).toMatchObject({ reason: "question", fired: ["floats"] });
  for (const file of ["~/refused", "~/refused-too"]) expect(shop.read(file)).toContain("is for a person");

  const checkout = shop.checkouts().find(({ role }) => role === "agent");
  await override(`${checkout.dir}/tree`, "floats", "The feed has no cents");
  const { status, commit, notProved } = await shop.json("tell", "Go on.");
  expect([status, shop.git("ls-tree", "--name-only", `${commit}:src`)]).toEqual(["done", "price.js"]);
  expect(notProved).toContain('floats fired in src/price.js, and a person overrode it: "The feed has no cents"');
  const { latest } = await list(shop.dir, "floats");
  expect(latest.map(({ round, overridden }) => `${round} ${overridden}`)).toEqual(["3 false", "2 true", "1 false"]);

  for (const line of shop.read("~/marks").trim().split("\n")) vi.stubEnv(...line.split("="));
  await expect(mark(shop.dir, "floats", "wrong")).rejects.toThrow("is for a person");
  await expect(sweep(shop.dir, "2030-06-15", true)).rejects.toThrow("is for a person");
  await expect(override(gated({ commit: false }).dir, "floats", "Another repository")).resolves.toBeDefined();
});
