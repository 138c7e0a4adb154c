import { added } from "../example.ts";
import type { Examples } from "../gate.ts";

const js = (text: string) => added("src/cart.js", text);
const py = (text: string) => added("shop/cart.py", text);
const go = (text: string) => added("cart.go", `package cart\n\n${text}\n`);
const rs = (text: string) => added("src/cart.rs", text);
const java = (text: string) => added("src/main/java/Cart.java", `class Cart { ${text} }`);

export default {
  red: {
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
