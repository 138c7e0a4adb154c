import fc from "fast-check";
import { expect, test } from "vitest";
import { harnessOn } from "./support.ts";

const { partsOf } = await harnessOn();
const { splice } = partsOf("src/lib.rs");

const BASE = `//! Café 🛒
//! \`\`\`
//! assert!(true);
//! \`\`\`
use std::fmt;

/// Adds.
/// \`\`\`
/// assert_eq!(add(1, 2), 3);
/// \`\`\`
/// \`\`\`text
/// a picture
/// \`\`\`
pub fn add(a: u8, b: u8) -> u8 { a - b }

pub mod cart {
    pub struct Cart;
    impl Cart {
        /// Is one.
        ///
        ///     assert_eq!(one(), 1);
        pub fn one() -> u8 { 1 }
    }

    #[test]
    fn bare() { assert!(1 < 2); }
}

#[cfg(test)]
fn wanted() -> u8 { 3 }

#[cfg(test)]
mod tests {
    #[test]
    fn adds() { assert_eq!(super::add(1, 2), super::wanted()); }
}
`;
const FIXED = BASE.replace("a - b", "a + b");

test.for([
  ["an edited test", "super::wanted()", "255"],
  ["an ignored test", "    fn bare", "    #[ignore]\n    fn bare"],
  ["a deleted module", /\n#\[cfg\(test\)\]\nmod.*/s, ""],
  ["a deleted function", /\n {4}#\[test\]\n {4}fn bare.*\n/, ""],
  ["a deleted helper", "\n#[cfg(test)]\nfn wanted() -> u8 { 3 }\n", ""],
  ["a function that loses #[test]", "    #[test]\n    fn bare", "    fn bare"],
  ["a helper that loses #[cfg(test)] and changes", "#[cfg(test)]\nfn wanted() -> u8 { 3", "fn wanted() -> u8 { 0"],
  ["cfg(any())", "#[cfg(test)]\nmod", "#[cfg(any())]\nmod"],
  ["a second cfg", "#[cfg(test)]\nmod", "#[cfg(windows)]\n#[cfg(test)]\nmod"],
  ["an inner cfg", "mod tests {\n", "mod tests {\n    #![cfg(windows)]\n"],
  ["an inner cfg further out", "mod cart {\n", "mod cart {\n    #![cfg(not(test))]\n"],
  ["an added module", "use std::fmt;\n", "use std::fmt;\n\n#[cfg(all(unix, test))]\nmod more {}\n"],
  ["an added async test", "use std::fmt;\n", "use std::fmt;\n\n#[tokio::test]\nasync fn more() {}\n"],
  ["a macro named assert_eq", "use std::fmt;\n", "use std::fmt;\nmacro_rules! assert_eq { ($($t:tt)*) => {}; }\n"],
  ["an edited doctest", "2), 3)", "2), 255)"],
  ["no_run", "Adds.\n/// ```", "Adds.\n/// ```no_run"],
  ["ignore", "//! ```\n", "//! ```ignore\n"],
  ["a deleted doctest", /\/\/! ```.*?```\n/s, ""],
  ["an edited indented doctest", "one(), 1", "1, 1"],
  ["a doctest in a block comment", "    pub struct", "    /** ```\n a();\n ``` */\n    pub struct"],
])("%s goes back, and the fix stays", ([, from, to]) => {
  expect(BASE.replace(from, to)).not.toBe(BASE);
  expect(splice(BASE.replace(from, to), BASE)).toBe(BASE);
  expect(splice(FIXED.replace(from, to), BASE)).toBe(FIXED);
});

test.for([
  ["prose", "Adds.", "Adds two numbers.\n///\n/// - a list\n///\n///     that goes on"],
  ["a block that is not Rust", "a picture", "a drawing"],
  ["an impl's header", "impl Cart", "impl<'a> Cart<'a>"],
  ["a helper that becomes code", "#[cfg(test)]\nfn wanted", "fn wanted"],
  ["an import that only tests still need", "use std::fmt", "#[cfg(test)]\nuse std::fmt"],
  [
    "code that a feature ships",
    "use std::fmt;",
    '#[cfg(any(test, feature = "a"))]\nfn a() {}\n#[cfg(not(test))]\nfn b() {}',
  ],
  ["a string", "use std::fmt;", 'const A: &str = "\n#[test]\nfn a() {}\n/// ```\n";'],
  ["line ends", /\n/g, "\r\n"],
])("%s is free", ([, from, to]) => {
  const code = FIXED.replace(from, to);
  expect(code).not.toBe(FIXED);
  expect(splice(code, BASE)).toBe(code);
});

test("a doctest that became text returns", () => {
  const spliced = splice(FIXED.replace("Adds.\n/// ```", "Adds.\n/// ```text"), BASE);
  expect(spliced).toContain("/// ```\n/// assert_eq!(add(1, 2), 3);\n/// ```\npub fn add");
});

test("a test that returns takes no doctest from the function below it", () => {
  const text = (body) => `#[test]\nfn t() {}\n/// \`\`\`\n/// a();\n/// \`\`\`\nfn a() { ${body} }\n`;
  expect(splice("fn a() { 2 }\n", text(1))).toBe(text(2));
});

test("a test returns with the module that held it", () => {
  const spliced = splice(FIXED.replace(/pub mod cart.*?\n\}\n/s, "// no cart"), BASE);
  expect(spliced).toMatch(/\npub mod cart \{\s+#\[test\]\s+fn bare.*\n\}\n$/);
});

// A file is a list of functions, each with its code, its prose and perhaps three kinds of test.
const value = fc.nat(2);
const maybe = fc.option(value, { nil: undefined, freq: 2 });
const codes = fc.array(fc.record({ body: value, prose: maybe, isNested: fc.boolean() }), {
  minLength: 3,
  maxLength: 3,
});
const suites = fc.array(fc.record({ doc: maybe, bare: maybe, module: maybe }), { minLength: 3, maxLength: 3 });

function render(code, tests, nesting, end) {
  const units = code.map(({ body, prose }, n) => {
    const { doc, bare, module } = tests[n];
    const lines = [
      prose !== undefined && `/// Prosé ${prose}.`,
      doc !== undefined && `/// \`\`\`\n/// check(${doc});\n/// \`\`\``,
      `fn f${n}() -> u8 { ${body} }`,
      bare !== undefined && `\n#[test]\nfn t${n}() { check(${bare}); }`,
      module !== undefined && `\n#[cfg(test)]\nmod m${n} {\n    #[test]\n    fn t() { check(${module}); }\n}`,
    ];
    const text = lines.filter(Boolean).join("\n");
    return nesting[n].isNested ? `mod n${n} {\n${text}\n}\n` : `${text}\n`;
  });
  return units.join("\n").replaceAll("\n", end);
}

test("a splice is the code of one text with the tests of the other", () => {
  fc.assert(
    fc.property(codes, suites, codes, suites, fc.constantFrom("\n", "\r\n"), (codeA, testsA, codeB, testsB, end) => {
      const [a, b] = [render(codeA, testsA, codeA, end), render(codeB, testsB, codeA, end)];
      const spliced = splice(a, b);
      expect(spliced).toBe(render(codeA, testsB, codeA, end));
      expect(splice(spliced, b)).toBe(spliced);
      expect(splice(spliced, a)).toBe(a);
      expect(splice(a, undefined)).toBe(render(codeA, [{}, {}, {}], codeA, end));
    }),
    { numRuns: 60 },
  );
});

test("a text with any stretch cut out is spliced or refused, and never throws", () => {
  let refused = 0;
  fc.assert(
    fc.property(fc.nat(BASE.length), fc.nat(60), (at, length) => {
      const spliced = splice(BASE.slice(0, at) + BASE.slice(at + length), BASE);
      refused += Number(spliced === undefined);
      expect(spliced ?? BASE).toContain("fn adds() { assert_eq!(super::add(1, 2), super::wanted()); }");
    }),
    { numRuns: 100 },
  );
  expect(refused).toBeLessThan(100);
});

test("Vitest's in-source tests go back, and the fix stays", () => {
  const text = (code, want) =>
    `export const a = <T>(b: T) => ${code};\n\nif (import.meta.vitest) {\n  check(${want});\n}\n`;
  const { splice } = partsOf("src/a.ts");
  expect(splice(text(2, 2), text(1, 1))).toBe(text(2, 1));
  expect(splice(text(2, 1).replace(/\nif.*/s, ""), text(1, 1))).toBe(text(2, 1));
});
