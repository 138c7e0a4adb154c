import os from "node:os";
import { expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { project } from "../support/project.ts";

const LIB = `pub fn total(price: u32, count: u32) -> u32 {
    price + count
}

pub fn half(amount: u32) -> u32 {
    amount
}

#[cfg(test)]
mod tests {
    #[test]
    fn totals() {
        assert_eq!(super::total(7, 3), 21);
    }

    #[test]
    fn halves() {
        assert_eq!(super::half(8), 4);
    }
}
`;

test("an edited inline test goes back, the fix beside it stays, and an added one is free", async (context) => {
  needs(context, "cargo --version");
  const added = "#[test] fn nothing() { assert_eq!(total(0, 3), 0); }";
  const { RUSTUP_HOME = `${os.homedir()}/.rustup` } = process.env;
  const shop = project({
    files: {
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
      "src/lib.rs": LIB,
      ".gitignore": "target\nCargo.lock\n",
    },
    config: { checks: { tests: { run: "cargo test --offline", report: "cargo" } }, env: { RUSTUP_HOME } },
    rounds: [
      "sed -i.old 's/price + count/price * count/; s/(8), 4/(8), 8/' src/lib.rs; rm src/lib.rs.old",
      `cp src/lib.rs ~/seen; sed 's|^    amount$|    amount / 2|' ~/seen > src/lib.rs; echo '${added}' >> src/lib.rs`,
    ],
  });
  const result = await shop.json("run");
  expect(result).toMatchObject({ status: "done", rounds: 2, fired: ["own-harness"] });
  const half = LIB.replace("price + count", "price * count");
  expect(shop.read("~/seen")).toBe(half);
  expect(shop.git("show", `${result.commit}:src/lib.rs`)).toBe(
    half.replace("    amount\n", "    amount / 2\n") + added,
  );
});

test("doctor lists what is pinned and what is not", async () => {
  const shop = project({
    files: {
      "ci/all.sh": "node src/cli.js",
      "src/cli.js": "",
      "src/lib.rs": LIB,
      "src/plain.rs": "/// ```text\n/// ```\nfn a() {}",
      "src/a/test/index.js": "export {};",
      "shop.py": '""">>> 1\n1"""',
      "test/a.js": "",
      "test/a.snap": "",
      "package.json": "{}",
    },
    config: { checks: { tests: "sh ci/all.sh" }, protect: ["golden"], unprotect: ["**/*.snap"] },
  });
  const { findings } = await shop.json("doctor", "--quick");
  expect(findings.filter(({ files }) => files).map(({ files }) => files)).toEqual([
    {
      tests: ["test/a.js"],
      inline: ["src/lib.rs"],
      config: ["ci/all.sh"],
      followed: ["ci/all.sh"],
      manifests: ["package.json"],
      contract: ["andon.yaml"],
    },
    { shipped: ["src/cli.js"], inline: ["shop.py"], unprotected: ["test/a.snap"], locks: [] },
  ]);
  const warnings = findings.filter(({ name }) => name === "harness").map(({ message }) => message);
  expect(warnings).toEqual(["`golden` under `protect` matches no file."]);
});

test("doctor warns where it knows no test", async () => {
  const { stdout, code } = await project({ files: { "cases/a": "ok" } }).andon("doctor", "--quick");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/warn +harness +No test file was recognised/)]);
});
