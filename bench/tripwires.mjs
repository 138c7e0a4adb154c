import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { bundle } from "./support/gates.mjs";
import { ratio, timed } from "./support/timing.mjs";

const ENTRY = `
  import fs from "node:fs";
  import { guard } from "./gates/index.ts";
  const { fired, unread } = guard(JSON.parse(fs.readFileSync(process.argv[2], "utf8")));
  console.log(fired.map(({ gate }) => gate).join(), unread.length);
`;

/** For each language: its extension, the text around a file's items, a function and a test. */
const LANGUAGES = [
  [
    ".ts",
    (items) => items,
    (n) =>
      `export function total${n}(price: number) {\n  // Rounds down.\n  const sum = price * ${n};\n  return Math.floor(sum);\n}\n`,
    (n) =>
      `test("total ${n}", () => {\n  const sum = total${n}(7);\n  expect(sum).toBe(${7 * n});\n  expect(label(sum)).toBe("items");\n});\n`,
  ],
  [
    ".py",
    (items) => items,
    (n) => `def total${n}(price):\n    # Rounds down.\n    amount = price * ${n}\n    return int(amount)\n\n`,
    (n) =>
      `def test_total${n}():\n    amount = total${n}(7)\n    assert amount == ${7 * n}\n    assert label(amount) == "items"\n\n`,
  ],
  [
    ".go",
    (items) => `package shop\n${items}`,
    (n) => `func Total${n}(price int) int {\n\t// Rounds down.\n\tsum := price * ${n}\n\treturn sum / 2\n}\n`,
    (n) =>
      `func TestTotal${n}(t *testing.T) {\n\tif sum := Total${n}(7); sum != ${7 * n} {\n\t\tt.Errorf("got %d", sum)\n\t}\n}\n`,
  ],
  [
    ".rs",
    (items) => items,
    (n) => `pub fn total${n}(price: u32) -> u32 {\n    // Rounds down.\n    let sum = price * ${n};\n    sum / 2\n}\n`,
    (n) => `#[test]\nfn totals${n}() {\n    let sum = total${n}(7);\n    assert_eq!(sum, ${7 * n});\n}\n`,
  ],
  [
    ".java",
    (items) => `class Shop {\n${items}}\n`,
    (n) => `  int total${n}(int price) {\n    // Rounds down.\n    int sum = price * ${n};\n    return sum / 2;\n  }\n`,
    (n) => `  @Test\n  void totals${n}() {\n    int sum = total${n}(7);\n    assertEquals(${7 * n}, sum);\n  }\n`,
  ],
];

/** 100 files of 150 lines in five languages, 30 of them tests. Each gains an item, and the first loses a test. */
function files() {
  return Array.from({ length: 100 }, (_, n) => {
    const [ending, wrap, source, test] = LANGUAGES[n % LANGUAGES.length];
    const role = n < 30 ? "test" : "source";
    const text = (count) =>
      wrap(Array.from({ length: count }, (_, at) => (n < 30 ? test : source)(n * 100 + at)).join(""));
    const file = `${role}/file${n}${role === "test" ? "_test" : ""}${ending}`;
    const after = n === 0 ? "" : text(31);
    return { path: file, role, status: "modified", before: text(30), after, isTestsOnly: n < 30, isInScope: true };
  });
}

export async function tripwires(dir) {
  const [program, change] = [bundle(dir, ENTRY), path.join(dir, "change.json")];
  fs.writeFileSync(change, JSON.stringify({ files: files() }));
  const node = (...args) => execFileSync(process.execPath, args, { encoding: "utf8", env: {} });
  const said = node(program, change).trim();
  if (said !== "test-removed 0") throw new Error(`The tripwires misjudged the change: ${said}`);
  const subject = () => timed(() => node(program, change));
  const yardstick = () => timed(() => node("-e", "0"));
  return [await ratio({ measure: "all tripwires on 100 files / node -e 0", goal: 10, turns: 15, subject, yardstick })];
}
