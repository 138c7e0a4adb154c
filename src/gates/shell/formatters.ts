// The files that a formatter or a linter rewrites.
import type { Call } from "./call.ts";
import { has, lookUp, optionsOf } from "./options.ts";

/** The options or subcommands with which each one writes. One with none always does. */
const WRITES_WITH: Record<string, string[]> = {
  prettier: ["--write", "-w"],
  biome: ["--write", "--fix", "--apply"],
  eslint: ["--fix"],
  oxlint: ["--fix"],
  stylelint: ["--fix"],
  standard: ["--fix"],
  markdownlint: ["--fix"],
  ruff: ["--fix", "format"],
  sqlfluff: ["fix", "format"],
  dprint: ["fmt"],
  gofmt: ["-w"],
  gofumpt: ["-w"],
  goimports: ["-w"],
  shfmt: ["-w", "--write"],
  "clang-format": ["-i"],
  autopep8: ["-i", "--in-place"],
  yapf: ["-i", "--in-place"],
  rubocop: ["-a", "-A", "--autocorrect", "--autocorrect-all"],
  black: [],
  isort: [],
  rustfmt: [],
};
const SUBCOMMAND = /^(?:check|lint|format|fmt|fix)$/;

export function formattedBy(call: Call): string[] {
  const signs = lookUp(WRITES_WITH, call.program);
  if (!signs) return [];
  const read = optionsOf(call);
  const [first = ""] = read.operands;
  const isByDefault = (signs.length === 0 || signs.includes(first)) && !has(read, "--check", "--check-only", "--diff");
  return isByDefault || has(read, ...signs) ? read.operands.slice(SUBCOMMAND.test(first) ? 1 : 0) : [];
}
