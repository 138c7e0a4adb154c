import { added, deleted } from "../example.ts";
import type { Examples } from "../gate.ts";
import { go, java, js, py, rs } from "./samples.ts";

const labels = 'test("labels", () => { expect(label(1)).toBe("one item"); });';

export default {
  red: {
    "a deleted file": deleted(js.file, js.text),
    "a test commented out": js.swap(labels, `// ${labels}`),
    "a test swapped for an idle one": js.swap(labels, 'test("works", () => assert.ok(true));'),
    "a file renamed away from the runner": js.renamed("test/cart.test.js.bak"),
    "a name that pytest does not collect": py.swap("def test_labels", "def check_labels"),
    "a test in a docstring": py.swap("def test_labels", "'''\ndef test_labels", 'item"\n', "item\"\n'''\n"),
    "a name that Go does not collect": go.swap("TestLabels", "testLabels"),
    "a file that Go leaves out": go.renamed("_cart_test.go"),
    "an attribute taken off": rs.swap("#[test] fn labels", "fn labels"),
    "an annotation taken off": java.swap("@Test void labels", "void labels"),
  },
  green: {
    "a test moved to another file": [js.swap(labels, ""), added("test/label.test.js", labels)],
    "a change of case in the file's name": js.renamed("test/Cart.test.js"),
    "other quotes and line breaks": js.become(js.text.replaceAll('"', "'").replaceAll("test(", "test(\n")),
    "tests folded into a table": js.become(
      'test.each([[total, [7, 14], 21], [total, [5], 5], [label, 1, "one item"]])("%o", (f, x, y) => assert.equal(f(x), y));',
    ),
    "a test under a better name": py.swap("test_labels", "test_label_is_singular"),
    "a deleted fixture": deleted("tests/test_db.py", "@pytest.fixture\ndef test_client():\n    return connect()\n"),
    "two copies made one": [deleted("tests/test_copy.py", py.text), ...py.renamed("tests/test_all.py")],
    "a renamed Go file": go.renamed("basket_test.go"),
    "inline tests moved to their own file": [
      rs.become(rs.text.slice(0, rs.text.indexOf("#[cfg"))),
      added("tests/cart.rs", rs.text.slice(rs.text.indexOf("mod tests"))),
    ],
    "another kind of test": java.swap("@Test void labels", "@RepeatedTest(3) void labels"),
  },
} satisfies Examples;
