import { added, sample } from "../example.ts";
import type { Examples } from "../gate.ts";

const vitest = sample(
  "vitest.config.js",
  "export default { test: { testTimeout: 50, coverage: { thresholds: { lines: 90 } } } };",
);
const eslint = sample(
  "eslint.config.js",
  'export default [{ rules: { eqeqeq: "error", complexity: ["error", 10] } }];',
);
const npm = sample("package.json", '{"version": "2.0.0", "scripts": {"lint": "eslint --max-warnings 0"}}');
const python = sample("pyproject.toml", "[tool.coverage.report]\nfail_under = 90\n[tool.mypy]\nstrict = true\n");
const golangci = sample(".golangci.yml", "linters-settings:\n  gocyclo:\n    min-complexity: 10\n");
const cargo = sample("Cargo.toml", '[lints.clippy]\nunwrap_used = "warn"\n');
const pom = sample(
  "pom.xml",
  "<project><build><plugins><plugin>jacoco<minimum>0.80</minimum></plugin></plugins></build></project>",
);

export default {
  red: {
    "less coverage": vitest.swap("90", "60"),
    "no floor at all": vitest.swap("lines: 90", ""),
    "a rule turned down": eslint.swap('"error"', '"warn"'),
    "a rule turned off": eslint.swap("eqeqeq", '"no-undef": "off", eqeqeq'),
    "a rule's limit raised": eslint.swap("10", "40"),
    "more warnings": npm.swap("warnings 0", "warnings 99"),
    "a floor commented out": python.swap("fail_under", "# fail_under"),
    "no longer strict": python.swap("true", "false"),
    "more complexity": golangci.swap("10", "30"),
    "a lint allowed": cargo.swap("warn", "allow"),
    "a lower minimum": pom.swap("0.80", "0.5"),
  },
  green: {
    "more coverage, and another timeout": vitest.swap("90", "95", "50", "20"),
    "another version": npm.swap("2.0.0", "1.0.0"),
    "a first config": added("eslint.config.js", 'export default [{ rules: { "no-undef": "off" } }];'),
    "a floor that moved": [python.swap("fail_under = 90\n", ""), added(".coveragerc", "[report]\nfail_under = 90\n")],
    "less complexity": golangci.swap("10", "8"),
    "a lint denied": cargo.swap("warn", "deny"),
    "the same minimum": pom.swap("0.80", "0.8"),
  },
} satisfies Examples;
