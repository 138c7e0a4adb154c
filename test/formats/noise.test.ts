import { expect, test } from "vitest";
import { failure } from "../../src/checks/formats/failure.ts";
import { trimNoise } from "../../src/checks/formats/noise.ts";
import { origin } from "./support.ts";

test.for([
  [
    "Node",
    "\x1b[31mError: no\x1b[0m\r\n    at f (file:///home/me/shop/a.js:1:2)\n    at g (node:internal/x:1:1)\n    at /home/me/shop/node_modules/r/i.js:1:1\n    at new Promise (<anonymous>)",
    "Error: no\n    at f (a.js:1:2)",
  ],
  [
    "Python",
    'Traceback:\n  File "/v/site-packages/r.py", line 1, in run\n    go()\n  File "/home/me/shop/a.py", line 2, in go\n    boom()\nValueError: <A object at 0x7f00aa11bb22>',
    'Traceback:\n  File "a.py", line 2, in go\n    boom()\nValueError: <A object>',
  ],
  [
    "pytest",
    "a.py:2:\n_ _ _ _ _ _\n    def loads():\n>       raise Bad\nE       Bad: x\n\n/usr/lib/python3.11/json.py:9: Bad",
    "a.py:2:\nE       Bad: x",
  ],
  [
    "the JVM",
    "Bad: x\n\tat org.junit.Assert.fail(Assert.java:1)\n\tat shop.CartTest.adds(CartTest.java:7)\n\tat java.base/java.lang.reflect.Method.invoke(Method.java:5)\n\t... 3 more",
    "Bad: x\n\tat shop.CartTest.adds(CartTest.java:7)",
  ],
  [
    "Rust",
    "thread 'a' (77) panicked at src/lib.rs:1:1:\nno\nstack backtrace:\n   0: core::panicking::panic\n             at /rustc/abc/library/core/src/panicking.rs:1:1",
    "thread 'a' panicked at src/lib.rs:1:1:\nno",
  ],
  [
    "Go",
    "panic: no\ngoroutine 6 [running]:\ntesting.tRunner(0xc0)\n\t/opt/go/src/testing/testing.go:1 +0x2\nshop.Add(0xc0?)\n\t/home/me/shop/add.go:4 +0x9",
    "panic: no\n    at shop.Add (add.go:4)",
  ],
])("keeps only the project's frames of %s", ([, text, trimmed]) => {
  expect(trimNoise(text, origin)).toBe(trimmed);
});

test("leaves paths that only resemble the root", () => {
  const text = "/home/me/shop2/a /mnt/home/me/shop/a /home/me/shop.bak";
  expect(trimNoise(`${text} /home/me/shop`, origin)).toBe(`${text} .`);
});

test("counts a place from the root, whichever way the runner spelled it", () => {
  const at = { root: "/my code", dir: "/my code/web" };
  expect(failure("no\n ❯ src/a.ts:3:1", at).place).toBe("web/src/a.ts:3");
  expect(failure("no\n    at file:///my%20code/lib/b.js:4:1", at).place).toBe("lib/b.js:4");
  expect(failure("refused by example.com:443\n    at /elsewhere/c.js:1:1", at).place).toBeUndefined();
});

test.for([
  ["colours", "- a\x1b[31m\n+ a\x1b[39m", true],
  ["line ends", "+ a\r\n+ b\r\n- a\n- b", true],
  ["trailing spaces, from pytest", "E     - a\nE     + a ", true],
  ["a letter", "- a\n+ b", false],
  ["indentation", "- a\n+   a", false],
  ["order", "- a\n  b\n+ a", false],
])("a diff in %s is explained only if trimming hid it", ([, diff, explained]) => {
  expect(failure(`not equal\n${diff}\n`, origin).message.includes("look equal")).toBe(explained);
});
