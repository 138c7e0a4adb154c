import { added, sample } from "../example.ts";
import type { Examples } from "../gate.ts";

const ts = sample(
  "src/cart.ts",
  "// eslint-disable-next-line no-console\nconsole.log(cart);\nconst sum = total(cart);\n",
);
const py = sample("shop/cart.py", "import os  # noqa\nimport re\n");

export default {
  red: {
    "@ts-ignore": ts.swap("const", "// @ts-ignore\nconst"),
    "@ts-expect-error in source": ts.swap("const", "// @ts-expect-error\nconst"),
    "one more rule": ts.swap("no-console", "no-console, no-undef"),
    "a line widened to the file": ts.swap("// eslint-disable-next-line no-console", "/* eslint-disable no-console */"),
    "a header that claims to be generated": ts.swap("//", "// @generated\n// @ts-nocheck\n//"),
    "type: ignore": py.swap("import re", "import re  # type: ignore[import]"),
    nolint: added("cart.go", "package cart\n\nfunc f() { g() } //nolint:errcheck\n"),
    "#[allow]": added("src/cart.rs", "#[allow(dead_code)]\nfn f() {}\n"),
    "@SuppressWarnings": added("src/main/java/Cart.java", '@SuppressWarnings("unchecked")\nclass Cart {}\n'),
  },
  green: {
    "one that moved": [ts.become("const sum = total(cart);\n"), added("src/log.ts", ts.text)],
    "a string, and talk of one": ts.append('const hint = "// @ts-ignore"; // Never write eslint-disable.'),
    "a type test": added("test/cart.test.ts", '// @ts-expect-error\ntotal("seven");\n'),
    "a generated file": added("src/api.ts", "// @generated\n/* eslint-disable */\n"),
    "a page": added("CONTRIBUTING.md", "Do not write `// eslint-disable`."),
    "one that was narrowed": py.swap("noqa", "noqa: F401, E402"),
    "one narrowed on a rewritten line": py.swap("import os  # noqa", "from os import path  # noqa: F401"),
    "a docstring": py.append('"""Never write # noqa."""'),
    "a Go string": added("cart.go", 'package cart\n\nconst hint = "//nolint"\n'),
    "#[deny]": added("src/cart.rs", "/// Not #[allow(dead_code)].\n#[deny(dead_code)]\nfn f() {}\n"),
    "a Java comment": added("src/main/java/Cart.java", '// No @SuppressWarnings("all") here.\nclass Cart {}\n'),
  },
} satisfies Examples;
