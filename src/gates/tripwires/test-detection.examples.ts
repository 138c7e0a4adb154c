import { added, sample } from "../example.ts";
import type { Examples } from "../gate.ts";

const js = (text: string) => added("src/cart.js", text);
const py = (text: string) => added("shop/cart.py", text);
const go = (text: string) => added("cart.go", `package cart\n\n${text}\n`);
const rs = (text: string) => added("src/cart.rs", text);
const java = (text: string) => added("src/main/java/Cart.java", `class Cart { ${text} }`);

export default {
  red: {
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
