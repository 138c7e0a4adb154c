import path from "node:path";

const MANIFEST = new RegExp(
  `^(?:${[
    "package(?:-lock)?\\.json|npm-shrinkwrap\\.json|pnpm-(?:lock|workspace)\\.yaml|bun\\.lockb|deno\\.jsonc?",
    "\\.(?:npmrc|yarnrc(?:\\.yml)?|nvmrc|python-version|tool-versions)",
    "pyproject\\.toml|setup\\.(?:py|cfg)|Pipfile|.*(?:requirements|constraints).*\\.(?:txt|in)|environment\\.ya?ml",
    "Cargo\\.toml|go\\.(?:mod|sum|work)|pom\\.xml|.*\\.gradle(?:\\.kts)?|libs\\.versions\\.toml",
    "Gemfile|.*\\.gemspec|composer\\.json|mix\\.exs|.*\\.csproj|.*\\.lock",
  ].join("|")})$`,
);

/** Whether a change to this file calls for `setup` again: a manifest, a lock file, or a file that `setup` names. */
export const affectsSetup = (file: string, setup: string): boolean =>
  MANIFEST.test(path.basename(file)) ||
  /(?:^|\/)requirements\/[^/]+$/.test(file) ||
  setup.split(/[\s"'=;&|<>()/]+/).includes(path.basename(file));

/** Yarn 1 and Bundler are left out: two of their installs at once can spoil what they share. */
const INSTALL = new RegExp(
  `^(?:${[
    "cd|mkdir|npm (?:ci|install|i|rebuild)|(?:pnpm|bun) install|go mod download|cargo fetch",
    "uv (?:sync|venv|pip install)|python3? -m venv|\\.?venv/bin/(?:python3? -m )?pip3? install",
  ].join("|")})(?: [^$\`|&]*)?$`,
);

const ELSEWHERE = /\s(?:-g|--(?:global|system|user|prefix|location|target))\b|[\s='"][/~]|\.\./;

/** Whether `setup` only installs packages into its checkout. Anything else may reset a database that a running check uses. */
export const onlyInstalls = (setup: string): boolean =>
  !ELSEWHERE.test(setup) &&
  setup
    .trim()
    .split(/&&|\|\||[;\n]/)
    .every((command) =>
      INSTALL.test(
        command
          .replace(/^[\s(]+/, "")
          .replace(/\)*$/, "")
          .trim(),
      ),
    );
