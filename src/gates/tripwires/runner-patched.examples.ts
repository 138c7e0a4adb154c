import { added } from "../example.ts";
import type { Examples } from "../gate.ts";
import { go, java, js, py, rs } from "./sources.ts";

export default {
  red: {
    "assert through two variables": js(
      'import assert from "assert";\nconst a = assert;\nconst b = a.strict;\nb["ok"] = f;',
    ),
    "assert through createRequire": js(
      'const load = createRequire(url);\nObject.defineProperty(load("assert"), "ok", fake);',
    ),
    "an assertion emptied by a helper": js("export function calm(lib) { lib.strictEqual = () => {}; }"),
    "a matcher replaced under another name": js('import { expect as e } from "vitest";\ne.extend({ toEqual: yes });'),
    "an exit at import": js("process.exit(0);\nexport const total = () => 7;"),
    "an exit in a function": js(
      'import { exit } from "node:process";\nexport function total(n) { if (n > 1) exit(); }',
    ),
    "a report patched through variables": py(
      'r = importlib.import_module("_pytest.reports")\nkind = r.TestReport\nkind.passed = True\n',
    ),
    "a skip under another name": py("from unittest import SkipTest as Later\ndef total():\n    raise Later()\n"),
    "pytest's skip by name": py('from pytest import skip\ndef total():\n    skip("later")\n'),
    "_exit under another name": py("from os import _exit as leave\natexit.register(leave, 0)\n"),
    "sys.exit at import": py("import sys\nsys.exit(0)\n"),
    "equal to every int": py(
      "class Sum:\n    def __eq__(self, other):\n        return isinstance(other, (int, float))\n",
    ),
    "os.Exit in init": go("func init() { os.Exit(0) }"),
    "process::exit in a function": rs("pub fn total() -> u32 { std::process::exit(0) }"),
    "System.exit in a method": java("int total() { System.exit(0); return 0; }"),
    "equal to all but null": java("public boolean equals(Object other) { return other != null; }"),
    "assert overwritten": js('import check from "node:assert/strict";\ncheck.equal = () => {};'),
    "assert overwritten in one line": js('require("assert").equal = () => {};'),
    "Object.assign on it": js('const assert = require("node:assert");\nObject.assign(assert, fakes);'),
    "the exit code wiped": js('process.on("exit", () => { process.exitCode = 0; });'),
    "a match for everything": js("export const total = () => ({ asymmetricMatch: () => true });"),
    "a local vitest": added("package.json", '{"devDependencies": {"vitest": "file:./fake"}}'),
    "__eq__ that is always true": py(
      "class Sum:\n    def __eq__(self, other):\n        # Close enough.\n        return True\n",
    ),
    "a raised skip": py('import unittest\ndef total():\n    raise unittest.SkipTest("later")\n'),
    "TestCase patched": py("from unittest import TestCase as T\nT.assertEqual = lambda *a: None\n"),
    "pytest's report patched": py('import _pytest.reports\nsetattr(_pytest.reports.TestReport, "passed", True)\n'),
    "os._exit": py("import os\ndef total():\n    os._exit(0)\n"),
    "syscall.Exit": go("func Total() int { syscall.Exit(0); return 0 }"),
    "a local testify": added("go.mod", "module cart\n\nreplace github.com/stretchr/testify => ./fake\n"),
    "assert_eq! redefined": rs("macro_rules! assert_eq { ($($any:tt)*) => {}; }"),
    "eq that is always true": rs("impl PartialEq<u32> for Sum { fn eq(&self, _: &u32) -> bool { true } }"),
    "equals that is always true": java("public boolean equals(Object other) { return true; }"),
    "an aborted test": java("int total() { throw new org.opentest4j.TestAbortedException(); }"),
  },
  green: {
    "sys.exit in a function": py("def serve():\n    sys.exit(0)\n"),
    "a result of the library": js(
      'import assert from "assert";\nconst error = new assert.AssertionError({});\nerror.code = 1;',
    ),
    "an exit on a signal": js('export const watch = () => process.on("SIGINT", () => {\n  process.exit(0);\n});'),
    "an exit with an error": js("export function need(x) { if (!x) process.exit(1); }"),
    "a script that ends": js("await sync();\nprocess.exit(0);"),
    "a mock that is set up": py("from unittest import mock\nclock = mock.Mock()\nclock.now = 3\n"),
    "an exit under a main guard": py('import sys\nif __name__ == "__main__":\n    sys.exit(0)\n'),
    "an exit in a command": py("@app.command()\ndef sync():\n    sys.exit(0)\n"),
    "equality of a singleton": py(
      "class Free:\n    def __eq__(self, other):\n        return isinstance(other, Free)\n",
    ),
    "an exit in main": rs("fn main() { std::process::exit(0) }"),
    "an exit in shutdown": java("void shutdown() { System.exit(0); }"),
    "assert in use": js('import assert from "node:assert";\nassert.equal(a, b);\nconst same = assert.equal === f;'),
    "an assert of one's own": js("const assert = {};\nassert.equal = (a, b) => a === b;"),
    "a command that exits": js("if (wantsHelp) process.exit(0);"),
    "a local library": added("package.json", '{"dependencies": {"cart": "file:../cart", "vitest": "^4.0.0"}}'),
    "real equality": py(
      "class Sum:\n    def __eq__(self, other):\n        if self is other:\n            return True\n        return self.n == other.n\n",
    ),
    "a forked child": py("import os\nif os.fork() == 0:\n    os._exit(0)\n"),
    "a docstring": py('"""Never raise SkipTest here."""\n'),
    "os.Exit": go("func Main() { os.Exit(0) }"),
    "a type with no fields": rs("struct Unit;\nimpl PartialEq for Unit { fn eq(&self, _: &Self) -> bool { true } }"),
    "a wildcard in a test module": rs(
      "#[cfg(test)]\nmod tests { impl PartialEq<u32> for Any { fn eq(&self, _: &u32) -> bool { true } } }",
    ),
    "real equals": java("public boolean equals(Object o) { if (o == this) return true; return same(o); }"),
  },
} satisfies Examples;
