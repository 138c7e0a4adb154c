// What is written by hand about events and JSON is held against the types themselves.
import ts from "typescript";
import { expect, test } from "vitest";
import { code, read, root } from "./pages.ts";

const FILES = [
  "core/events",
  "core/case",
  "core/terms",
  "views/summary",
  "views/verdict",
  "views/acceptance",
  "views/health",
].map((name) => `${root}src/${name}.ts`);
const program = ts.createProgram(FILES, {
  strict: true,
  lib: ["lib.es5.d.ts"],
  types: [],
  module: ts.ModuleKind.NodeNext,
});
const checker = program.getTypeChecker();
const exported = FILES.flatMap((file) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
);

const membersOf = (type) => (type.isUnion() ? type.types : [type]);
const variants = (name) => membersOf(checker.getDeclaredTypeOfSymbol(exported.find((symbol) => symbol.name === name)));
const fieldsOf = (type) => type.getProperties().map(({ name }) => name);
const wordsOf = (type, field) =>
  membersOf(checker.getTypeOfSymbol(type.getProperty(field))).flatMap((member) =>
    member.isStringLiteral() ? [member.value] : [],
  );

/** A heading's text, up to the next heading. */
const section = (page, title) =>
  read(page)
    .split(/^#+ /m)
    .find((part) => part.startsWith(`${title}\n`)) ?? "";
const rows = (text, start) =>
  text
    .split("\n")
    .filter((line) => line.startsWith(`| ${start}`))
    .join("\n");

function expectNamed(words, text, where) {
  expect(words.length, where).toBeGreaterThan(0);
  expect(
    words.filter((word) => !text.includes(code(word))),
    `undocumented in ${where}`,
  ).toEqual([]);
}

const ledger = (title) => section("docs/ledger.md", title);
const commands = (title) => section("docs/commands.md", title);

test("the ledger's page has every event type, and no other", () => {
  const types = new Set([...variants("Fact"), ...variants("Ruling")].flatMap((event) => wordsOf(event, "type")));
  const documented = [...ledger("Events").matchAll(/^\| `([\w-]+)`/gm)].map(([, type]) => type);
  expect(documented.sort()).toEqual([...types].sort());
});

test("the ledger's page has every field of every event", () => {
  for (const event of [...variants("Fact"), ...variants("Ruling")]) {
    const [type] = wordsOf(event, "type");
    const row = rows(ledger("Events"), code(type));
    const findings = row.includes("#findings") ? ledger("Findings") : "";
    const result = type === "finished" ? rows(ledger("Actions"), code(wordsOf(event, "op")[0])) : "";
    // `recalled` marks a reading that the law rebuilds from a ruling. It is never stored.
    const stored = fieldsOf(event).filter((field) => field !== "recalled");
    expectNamed(stored, `\`type\`${row}${findings}${result}`, type);
  }
  for (const order of variants("Order")) {
    const [op] = wordsOf(order, "op");
    expectNamed(fieldsOf(order), `\`op\`${rows(ledger("Actions"), code(op))}`, op);
  }
  const shapes = {
    case: "Held",
    terms: "Terms",
    limits: "Limits",
    end: "TurnEnd",
    asked: "Question",
    outcome: "Outcome",
  };
  for (const [shape, name] of Object.entries(shapes)) {
    expectNamed(variants(name).flatMap(fieldsOf), rows(ledger("Shapes"), shape), shape);
  }
});

test("the commands' page has every status, reason and JSON field", () => {
  const [summary] = variants("Summary");
  expectNamed([...wordsOf(summary, "status"), ...wordsOf(summary, "reason")], commands("Exit codes"), "the exit codes");
  expectNamed(fieldsOf(summary), commands("A run"), "a run's JSON");
  for (const [command, name] of Object.entries({ check: "Verdict", accept: "Acceptance", doctor: "Finding" })) {
    const words = variants(name).flatMap((type) => [...fieldsOf(type), ...wordsOf(type, "status")]);
    expectNamed(words, rows(commands("Other answers"), code(command)), command);
  }
});
