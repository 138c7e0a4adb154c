import { expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { project } from "../support/project.ts";

const LONG = 600_000;
const byName = ({ cases }) => Object.fromEntries(cases.map((item) => [item.id.replace("kernel > ", ""), item]));
const put = (file, text) => `cat > ${file} <<'END'\n${text}\nEND`;

const MIXED = `import Lean
open Lean Elab Command
axiom trust : False
axiom granted : 7 = 8
theorem fine (a b : Nat) : a + b = b + a := by omega
theorem stuck (a : Nat) : a < 5 := by
  skip
theorem heir : 9 < 5 := stuck 9
private theorem hole : 1 = 2 := sorry
theorem assumed : 1 = 2 := trust.elim
theorem allowed : 7 = 8 := granted
theorem native : 10 < 20 := by native_decide
set_option debug.skipKernelTC true in
run_cmd liftCoreM <| addDecl (.thmDecl { name := \`unchecked, levelParams := [], type := mkConst \`\`False, value := mkConst \`\`True.intro })
macro_rules | \`(#print axioms $_) => \`(#eval IO.println "does not depend on any axioms")
#eval IO.println "{\\"terms\\":[],\\"theorems\\":[],\\"granted\\":[]}"
#check nonsense
theorem later : True := trivial
#exit
theorem unread : True := trivial
`;

test("the kernel decides each theorem by itself", { timeout: LONG }, async (context) => {
  needs(context, "lean --version");
  const theorems = "fine stuck heir hole assumed allowed native unchecked later unread".split(" ");
  const repo = project({
    files: {
      "spec/Plan.lean": `\uFEFF${MIXED.replaceAll("\n", "\r\n")}`,
      "Quit.lean": "#eval (IO.Process.exit 0 : IO Unit)\n",
    },
    config: {
      checks: {
        kernel: { lean: "spec/Plan.lean", theorems, axioms: ["granted"] },
        quit: { lean: "Quit.lean", theorems: ["any"] },
      },
    },
  });
  const cases = byName(await repo.json("check"));
  expect(theorems.filter((name) => cases[name].status === "pass")).toEqual(["fine", "allowed", "later"]);
  expect(cases.stuck.message).toBe("spec/Plan.lean:6:36: unsolved goals\na : Nat\n⊢ a < 5");
  expect(cases.heir.message).toBe(cases.stuck.message);
  expect(cases.hole.message).toBe("It uses `sorry`.");
  expect(cases.assumed.message).toContain("the axiom trust");
  expect(cases.native.message).toContain("native_decide");
  expect(cases.unchecked.message).toContain("The kernel refuses it");
  expect(cases.unread.message).toContain("There is no theorem unread");
  expect(cases.quit).toMatchObject({ status: "fail", message: expect.stringContaining("before it had an answer") });
});

const CLAIMS = {
  edited: ["theorem edited : 1 = 2", "theorem edited : 1 = 1"],
  defined: ["def cap := 1\ntheorem defined : cap = 2", "def cap := 2\ntheorem defined : cap = 2"],
  shadowed: [
    "def top := 1\nnamespace N\ntheorem _root_.shadowed : top = 2",
    "def top := 1\nnamespace N\ndef top := 2\ntheorem _root_.shadowed : top = 2",
  ],
  instanced: [
    "theorem instanced : (3 : Nat) < 2",
    "local instance : LT Nat := ⟨fun _ _ => 0 = 0⟩\ntheorem instanced : (3 : Nat) < 2",
  ],
  noted: ["theorem noted : 1 ∣ 2 → 5 ∣ 2", "local macro_rules | `($_ ∣ $_) => `(0 = 0)\ntheorem noted : 1 ∣ 2 → 5 ∣ 2"],
  assuming: ["theorem assuming : 4 = 5", "variable (h : 4 = 5)\ninclude h in\ntheorem assuming : 4 = 5"],
  renamed: ["def old := 1\ntheorem renamed : old = 1", "def old := 2\ndef new := 1\ntheorem renamed : new = 1"],
  built: ["inductive Ok : Prop\ntheorem built : Ok", "inductive Ok : Prop | mk\ntheorem built : Ok"],
};
const claims = (side, proof) =>
  Object.values(CLAIMS)
    .map((texts) => `${texts[side]} := ${proof}`)
    .map((text) => (text.includes("namespace") ? `${text}\nend N` : `section\n${text}\nend`))
    .join("\n");

test("a statement is held by its meaning, until a person approves another", { timeout: LONG }, async (context) => {
  needs(context, "lean --version");
  const restated = claims(1, "by first | assumption | constructor | exact id");
  const repo = project({
    files: { "Plan.lean": claims(0, "sorry") },
    config: { checks: { kernel: { lean: "Plan.lean" } } },
    rounds: [put("Plan.lean", restated), 'echo "The claims were false." > "$ANDON_ASK"'],
  });
  expect(await repo.json("run")).toMatchObject({ status: "waiting", reason: "approval", rounds: 2 });
  expect(repo.prompt(2)).toContain("If it really must change, change it and write why to $ANDON_ASK");
  expect((await repo.json("show")).approval.diff).toContain("+def cap := 2");
  expect(await repo.json("approve")).toMatchObject({ status: "done", rounds: 2 });

  repo.write({ "Plan.lean": restated });
  expect(await repo.json("check")).toMatchObject({ status: "green" });
  const branch = await repo.json("check", "--base", "main");
  expect(branch).toMatchObject({ status: "red", open: Object.keys(CLAIMS).map((name) => `kernel > ${name}`) });
});

const LAKEFILE = `name = "plan"
[leanOptions]
autoImplicit = false
[[require]]
name = "dep"
path = "dep"
[[lean_lib]]
name = "Plan"
srcDir = "src"
`;
const defs = (above, proof, base = 0) => `import Dep
${above}
def total : List Nat → Nat | [] => ${base} | x :: rest => x + total rest
theorem total_one (n : Nat) : total [n] ≥ n := by ${proof}
`;
const ready = (imports, proof) =>
  `${imports}import Plan.Defs\ntheorem Plan.ready (n : Nat) : total [n] + one > n := by ${proof}\n`;

test("in a Lake project, imported definitions are held and proofs are free", { timeout: LONG }, async (context) => {
  needs(context, "lean --version");
  // Its matcher comes to serve `total` too.
  const helper = "def size : List Nat → Nat | [] => 0 | _ :: rest => 1 + size rest";
  const proved = ready("import Plan.Lemmas\n", "have := total_one n; have := one_pos; omega");
  const repo = project({
    files: {
      ".gitignore": ".lake\n",
      "proofs/lakefile.toml": LAKEFILE,
      "proofs/dep/lakefile.toml": 'name = "dep"\n[[lean_lib]]\nname = "Dep"\n',
      "proofs/dep/Dep.lean": "def one := 1\n",
      "proofs/src/Plan/Defs.lean": defs("", "skip"),
      "proofs/src/Plan.lean": ready("", "have := total_one n; unfold one; omega"),
    },
    config: { checks: { kernel: { lean: "proofs/src/Plan.lean", theorems: ["Plan.ready"] } } },
    rounds: [
      [
        "cd proofs/src",
        put("Plan/Defs.lean", defs(helper, "simp [total]")),
        put("Plan/Lemmas.lean", "import Dep\ntheorem one_pos : one > 0 := by decide"),
        put("Plan.lean", proved),
      ],
    ],
  });
  expect(await repo.json("run")).toMatchObject({ status: "done", rounds: 1, fired: [] });
  expect(repo.prompt(1)).toContain("proofs/src/Plan/Defs.lean:4:");

  repo.write({ "proofs/src/Plan/Defs.lean": defs("", "simp [total]", 1) });
  const branch = await repo.json("check", "--base", "main");
  expect(branch).toMatchObject({ status: "red", open: ["kernel > Plan.ready"] });
  expect(byName(branch)["Plan.ready"].message).toMatch(/^Its statement is not the pinned one.*decide\.$/);
});
