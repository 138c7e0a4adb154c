import { expect, test } from "vitest";
import { harnessOn, words } from "./support.ts";

const NAMES = {
  test: `test/a.js src/a.test.tsx a.spec.mjs test.js src/__tests__/a.ts src/__mocks__/fs.js src/__snapshots__/a.snap
    spec/cartSpec.js spec/helpers/a.js src/test/setup.ts src/test-utils.tsx packages/a/test/util.ts e2e/login.ts
    test/fixtures/app/yarn.lock test/fixtures/app/src/main/java/A.java tests/data.json shop/test_a.py shop/tests.py
    shop/tests/util.py a_test.go pkg/testdata/in.txt internal/testutil/a.go tests/it.rs src/tests.rs
    src/test/java/ATest.java app/src/integrationTest/java/A.java src/test/resources/a.xml fixtures/a.json`,
  config: `vitest.config.ts a/vitest.e2e.config.mts vite.config.js jest.config.json jest.setup.js src/setupTests.ts .mocharc.yml
    .nycrc eslint.config.mjs .eslintignore test/.eslintrc.json tsconfig.json tsconfig.build.json biome.json .npmrc .yarnrc.yml
    .gitignore a/.gitattributes node_modules/chai/index.js patches/vitest+4.0.0.patch patches/@vitest__expect.patch
    conftest.py tests/conftest.py pytest.ini tox.ini .coveragerc .ruff.toml pytest.py _pytest/a.py unittest.py
    src/sitecustomize.py a.pth x-1.dist-info/entry_points.txt .golangci.yml vendor/github.com/stretchr/testify/assert/a.go
    .cargo/config.toml rust-toolchain clippy.toml .mvn/maven.config mvnw gradle/wrapper/a.jar test/cases/a/package.json
    src/test/resources/junit-platform.properties src/main/java/org/junit/Assert.java`,
  manifest: `package.json a/package.json e2e/package.json pyproject.toml setup.cfg Cargo.toml go.mod pom.xml build.gradle.kts`,
  lock: "package-lock.json a/yarn.lock uv.lock requirements-dev.txt tests/requirements.txt Cargo.lock go.sum",
  contract: "andon.yaml a/b/andon.yaml .andon/tasks/a.md",
  source: `src/testing/a.ts latest.js contest.py attest/a.go spec/parser.js spec/__init__.py src/spec/a.ts src/commands/test.js
    src/main/java/a/TestUtil.java src/main/java/a/test/Runner.java src/main/java/a/LoadTest.java src/latest/java/A.java
    shop/fixtures/countries.json src/e2e/keys.ts packages/test-utils/src/a.ts shop/integrations/pytest.py src/jest.ts
    models/net.pth patches/lodash+4.patch patches/tapable+2.patch vendor/example.com/a/a.go src/config.ts app.config.ts
    Makefile scripts/verify.sh src/lib.rs setup.py README.md`,
};

const bare = await harnessOn();

test.for(Object.entries(NAMES))("names of the role %s", ([role, names]) => {
  const wrong = words(names).filter((file) => bare.roleOf(file) !== role);
  expect(wrong.map((file) => `${file} is ${bare.roleOf(file)}`)).toEqual([]);
});

test("a line break in a name hides no test", () => {
  expect(["a\nb/c.test.js", "test/a\nb/c.js", "a\n.test.js"].map(bare.roleOf)).toEqual(["test", "test", "test"]);
});

test.for([
  ["shop/ab_test.py", "source", { "shop/ab_test.py": "def split(users): ..." }],
  ["shop/ab_test.py", "test", { "shop/ab_test.py": "def test_split(): ..." }],
  ["src/openapi.spec.ts", "source", { "src/openapi.spec.ts": "export const spec = /a/.test(b);" }],
  ["src/a.spec.ts", "test", { "src/a.spec.ts": "sharedSuite(a);" }],
  ["lib/test.js", "source", { "lib/test.js": "export function test(a) {}" }],
  ["packages/a/test.js", "test", { "packages/a/test.js": 'test("a", () => {});' }],
  ["web/test/client.py", "source", { "web/__init__.py": "", "web/test/client.py": "class Client: ..." }],
  ["web/test/util.py", "test", { "web/__init__.py": "", "web/test/util.py": "", "web/test/test_a.py": "" }],
  ["src/commands/test/index.ts", "source", {}],
  ["src/a/test/util.js", "test", { "src/a/test/one.js": 'it("works", () => {});' }],
  ["src/checks.rs", "test", { "src/lib.rs": "#[cfg(test)]\nmod checks;" }],
  ["src/a/kit/b.rs", "test", { "src/a.rs": "#[cfg(test)]\npub mod kit;" }],
  ["src/kit.rs", "test", { "src/kit.rs": "#![cfg(test)]\nfn a() {}" }],
  ["src/kit.rs", "source", { "src/lib.rs": '#[cfg(any(test, feature = "kit"))]\nmod kit;' }],
  ["src/test/mod.rs", "source", { "src/lib.rs": "pub mod test;", "src/test/mod.rs": "pub fn a() {}" }],
  ["tests/app/src/a.rs", "test", { "tests/app/src/lib.rs": "mod a;", "tests/app/src/a.rs": "" }],
])("the base shows that %s is %s", async ([file, role, files]) => {
  expect(await (await harnessOn(files)).exactly(file)).toBe(role);
});

test("a new file is told by its own text, and an old one only by the base's", async () => {
  const { exactly } = await harnessOn({ "test_old.py": "def test_a(): ..." });
  expect(await exactly("shop/ab_test.py", "def split(): ...")).toBe("source");
  expect(await exactly("test_old.py", "def split(): ...")).toBe("test");
});

test("protect adds, unprotect takes away, and the contract stays", async () => {
  const { roleOf, partsOf } = await harnessOn(
    {},
    {
      project: "tests/app (1)",
      task: "job.md",
      protect: ["data/", "*.csv", "test", "Cargo.toml", "src/a.rs", "pages/[id].js"],
      unprotect: ["data/free", "**/*.{snap,yaml,md}", "package.json", "src/b.rs"],
    },
  );
  const roles = {
    config: "data/a/b.txt a.csv Cargo.toml src/a.rs pages/[id].js",
    test: "test/a.js",
    unprotected: "data/free/a a.snap package.json",
    contract: "andon.yaml job.md .andon/a.md",
    source: "src/a.js src/b.rs README.md sub/a.csv",
  };
  for (const [role, files] of Object.entries(roles)) {
    for (const file of words(files)) expect([file, roleOf(`tests/app (1)/${file}`)]).toEqual([file, role]);
  }
  const split = words("Cargo.toml package.json src/a.rs src/b.rs src/c.rs");
  expect(split.filter((file) => partsOf(`tests/app (1)/${file}`))).toEqual(["src/c.rs"]);
});
