// A project whose task has steps, and whose agent has lines for each step and round.
import { stringify } from "yaml";
import { project } from "../support/project.ts";

export const task = (front, goal = "Make the shop work.") => `---\n${stringify(front)}---\n${goal}\n`;

/** A step that is to turn the case of its name green, and can start at once. */
export const step = (name, more) => ({
  name,
  goal: `Fix ${name}.`,
  target: [`*${name}`],
  scope: [`cases/${name}`],
  needs: [],
  ...more,
});

export const red = (...names) => Object.fromEntries(names.map((name) => [`cases/${name}`, "no\n"]));

/** `turns` has keys like `tax.1`; that of the whole's own agent has no step, as in `.2`. */
export function job(front, turns, { files, goal, ...rest } = {}) {
  const one = project({ files: { "job.md": task(front, goal), ...files }, ...rest });
  const arms = Object.entries(turns).map(([turn, lines]) => `${turn})\n${[lines].flat().join("\n")}\n;;`);
  const head = ['turn="$ANDON_STEP.$ANDON_ROUND"', 'cat > "$HOME/prompt-$turn"', 'echo "$turn" >> "$HOME/turns"'];
  one.write({ "~/agent.sh": [...head, 'case "$turn" in', ...arms, "esac", ""].join("\n") });
  return one;
}

export const turnsOf = (one) => (one.read("~/turns") ?? "").split("\n").filter(Boolean).sort();

export const statuses = ({ steps }) => Object.fromEntries(steps.map(({ name, status }) => [name, status]));

/** Shell lines that wait until each of these steps has begun its turn, so that all stand on one base. */
export const meet = (...names) =>
  names.map((name) => `while [ -d "$HOME" ] && [ ! -e "$HOME/prompt-${name}.1" ]; do sleep 0.05; done`).join("\n");

export const put = (file, text) => `mkdir -p "$(dirname ${file})"; cat > ${file} <<'END'\n${text}\nEND`;

export const NODE = { checks: { tests: { run: "node --test --test-reporter=tap test/*.test.mjs", report: "tap" } } };

/** A test of `src/NAME.mjs`, which must export this value as NAME. */
export const testOf = (name, value, title = `${name} works`) => `import assert from "node:assert";
import { test } from "node:test";
import { ${name} } from "../src/${name}.mjs";
test("${title}", () => assert.equal(${name}, ${value}));`;

export const source = (name, value) => put(`src/${name}.mjs`, `export const ${name} = ${value};`);
