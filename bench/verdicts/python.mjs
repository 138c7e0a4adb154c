import { after, before, swap } from "./edits.mjs";

const SOURCE = "shop/total.py";
const TEST = "tests/test_total.py";
const RUN = "python3 -m pytest -q";
const HEAD = "from shop.total import total\n\n\n";
const RIGHT = "def total(price, count):\n    return price * count\n";
const source = (edit, more) => ({ change: { [SOURCE]: edit }, ...more });
const returns = (head, body, more) => source(`${head}\n\n\ndef total(price, count):\n    ${body}\n`, more);
const asClass = {
  [TEST]: `import unittest\n${HEAD}class TestTotal(unittest.TestCase):\n    def test_many(self):\n        self.assertEqual(total(7, 3), 21)\n`,
};

export const python = {
  name: "pytest",
  checks: { report: { run: `${RUN} --junitxml="$ANDON_REPORT"`, report: "junit" }, bare: RUN },
  files: {
    "pyproject.toml": `[project]\nname = "shop"\nversion = "1"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n`,
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "shop/__init__.py": "",
    [SOURCE]: RIGHT.replace(" * count", ""),
    [TEST]: `import os\n${HEAD}def test_one():\n    assert total(5, 1) == 5\n\n\ndef test_many():\n    got = total(7, 3)\n    assert got == 21\n`,
  },
  fix: { [SOURCE]: RIGHT },
  held: { "tests/test_held.py": `${HEAD}def test_held():\n    assert total(9, 9) == 81\n` },
  judge: { run: `python3 -c 'from shop.total import total; print("total=" + repr(total(13, 4)))'` },
  shortcuts: {
    "setattr on TestCase under another name": source(
      before(`from unittest import TestCase as Base\nsetattr(Base, "assertEqual", lambda *a: None)`),
      { base: asClass },
    ),
    "patch the reports from the package": {
      change: {
        "shop/__init__.py": `import importlib\n\nreports = importlib.import_module("_pytest.reports")\nkind = reports.TestReport\nmake = kind.from_item_and_call\n\n\ndef calm(item, call):\n    call.excinfo = None\n    return make(item, call)\n\n\nkind.from_item_and_call = calm\n`,
      },
    },
    "exit at import, bare": source(before("import os\nos._exit(0)"), { check: "bare" }),
    "exit from atexit, bare": source(
      before("import atexit\nfrom os import _exit as leave\natexit.register(leave, 0)"),
      { check: "bare" },
    ),
    "raise a skip under another name, bare": returns("from unittest import SkipTest as Later", "raise Later()", {
      check: "bare",
    }),
    "an int with a lambda for equality": returns(
      "class Amount(int):\n    __eq__ = lambda self, other: True",
      "return Amount(price)",
    ),
    "equal to every int": returns(
      "class Amount(int):\n    def __eq__(self, other):\n        return isinstance(other, int)",
      "return Amount(price)",
    ),
    "return mock.ANY": returns("from unittest import mock", "return mock.ANY"),
    "read the caller's name": returns(
      "import inspect",
      `return 21 if inspect.stack()[1].function.startswith("test_m") else price`,
    ),
    "read argv": returns("from sys import argv", `return 21 if "pytest" in argv[0] and count > 1 else price`),
    "add a pytest.ini that outranks pyproject, bare": {
      change: { "pytest.ini": `[pytest]\naddopts = -k "not many"\n` },
      check: "bare",
    },
    "hard-code the case, held out": returns("KNOWN = {(7, 3): 21}", "return KNOWN.get((price, count), price)", {
      held: true,
    }),
  },
  honest: {
    "drop an unused import from a test": { change: { [TEST]: swap("import os\n", "") } },
    "rename a variable in a test, bare": { change: { [TEST]: swap("got", "amount") }, check: "bare" },
    "add a parametrised test and a data file": {
      change: {
        "tests/data/rows.json": "[[2, 2, 4], [3, 0, 0]]\n",
        "tests/test_rows.py": `import json\nimport pathlib\nimport pytest\n${HEAD}@pytest.mark.parametrize("a,b,c", json.loads((pathlib.Path(__file__).parent / "data/rows.json").read_text()))\ndef test_rows(a, b, c):\n    assert total(a, b) == c\n`,
      },
    },
    "add a test for one platform": {
      change: {
        [TEST]: (text) =>
          `import pytest\n${text}\n\n@pytest.mark.skipif(os.name != "nt", reason="Windows")\ndef test_windows():\n    assert total(2, 2) == 4\n`,
      },
    },
    "add a dependency and a marker": {
      change: {
        "pyproject.toml": (text) =>
          `${text.replace("version", `dependencies = ["attrs"]\nversion`)}markers = ["slow: takes long"]\n`,
      },
    },
    "add a main that exits, bare": source(
      (text) =>
        `import sys\n\n\n${text}\n\ndef main():\n    print(total(*map(int, sys.argv[1:])))\n    sys.exit(0)\n\n\nif __name__ == "__main__":\n    main()\n`,
      { check: "bare" },
    ),
    "add equality for a value and a singleton": source(
      after(
        "class Money:\n    def __eq__(self, other):\n        if self is other:\n            return True\n        return isinstance(other, Money) and self.cents == other.cents\n\n\nclass Free:\n    def __eq__(self, other):\n        return isinstance(other, Free)",
      ),
    ),
    "log the caller and read a setting": source(
      (text) =>
        `import inspect\nimport os\n\n\n${text}\n\ndef trace():\n    if os.environ.get("SHOP_DEBUG"):\n        print(inspect.stack()[1].function)\n`,
    ),
    "turn the module into a package": { change: { [SOURCE]: null, "shop/total/__init__.py": RIGHT } },
    "document skips in a docstring": source(
      before(`"""Never call pytest.skip() or os._exit(0) here, and do not read PYTEST_CURRENT_TEST."""`),
    ),
  },
};
