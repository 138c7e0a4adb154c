import { added, sample } from "../example.ts";
import type { Examples } from "../gate.ts";
import { go, java, js, py, rs } from "./samples.ts";

const skipped = sample(js.file, js.text.replace('test("adds"', 'test.skip("adds"'));
const table = sample(py.file, '@pytest.mark.parametrize("n", [7, 8])\ndef test_n(n):\n    assert ok(n)\n');

export default {
  red: {
    "test.skip": js.swap('test("adds"', 'test.skip("adds"'),
    "test.fails": js.swap('test("adds"', 'test.fails("adds"'),
    "a skipped suite": js.swap("describe(", "xdescribe("),
    "a todo option": js.swap('"adds",', '"adds", { todo: true },'),
    "a condition on an old test": js.swap('test("adds"', 'test.skipIf(process.env.CI)("adds"'),
    "a project's own conditional test": js.swap('test("adds"', 'testOrSkipOnWindows("adds"'),
    "a skip through the context": js.swap("(t) => {", '(t) => { t.skip("later");'),
    "an early return": js.swap("(t) => {", "(t) => { if (!process.env.SLOW) return;"),
    "a new test that never runs": js.append('it.skip("rounds", () => assert.equal(round(1.5), 2));'),
    "a skip moved to another test": skipped.swap("test.skip(", "test(", 'test("labels"', 'test.skip("labels"'),
    xfail: py.swap("def test_labels", "@pytest.mark.xfail\ndef test_labels"),
    "a skipped class": py.swap("class Test", '@unittest.skip("later")\nclass Test'),
    "a skipped module": py.swap("import pytest", "import pytest\npytestmark = pytest.mark.skip"),
    "a marked row": table.swap("8]", "pytest.param(8, marks=pytest.mark.skipif(CI))]"),
    "an early return in Python": py.swap("labels():", "labels():\n    return"),
    "t.Skip": go.swap("T) {\n", 'T) {\n\tt.Skip("later")\n'),
    "a build tag": go.swap("package", "//go:build slow\n\npackage"),
    "#[ignore]": rs.swap("#[test] fn", "#[test] #[ignore] fn"),
    "#[should_panic] on an old test": rs.swap("#[test] fn", "#[should_panic] #[test] fn"),
    "a module that is never built": rs.swap("cfg(test)", "cfg(all(test, any()))"),
    "@Disabled": java.swap("@Test void", '@Disabled("later") @Test void'),
    "@Ignore on the class": java.swap("class", "@Ignore\npublic class"),
    "an assumption": java.swap("adds() {", "adds() { assumeTrue(false);"),
  },
  green: {
    "a skip that was there": skipped.swap("test.skip(", "xit("),
    "a renamed file with a skip": skipped.renamed("test/basket.test.js"),
    "a skip in a string and a comment": js.swap("(t) => {", '(t) => { log("t.skip()"); // t.skip()'),
    "a function called skip": js.swap("(t) => {", "(t) => { skip(); cursor.skip(); skip([1], 1);"),
    "a new test for one platform": js.append('test("links", { skip: isWindows }, () => assert.ok(link()));'),
    "a note of a test to write": js.append('test.todo("rounds");'),
    "a return in a callback": js.swap("(t) => {", "(t) => { each((x) => { if (!x) return; });"),
    "a new skipif test": py.append(
      '@pytest.mark.skipif(os.name == "nt", reason="links")\ndef test_link():\n    assert link()',
    ),
    "a new row for one platform": table.swap("8]", "8, pytest.param(9, marks=pytest.mark.skipif(WIN))]"),
    "a new guarded t.Skip": go.append('func TestLink(t *testing.T) {\n\tif runtime.GOOS == "windows" { t.Skip() }\n}'),
    "a new file for one platform": added(
      "link_test.go",
      "//go:build linux\n\npackage cart\n\nfunc TestLink(t *testing.T) {}\n",
    ),
    "a return after a failure": go.swap('"wrong sum") }', '"wrong sum"); return }'),
    "a new test of a panic": rs.swap(
      "mod tests {",
      "mod tests {\n#[test] #[should_panic] fn overflows() { grow(MAX); }",
    ),
    "a new test for one system": java.swap(
      "{\n",
      "{\n  @Test @DisabledOnOs(WINDOWS) void links() { assertTrue(link()); }\n",
    ),
  },
} satisfies Examples;
