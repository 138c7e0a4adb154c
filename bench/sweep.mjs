import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ANDON, makeProject } from "./support/project.mjs";
import { ratio, timed } from "./support/timing.mjs";

const PEAK = fileURLToPath(new URL("support/peak.mjs", import.meta.url));

const total = (n) =>
  `export function total${n}(price) {\n  // Rounds down.\n  const sum = price * ${n};\n  return Math.floor(sum);\n}\n`;

/** Each file has 100 lines. One in so many ends with one of these. */
const ENDINGS = [
  [5, "try {\n  load();\n} catch (error) {\n  console.warn(error);\n}\n"],
  [100, "try {\n  load();\n} catch {}\n"],
  [500, "export const price = parseFloat(text);\n"],
  [1_000, "// Workaround: the feed has no zone.\n"],
];

const textOf = (n) =>
  Array.from({ length: 20 }, (_, at) => total(n * 20 + at))
    .concat(ENDINGS.flatMap(([every, text]) => (n % every === 0 ? [text] : [])))
    .join("");

const GATE = {
  incident: { what: "A price lost a cent." },
  instead: "Count in cents.",
  added: "parseFloat\\(",
  red: [{ file: "a.js", after: "parseFloat(x)" }],
  green: [{ file: "a.js", after: "parseInt(x)" }],
};

export const sweep = (files) => async (dir) => {
  const { cwd, run, andon } = makeProject(dir, { checks: { none: "true" } }, files, textOf);
  fs.mkdirSync(path.join(cwd, ".andon/gates"), { recursive: true });
  fs.writeFileSync(path.join(cwd, ".andon/gates/floats.yaml"), JSON.stringify(GATE));
  const [args, options] = [["gate", "sweep", "--json"], { status: 1, maxBuffer: 2 ** 28 }];
  const peak = path.join(dir, "peak");
  const { findings } = JSON.parse(run(process.execPath, ["--import", PEAK, ANDON, ...args], options));
  if (findings.length !== files / 100 + files / 500 + files / 1_000)
    throw new Error(`The sweep found ${findings.length}.`);
  const row = await ratio({
    measure: `sweep of ${files.toLocaleString("en")} files / git grep for one word`,
    goal: 30,
    turns: files > 20_000 ? 1 : 5,
    subject: () => timed(() => andon(args, options)),
    yardstick: () => timed(() => run("git", ["grep", "parseFloat"])),
  });
  return [{ ...row, detail: `${row.detail}, peak ${Math.round(fs.readFileSync(peak, "utf8") / 2 ** 20)} MB` }];
};
