import type { Examples } from "../gate.ts";
import { go, js, py } from "./samples.ts";

export default {
  red: {
    "test.only": js.swap('test("adds"', 'test.only("adds"'),
    fdescribe: js.swap("describe(", "fdescribe("),
    "an option": js.swap('"adds",', '"adds", { only: true },'),
    "a mark": py.swap("def test_labels", "@pytest.mark.only\ndef test_labels"),
    FIt: go.append('var _ = FIt("adds", func() {})'),
  },
  green: {
    "a curve's fit": js.swap("(t) => {", '(t) => { fit(xs, ys); fit("linear", xs); query.only("id");'),
    "a comment": js.append('// test.only("adds", () => {});'),
    "a mark that starts alike": py.swap("def test_labels", "@pytest.mark.only_linux\ndef test_labels"),
    "a string": go.append('var hint = `FIt("adds")`'),
  },
} satisfies Examples;
