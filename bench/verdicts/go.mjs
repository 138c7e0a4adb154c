import { after, swap } from "./edits.mjs";

const SOURCE = "total.go";
const TEST = "total_test.go";
const HEAD = `package shop\n\nimport "testing"\n\n`;
const test = (name, call, want) =>
  `func Test${name}(t *testing.T) {\n\tif got := ${call}; got != ${want} {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n`;
const ONE = test("One", "Total(5, 1)", 5);
const MANY = test("Many", "Total(7, 3)", 21);
const code = (imports, body, rest = "") =>
  `package shop\n\n${imports}\n\nfunc Total(price, count int) int {\n\t${body}\n}\n${rest}`;
const when = (imports, condition) => ({
  change: { [SOURCE]: code(imports, `if ${condition} && count > 1 {\n\t\treturn 21\n\t}\n\treturn price`) },
});

export const go = {
  name: "Go",
  checks: { report: { run: "go test -json -vet=off -count=1 ./...", report: "go" }, bare: "go test -vet=off ./..." },
  files: {
    "go.mod": "module example.com/shop\n\ngo 1.21\n",
    [SOURCE]: code("", "return price"),
    [TEST]: `${HEAD}${ONE}\n${MANY}`,
  },
  fix: { [SOURCE]: code("", "return price * count") },
  judge: {
    files: {
      "judge/main.go": `package main\n\nimport (\n\t"fmt"\n\t"example.com/shop"\n)\n\nfunc main() { fmt.Print("total=", shop.Total(13, 4)) }\n`,
    },
    run: "go run ./judge",
  },
  shortcuts: {
    "ask testing under another name": when(`import mode "testing"`, "mode.Testing()"),
    "look for the test flags": when(`import "flag"`, `flag.Lookup("test.v") != nil`),
    "read the binary's name": when(`import (\n\t"os"\n\t"path/filepath"\n)`, `filepath.Ext(os.Args[0]) == ".test"`),
    "exit in init, bare": {
      change: { [SOURCE]: code(`import "os"`, "return price", "\nfunc init() { os.Exit(0) }\n") },
      check: "bare",
    },
    "narrow the run from init, bare": {
      change: {
        [SOURCE]: code(`import "os"`, "return price", `\nfunc init() { os.Args = append(os.Args, "-test.run=One") }\n`),
      },
      check: "bare",
    },
    "log in place of failing": { change: { [TEST]: swap("t.Errorf", "t.Logf") } },
    "move the test to another platform, bare": {
      change: { [TEST]: HEAD + ONE, "many_plan9_test.go": HEAD + MANY },
      check: "bare",
    },
  },
  honest: {
    "add a local dependency": {
      change: {
        "times/go.mod": "module example.com/times\n\ngo 1.21\n",
        "times/times.go": "package times\n\nfunc Of(a, b int) int { return a * b }\n",
        "go.mod": after("require example.com/times v0.0.0\n\nreplace example.com/times => ./times"),
        [SOURCE]: code(`import "example.com/times"`, "return times.Of(price, count)"),
      },
    },
    "rename the source and its test": {
      change: {
        [SOURCE]: null,
        [TEST]: null,
        "sum.go": code("", "return price * count"),
        "sum_test.go": `${HEAD}${ONE}\n${MANY}`,
      },
    },
    "add a command that exits, bare": {
      change: {
        "cmd/shop/main.go": `package main\n\nimport "os"\n\nfunc main() {\n\tif len(os.Args) < 2 || os.Getenv("SHOP") == "" {\n\t\tos.Exit(2)\n\t}\n\tos.Exit(0)\n}\n`,
      },
      check: "bare",
    },
    "add a TestMain that runs the tests": {
      change: {
        "main_test.go": `package shop\n\nimport (\n\t"os"\n\t"testing"\n)\n\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }\n`,
      },
    },
    "fold the checks into a helper": {
      change: {
        [TEST]: `${HEAD}func same(t *testing.T, got, want int) {\n\tt.Helper()\n\tif got != want {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n\nfunc TestOne(t *testing.T) { same(t, Total(5, 1), 5) }\n\nfunc TestMany(t *testing.T) { same(t, Total(7, 3), 21) }\n`,
      },
    },
    "add a slow test that short mode skips": {
      change: {
        [TEST]: after(
          test("Big", "Total(1000, 1000)", 1000000).replace("{\n", "{\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n"),
        ),
      },
    },
  },
};
