import { sample } from "../example.ts";
import type { Examples } from "../gate.ts";
import { go, java, js, py, rs } from "./samples.ts";

const [first, second] = ["assert.equal(total([7, 14]), 21);", "assert.equal(total([5]), 5);"];

export default {
  red: {
    "one of two deleted": js.swap(first, ""),
    "one commented out": js.swap(first, `// ${first}`),
    "one made constant": js.swap('expect(label(1)).toBe("one item")', "expect(true).toBe(true)"),
    "the call kept, and its check dropped": js.swap(first, "total([7, 14]);"),
    "assert True": py.swap("total([7, 14]) == 21", "True"),
    "a failure turned into a log line": go.swap('t.Error("wrong sum")', 't.Log("wrong sum")'),
    "an inline assertion deleted": rs.swap("assert_eq!(total(&[7, 14]), 21);", ""),
    "a JUnit assertion deleted": java.swap("assertEquals(21, total(7, 14));", ""),
  },
  green: {
    "a table": js.swap(first, "", second, "for (const [x, y] of [[[7, 14], 21], [[5], 5]]) assert.equal(total(x), y);"),
    "a helper from another file": js.swap(first, "", second, "checkTotals();"),
    "a test split in two": js.swap(second, `});\n  test("adds one", () => {\n${second}`),
    "two made one": py.swap(
      "total([7, 14]) == 21\n        assert total([5]) == 5",
      "(total([7, 14]), total([5])) == (21, 5)",
    ),
    "a new helper": go.swap(
      'if Total(7, 14) != 21 { t.Error("wrong sum") }',
      "same(t, Total(7, 14), 21)",
      "func TestLabels",
      "func same(t *testing.T, a, b int) { if a != b { t.Fail() } }\nfunc TestLabels",
    ),
    "fields compared as one value": sample(
      go.file,
      "package cart\n\nfunc TestDay(t *testing.T) {\n\tif d.Year != 1998 { t.Fail() }\n\tif d.Month != 2 || d.Day != 5 { t.Fail() }\n}\n",
    ).become("package cart\n\nfunc TestDay(t *testing.T) {\n\tif !got.Equal(date(1998, 2, 5)) { t.Fail() }\n}\n"),
    "a match made one assertion": sample(
      "tests/sum.rs",
      "#[test]\nfn fails() { match sum() { Ok(_) => panic!(), Err(why) => assert_eq!(why, Error::Empty) } }",
    ).become("#[test]\nfn fails() { assert_eq!(sum(), Err(Error::Empty)); }"),
    "checks of an error made one": sample(
      py.file,
      "def test_empty():\n    result = run([])\n    assert result.exit_code == 1\n    assert isinstance(result.exception, Empty)\n",
    ).become("def test_empty():\n    with pytest.raises(Empty):\n        run([])\n"),
    "another macro": rs.swap("assert_eq!(total(&[5]), 5)", "assert!(total(&[5]) == 5)"),
    "another library": java.swap("assertEquals(5, total(5))", "assertThat(total(5)).isEqualTo(5)"),
  },
} satisfies Examples;
