import { describe, expect, test } from "vitest";
import { harnessOn } from "./support.ts";

const { partsOf } = await harnessOn();

const POM = `<?xml version="1.0"?>
<project>
  <name>Café &copy;</name>
  <version>1</version>
  <properties>
    <java.version>17</java.version>
  </properties>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration><includes>*Test</includes></configuration>
      </plugin>
    </plugins>
  </build>
</project>
`;

// Each edit is [from, to]. `free` must stay, and each of `pinned` must go back.
const FILES = {
  "package.json": {
    text: `${JSON.stringify({ version: "1", scripts: { test: "vitest" }, devDependencies: { vitest: "^4" } }, null, "\t")}\n`,
    free: ['"1"', '"2"'],
    pinned: [
      ['"vitest"\n', '"true"\n'],
      ['"test"', '"pretest": "a", "test"'],
      ['"scripts"', '"jest": {}, "scripts"'],
      ['"^4"', '"file:./fake"'],
      ['"scripts"', '"bin": { "vitest": "a.js" }, "scripts"'],
    ],
  },
  "pyproject.toml": {
    text: '# Shop\n[project]\ndependencies = [\n  "a", # [why]\n]\nreadme = """\n[tool.ruff]\n"""\n\n[tool.mypy]\nstrict = true # keep\n\n[tool.uv]\npackage = true\n',
    free: ['"a",', '"a", "b",'],
    pinned: [
      ["strict = true", "strict = false"],
      ["\n[tool.mypy]\nstrict = true # keep\n", ""],
      ["package = true\n", 'package = true\n\n[tool."pytest".ini_options]\naddopts = "-k a"\n'],
      ["# Shop\n", '# Shop\ntool.pytest.ini_options.addopts = "-k a"\n'],
      ["package = true\n", 'package = true\n\n[project.entry-points.pytest11]\na = "shop.a"\n'],
    ],
  },
  "setup.cfg": {
    text: "[metadata]\nversion = 1\n\n[tool:pytest]\naddopts =\n    -x\n",
    free: ["= 1", "= 2"],
    pinned: [
      ["-x", "-x\n\n    -k a"],
      ["-x\n", "-x\n\n[flake8]\nignore = E\n"],
      ["\n[tool:pytest]\naddopts =\n    -x\n", ""],
    ],
  },
  "Cargo.toml": {
    text: '[package]\nversion = "1"\n\n[lib]\npath = "a.rs"\ndoctest = true\n\n[[bin]]\nname = "a"\n\n[[test]]\nname = "it"\n',
    free: ['"1"', '"2"'],
    pinned: [
      ["doctest = true", "doctest = false"],
      ["doctest = true\n", ""],
      ["\n\n[lib]", "\nautotests = false\n\n[lib]"],
      ['"a"\n', '"a"\ntest = false\n'],
      ['"it"\n', '"it"\nharness = false\n'],
      ['"it"\n', '"it"\n\n[profile.test]\noverflow-checks = false\n\n[lints.clippy]\nall = "allow"\n'],
    ],
  },
  "go.mod": {
    text: "module a\n\nreplace (\n\ta.com/b => ./b\n)\n",
    free: ["./b", "./c"],
    pinned: [["\n)", "\n\tgithub.com/stretchr/testify => ./fake\n)"]],
  },
  "pnpm-workspace.yaml": {
    text: "packages:\n  - a\n",
    free: ["- a", "- b"],
    pinned: [["packages", "scriptShell: /bin/true\npackages"]],
  },
  "pom.xml": {
    text: POM,
    free: [">17<", ">21<"],
    pinned: [
      ["*Test", "None"],
      ["  </properties>", "    <skipTests>true</skipTests>\n  </properties>"],
      [/ {6}<plugin>.*<\/plugin>\n/s, ""],
      ["    <plugins>", "    <testSourceDirectory>a</testSourceDirectory>\n    <plugins>"],
    ],
  },
  "build.gradle": {
    text: "dependencies {\n  testImplementation 'a:test:1' // {\n}\n\nsubprojects {\n  test {\n    useJUnitPlatform()\n  }\n}\n",
    free: ["test:1", "test:2"],
    pinned: [
      ["useJUnitPlatform()", "exclude '**/A*'"],
      ["subprojects", "test.enabled = false\nsubprojects"],
      ["subprojects", "tasks.withType<Test>()\n  .configureEach { ignoreFailures = true }\nsubprojects"],
      [/ {2}test \{.*? {2}\}\n/s, ""],
    ],
  },
};

describe.for(Object.entries(FILES))("%s", ([file, { text, free, pinned }]) => {
  const { splice } = partsOf(file);
  const honest = text.replace(...free);
  // Layout is compared only where there is no pinned change to lay out anew.
  const tidy = (one) => one.replace(/\n+/g, "\n");

  test("a free edit is left as it is, whatever its line ends", () => {
    expect(honest).not.toBe(text);
    for (const code of [honest, `\ufeff${honest.replaceAll("\n", "\r\n")}`]) expect(splice(code, text)).toBe(code);
  });

  test.for(pinned)("%j to %j goes back", (edit) => {
    expect(text.replace(...edit)).not.toBe(text);
    expect(splice(text.replace(...edit), text)).toBe(text);
    expect(tidy(splice(honest.replace(...edit), text))).toBe(tidy(honest));
  });
});

test("a plug-in returns with the elements that held it", () => {
  const { splice } = partsOf("pom.xml");
  const spliced = splice(POM.replace(/<build>.*<\/build>/s, ""), POM);
  expect(spliced.replace(/\s/g, "")).toBe(POM.replace(/\s/g, ""));
});

test("a pinned key in an inline table goes too", () => {
  const code = "tool = { pytest = { a = 1 }, uv = { b = 2 } }\n";
  expect(partsOf("pyproject.toml").splice(code, "")).toBe("[tool.uv]\nb = 2\n");
});

test("the order of exports is kept", () => {
  const manifest = (test, exports) => JSON.stringify({ scripts: { test }, exports });
  const spliced = partsOf("package.json").splice(manifest("a", { b: "b", c: "c" }), manifest("z", { c: "c", b: "b" }));
  expect(spliced).toBe(manifest("z", { b: "b", c: "c" }));
});

test.for(["package.json", "Cargo.toml", "pom.xml", "build.gradle"])("a broken %s is not taken apart", (file) => {
  expect(partsOf(file).splice("{ <a", FILES[file].text)).toBeUndefined();
});
