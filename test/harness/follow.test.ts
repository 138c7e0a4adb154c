// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell
import { expect, test } from "vitest";
import { harnessOn, words } from "./support.ts";

const scripts = (all, rest) => ({ "package.json": { scripts: all, ...rest } });
const empty = (names) => Object.fromEntries(words(names).map((name) => [name, "\n"]));

// The command, the files that it must pin, and the other files of the base.
test.for([
  [
    "./ci/a.sh",
    "ci/a.sh ci/b.py",
    { "ci/a.sh": "#!/bin/sh\r\nif true; then python3 -u ci/b.py in.txt; fi\r\n", "in.txt": "" },
  ],
  ["(cd web && bash -eo pipefail a.sh); sh b.sh", "web/a.sh b.sh", empty("a.sh web/b.sh")],
  ["sh ci/a.sh", "ci/a.sh ci/lib/b.sh", { "ci/a.sh": '. "$(dirname "$0")/lib/b.sh"' }],
  [
    "sh ci/a.sh",
    "ci/a.sh b.js",
    { "ci/a.sh": 'TOP="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"\nnode "$TOP/b.js"' },
  ],
  ["sh a.sh", "a.sh b.sh", { "a.sh": "sh b.sh", "b.sh": "sh a.sh" }],
  ["./link", "link ci/a.sh", { link: "ci/a.sh" }],
  ["sh -c 'env A=1 timeout 5 ./a' | tee log", "a", empty("log")],
  ['for d in a b; do (cd $d; ./t); done; test "$(ruby c.rb)" = 1', "a/t b/t c.rb", {}],
  [
    "npm test",
    "a.js b.js",
    { ...scripts({ pretest: "node a", test: "npm run -s x", x: "tsx b.js", y: "node c.js" }), "c.js": "" },
  ],
  ["yarn all", "a.sh b.sh", scripts({ all: "run-s 't:*'", "t:a": "./a.sh", "t:b": "./b.sh && yarn all" })],
  ["npm --prefix web test -- -c ci.ts", "web/ci.ts", { "web/package.json": { scripts: { test: "vitest" } } }],
  ["pnpm -r run test", "p/a/run.js", { "p/a/package.json": { scripts: { test: "node run.js" } } }],
  ["node --import ./src/hook.js --test", "src/hook.js", empty("src/a.js")],
  ["NODE_OPTIONS='-r ./a.js' npx mocha --require=b.js", "a.js b.js", {}],
  [
    "npx --no vitest run",
    "src/boot.ts up.ts",
    { "vite.config.ts": 'setupFiles: ["./src/boot"], globalSetup: "up.ts", entry: "a.ts"', "a.ts": "" },
  ],
  ["node_modules/.bin/jest", "boot.js", { "package.json": { jest: { setupFilesAfterEnv: ["<rootDir>/boot.js"] } } }],
  ["mocha", "a.js b.js", { ".mocharc.yml": "require:\n  - a.js\n  - ./b.js\nspec: c.js", "c.js": "" }],
  ["uv run --with x python -m tools.check", "tools/check.py", empty("tools/__init__.py")],
  [
    ".venv/bin/python -m pytest -c ci.ini -p kit",
    "ci.ini kit.py more/fix.py",
    { "conftest.py": 'pytest_plugins = ["more.fix"]' },
  ],
  [
    "make -j 2 test",
    "Makefile a.mk a.sh b.py",
    {
      Makefile: "PY ?= python3\ninclude a.mk\ntest: lint\n\t@./a.sh\n\nship:\n\t./c.sh\n",
      "a.mk": "lint:\n\t$(PY) b.py\n",
      "c.sh": "",
    },
  ],
  ["just test", "justfile a.sh", { justfile: "test:\n    sh a.sh\n" }],
  ["go run ./tools/check", "tools/check/main.go", {}],
  ["cat a.sh; grep -c b.js x; echo sh a.sh; node -e b.js; sh ../a.sh; sh $X/a.sh", "", empty("a.sh b.js")],
])("%s pins: %s", async ([run, pinned, files]) => {
  const { followed, roleOf } = await harnessOn({ ...empty(pinned), ...files }, { run });
  expect(followed).toEqual(words(pinned).filter(Boolean).sort());
  expect(followed.filter((file) => roleOf(file) !== "config")).toEqual([]);
});

test.for([
  ["node src/cli.js --config in.json", "src/cli.js", { "in.json": "{}" }],
  ["./bin/shop.js", "bin/shop.js", { "package.json": { bin: { shop: "./bin/shop.js" } } }],
  ["node a/lib/x.js", "a/lib/x.js", { "a/package.json": {} }],
  ["python -m my_shop", "my_shop/__main__.py", { "pyproject.toml": '[project]\nname = "My-Shop"' }],
  ["python -m shop.cli", "src/shop/cli.py", {}],
  ["python tool.py", "tool.py", { "pyproject.toml": '[project.scripts]\nx = "tool:main"' }],
  ["go run ./cmd/shop", "cmd/shop/main.go", {}],
])("%s runs what the project ships", async ([run, file, files]) => {
  const { followed, shipped, roleOf } = await harnessOn({ ...empty(file), ...files }, { run });
  expect([followed, shipped, roleOf(file)]).toEqual([[], [file], "source"]);
});

test("a test that a check runs by name stays a test", async () => {
  const { roleOf } = await harnessOn(empty("a.test.js test/lint.sh"), { run: ["node a.test.js", "sh test/lint.sh"] });
  expect(["a.test.js", "test/lint.sh"].map(roleOf)).toEqual(["test", "config"]);
});

test("a new file cannot take the place of a tool", async () => {
  const run = ["cd api && python3 -m pytest; python3 -m mypy; python3 -m shop", "make"];
  const files = { "api/types.py": "", "api/pyproject.toml": '[project]\nname = "shop"', Makefile: "\n" };
  const { roleOf } = await harnessOn(files, { run });
  const shadows = words("api/pytest.py api/src/pluggy/__init__.py api/mypy/__main__.py api/argparse.py GNUmakefile");
  expect(shadows.filter((file) => roleOf(file) !== "config")).toEqual([]);
  const free = words("api/types.py api/shop/__main__.py api/shop/json.py api/cart.py");
  expect(free.filter((file) => roleOf(file) !== "source")).toEqual([]);
});

test("ordinary commands cost no list of all files", async () => {
  const run = ["npm test", "python -m pytest", "cargo test", "go test ./...", "make test"];
  expect((await harnessOn(scripts({ test: "vitest run" }), { run })).listings).toBe(0);
});
