// What predicates add to `andon check`: loading CEL, reading and vetting them, parsing the output, and evaluating.
import fs from "node:fs";
import path from "node:path";
import { makeProject } from "./support/project.mjs";
import { ratio, timed } from "./support/timing.mjs";

const ITEMS = 10_000;

const item = (n) => ({ id: n, name: `item ${n}`, price: n + 0.5, tags: ["new", "sale"], note: "x".repeat(24) });

const LOOKUPS = [
  (n) => `output.items[${n}].price * 2 > ${n}`,
  (n) => `size(output.items) > ${n} && has(output.total)`,
  (n) => `output.items[${n}].name.matches('^item [0-9]+$')`,
  (n) => `output.items[${n}].tags.exists(t, t == 'sale')`,
];

/** No two are the same, and one in a hundred goes over every item. */
const predicate = (n) => (n % 100 === 0 ? `output.items.all(i, i.price > -${n})` : LOOKUPS[n % LOOKUPS.length](n));

export async function predicates(dir) {
  const reply = JSON.stringify({ total: ITEMS, items: Array.from({ length: ITEMS }, (_, n) => item(n)) });
  if (reply.length < 1e6) throw new Error(`The output has only ${reply.length} bytes.`);
  const ensure = Object.fromEntries(Array.from({ length: 1_000 }, (_, n) => [`p${n}`, predicate(n)]));
  const [specified, bare] = [{ ensure }, {}].map((keys, at) => {
    const home = path.join(dir, String(at));
    const project = makeProject(home, { checks: { reply: { run: 'cat "$HOME/reply.json"', ...keys } } });
    fs.writeFileSync(path.join(home, "reply.json"), reply);
    return project;
  });
  const { cases } = JSON.parse(specified.andon(["check", "--json"]));
  if (cases.length !== 1_000) throw new Error(`There are ${cases.length} cases.`);
  const check = (project) => timed(() => project.andon(["check", "--json"]));
  const row = await ratio({
    measure: "1,000 predicates over 1 MB, added time / node -e 0",
    goal: 10,
    turns: 11,
    subject: () => check(specified) - check(bare),
    yardstick: () => timed(() => bare.run(process.execPath, ["-e", "0"])),
  });
  return [row];
}
