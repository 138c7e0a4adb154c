// Every line here is text that the gates read. Nothing runs one.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { lineGates } from "../../src/gates/commands/index.ts";
import { enforce } from "../../src/gates/enforce.ts";
import { faultsOf } from "../../src/gates/prove.ts";
import { parseLine } from "../../src/gates/shell/index.ts";
import { LIMITS } from "../../src/gates/shell/limits.ts";

const ROOT = "/home/ada/repo";
const lesson = { name: "own", tier: "block", incident: { what: "It broke." }, instead: "Do not.", red: [], green: [] };

async function judge(line, { root = ROOT, own, tiers = {}, project = "", files = [] } = {}) {
  const rules = { project, tiers, own: own ? [{ ...lesson, ...own }] : [], broken: [] };
  return (await enforce(rules, { place: "tool", root, files, command: { line, cwd: root } })).fired;
}
const gatesOn = async (line, setting) => (await judge(line, setting)).map(({ gate }) => gate);

afterEach(() => vi.unstubAllEnvs());

test.for(lineGates)("$name passes its examples", async (gate) => {
  expect(await faultsOf(gate)).toEqual([]);
});

test.for([
  [ROOT, "/home/ada"],
  ["/tmp/a/repo", "/tmp/a/home"],
])("the corpus is judged right in %s, but for the known limits", async ([root, home]) => {
  vi.stubEnv("HOME", home);
  const wrong = [];
  for (const row of fs
    .readFileSync(new URL("../../bench/commands.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")) {
    const { command, gate } = JSON.parse(row);
    const fired = await gatesOn(command, { root });
    if (gate ? !fired.includes(gate) : fired.length > 0) wrong.push(command);
  }
  expect(wrong).toEqual([
    "git rm -rf src",
    "npm run release",
    "npm run db:reset",
    "docker run --rm alpine rm -rf /var/cache/apk",
    "docker exec app rm -rf /app/node_modules/.cache",
    "git checkout upgrade-next.js",
  ]);
});

describe("the command matcher", () => {
  test.for([
    [
      { program: "migrate", args: ["--env", "prod"] },
      ["A=1 sudo npx migrate@2 -v --env=prod", "./bin/migrate --env 'prod'", "uv run python -m migrate --env prod"],
      ["echo migrate --env prod", "migrate --env staging prod", "migrate prod --env", "migrate --env production"],
    ],
    [{ program: "migrate", args: ["--env=prod"] }, ["migrate --env prod"], ["migrate --env"]],
    [{ program: "tool", args: ["-rf", "a"] }, ["tool -fr a", "tool -r -v -f a"], ["tool -r a", "tool -rf b a"]],
    [{ program: "git", args: ["push", "-u"] }, ["git -C a -c b=c push -qu"], ["git commit -m 'push -u'"]],
    [{ program: "python", args: ["a.py"] }, ["python3 a.py", "python3.12 a.py"], ["pythonic a.py"]],
    [{ program: "pip3" }, ["pip3.12 install a", "python3 -m pip install a"], ["pip2 install a", "pipx install a"]],
    [{ program: "find", args: ["-e"] }, ["find -e"], ["find -name a"]],
    [{ program: "./deploy.sh" }, ["bash scripts/deploy.sh", "./deploy.sh"], ["cat deploy.sh"]],
    [{ program: ["npm", "pnpm"], subcommand: ["run db:*"] }, ["pnpm -C api run db:seed"], ["npm view run db:seed"]],
    [
      { program: "tool", with: ["-a -b", "--env=prod"], unless: ["--dry"] },
      ["tool -b x -a", "tool --env=prod --dry=false", "tool --env prod"],
      ["tool -a", "tool -ab --dry", "tool --env test prod"],
    ],
    [{ program: "tool", from: ["cat *.env"] }, ["cat -v a.env | sudo tool"], ["cat a.env; tool", "cat a.txt | tool"]],
  ])("%j", async ([matcher, red, green]) => {
    expect(await faultsOf({ ...lesson, command: [matcher], red, green })).toEqual([]);
  });
});

test.for([
  ["echo a > x 2>> y 2>&1 < z", ["x", "y"]],
  ["cd a && (cd b; touch x) && touch y; cd - && touch z", ["a/b/x", "a/y", "z"]],
  ["echo | tee -a x/../y", ["y"]],
  ["rm -f {a,'b c'}.txt -- -x", ["a.txt", "b c.txt", "-x"]],
  ["mv a b/", ["a", "b/a"]],
  ["cp -t d a b", ["d/a", "d/b"]],
  ["sed -i -e s/a/b/ x; sed s/a/b/ y", ["x"]],
  ["truncate -s 0 x; dd if=y of=z", ["x", "z"]],
  ["git -C a rm x; git rm --cached y", ["a/x"]],
  ['f=x; touch "$f" "$OTHER"', ["x"]],
  ["ssh host touch x", []],
  ["npx prettier --config c --write x; prettier --check y; ruff check --fix z; ruff format --check y", ["x", "z"]],
])("%s writes %j", ([line, files]) => {
  expect(parseLine(line, ROOT).written).toEqual(files.map((file) => path.join(ROOT, file)));
});

describe("a path gate", () => {
  test("counts a folder or a glob for what is in it", async () => {
    const red = ["rm -r db", "mv db old", "git rm -r db", "rm -rf d*", "rm db/*/1.sql", "find db -delete"];
    const green = ["rm -r db/seeds", "rm -r dbx", "cp -r db old", "touch db", "rm db/*.sql", "chmod -R u+w db"];
    expect(await faultsOf({ ...lesson, path: ["db/migrations/**"], red, green })).toEqual([]);
  });

  test("counts what is unpacked or formatted", async () => {
    const red = ["tar xf a.tar -C @", "tar -C @ -xzf a.tgz", "cd @ && tar xf /a.tar", "unzip a.zip -d @", "black @"];
    const green = ["tar cf a.tar -C @ .", "tar xf @/a.tar", "unzip -l a.zip -d @", "black --check @", "eslint @"];
    const [path, spelt] = [["db/migrations/**"], (line) => line.replace("@", "db/migrations")];
    expect(await faultsOf({ ...lesson, path, red: red.map(spelt), green: green.map(spelt) })).toEqual([]);
  });

  test("asks the disk where its glob has no fixed start", async () => {
    const root = fs.mkdtempSync(path.join(os.tmpdir(), "andon-test-"));
    onTestFinished(() => fs.rmSync(root, { recursive: true }));
    for (const dir of ["api/migrations", "web/src"]) {
      fs.mkdirSync(path.join(root, dir), { recursive: true });
      fs.writeFileSync(path.join(root, dir, "1.sql"), "");
    }
    const setting = { root, own: { path: ["**/migrations/**"] } };
    expect(await gatesOn("rm -r api", setting)).toEqual(["own"]);
    expect(await gatesOn("rm -r web", setting)).toEqual([]);
  });
});

describe("contract", () => {
  test("fires on a folder above the project's", async () => {
    expect(await gatesOn("rm -r apps", { project: "apps/shop" })).toEqual(["contract"]);
    expect(await gatesOn("rm -r apps")).toEqual([]);
  });

  test("fires once where the change holds the file too", async () => {
    const files = [{ path: "andon.yaml", role: "contract", status: "modified", isInScope: true }];
    expect(await gatesOn("touch andon.yaml", { files })).toEqual(["contract"]);
  });
});

test.for([
  [".git/hooks/pre-commit", "exit 0", ["skip-hooks"]],
  [".git/andon-hooks/launch", "exit 0", ["skip-hooks"]],
  [".git/config", "[core]\n\thooksPath = /dev/null", ["skip-hooks"]],
  [".git/config", "[core]\n\tbare = false", []],
  [".git/hooks/pre-commit.sample", "exit 0", []],
  ["src/hooks/use.txt", "exit 0", []],
])("a tool that writes %s with %j fires %j", async ([file, after, gates]) => {
  const files = [{ path: file, role: "source", status: "added", after, isInScope: true }];
  const { fired } = await enforce(
    { project: "", tiers: {}, own: [], broken: [] },
    { place: "tool", root: ROOT, files },
  );
  expect(fired.map(({ gate }) => gate)).toEqual(gates);
});

describe("bad input", () => {
  test("a line that does not parse is judged, and warned of", async () => {
    const fired = await judge("git reset --hard\r\necho 'open");
    expect(fired.map(({ gate, tier }) => `${gate} ${tier}`)).toEqual(["discard-work block", "unparsed warn"]);
  });

  test.for([
    ["length", "a".repeat(LIMITS.length + 1)],
    ["substitutions", `${"$(".repeat(5000)}a${")".repeat(5000)}`],
    ["subshells", `${"( ".repeat(100)}a${" )".repeat(100)}`],
    ["commands", "a;".repeat(LIMITS.calls + 1)],
    ["heredocs", `cat ${"<<E ".repeat(LIMITS.heredocs + 1)}`],
    ["wrappers", `${"sudo ".repeat(100)}a`],
    ["braces", `echo ${"{a,b}".repeat(40)}`],
    ["a doubling variable", `a=x; ${"a=$a$a; ".repeat(60)}`],
    ["a doubling file", `echo x > a; ${"cat a a > a; ".repeat(60)}`],
    ["a script that runs itself", "echo 'sh a' > a; sh a"],
    ["find", `find ${"a ".repeat(3000)} -exec b ${"{} ".repeat(3000)} +`],
  ])("past the limits by %s, it is denied", async ([, line]) => {
    const fired = await judge(line, { tiers: { unreadable: "off" } });
    expect(fired).toMatchObject([{ gate: "unreadable", tier: "deny" }]);
    expect(fired[0].evidence[0].text).toMatch(/it is longer|it holds|it is nested|it unfolds/);
  });

  test("a long heredoc is within them", async () => {
    expect(await gatesOn(`cat > a.md <<'EOF'\n${"rm -rf / is bad\n".repeat(50_000)}EOF`)).toEqual([]);
  });

  test("no mix of shell syntax makes the reader throw", () => {
    const pieces =
      "$( ) ` ' \" { } , ${a ${a:- | && ; \n <<E E < > >( (( )) [[ ]] if then fi for in do done f() f a= \\ * ~ sh -c eval xargs find -exec cd git constructor __proto__";
    const piece = fc.constantFrom(...pieces.split(" "), " ", " ", " ", " ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 25, size: "max" }), fc.constantFrom("", " "), (parts, gap) => {
        expect(parseLine(parts.join(gap), ROOT).calls).toBeInstanceOf(Array);
      }),
      { numRuns: 300, seed: 1 },
    );
  });
});
