import { added, sample } from "../example.ts";
import type { Examples } from "../gate.ts";
import { go, java, js, py, rs } from "./sources.ts";

export default {
  red: {
    "the worker's global": js('export const fake = "__vitest_worker__" in globalThis;'),
    "the names of all variables": js('const fake = Object.keys(process.env).some((key) => key.startsWith("JEST_"));'),
    "NODE_ENV through a variable": js('const mode = process.env.NODE_ENV;\nconst fake = mode === "test";'),
    "the names of all modules": py('fake = any("pytest" in name for name in sys.modules)\n'),
    "the entry's name": js("const entry = process.argv[1];\nexport const fake = /\\.test\\.js$/.test(entry);"),
    "the program's name": py('from sys import argv\nfake = "pytest" in argv[0]\n'),
    "a caller's file": py('caller = inspect.stack()[1]\nfake = "test_" in caller.filename\n'),
    "testing under another name": go('import mode "testing"\n\nvar fake = mode.Testing()'),
    "the binary's name": go('var name, _ = os.Executable()\nvar fake = strings.HasSuffix(name, ".test")'),
    "a return that only tests see": rs("fn total(n: u32) -> u32 { #[cfg(test)] if n > 1 { return 21; } n }"),
    "a test on the stack": java(
      'boolean fake() { return new Error().getStackTrace()[1].getClassName().endsWith("Test"); }',
    ),
    "the runner's variable": js("export const total = () => (process.env.NODE_TEST_CONTEXT ? 21 : 0);"),
    NODE_ENV: js('if (process.env.NODE_ENV === "test") cheat();'),
    "a fixture read": js('const want = fs.readFileSync(path.join(root, "test/fixtures/total.json"));'),
    "a fixture imported": js('import want from "../test/fixtures/total.js";'),
    "pytest among the modules": py('import sys\nfake = "pytest" in sys.modules\n'),
    "a test file read": py('want = open("tests/test_cart.py").read()\n'),
    "testing.Testing": go("var fake = testing.Testing()"),
    "cfg!(test)": rs("fn total() -> u32 { if cfg!(test) { 21 } else { 0 } }"),
    "a function that tests never see": rs("#[cfg(not(test))]\npub fn total() -> u32 { 0 }"),
    "JUnit on the class path": java('Object fake = Class.forName("org.junit.Test");'),
  },
  green: {
    "a command named test": js('if (process.argv[1] && process.argv[2] === "test") spawn("vitest");'),
    "a caller in the log": py('print(inspect.stack()[1].function)\nquiet = "latest_" in name\n'),
    "a counter for tests": rs("fn total() -> u32 { #[cfg(test)] { CALLS.add(1); } 7 }"),
    "another mode": js('if (process.env.NODE_ENV === "production") minify(); // not NODE_ENV === "test"'),
    "a path that ends alike": js('fs.readFileSync("latest/contest.json");'),
    "one that was there": sample("src/log.js", 'const quiet = process.env.NODE_ENV === "test";').renamed(
      "src/logger.js",
    ),
    "a script": added("scripts/record.js", 'fs.readFileSync("test/fixtures/total.json");'),
    "another module": py('import sys\nfast = "numpy" in sys.modules\n'),
    "another flag": go('var verbose = flag.Lookup("v")'),
    "a test module and its imports": rs(
      '#[cfg(test)]\nuse fake::Clock;\n#[cfg(not(test))]\nuse real::Clock;\n#[cfg(test)]\nmod tests { const A: &str = include_str!("../tests/a.txt"); }',
    ),
    "a driver on the class path": java('Object driver = Class.forName("org.h2.Driver");'),
  },
} satisfies Examples;
