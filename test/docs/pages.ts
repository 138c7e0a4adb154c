// Reads the docs, and holds their generated parts against the code. `npm run generate` rewrites those.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...fs.readdirSync(`${root}/docs`, { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));

export const read = (file) => fs.readFileSync(path.join(root, file), "utf8").replaceAll("\r\n", "\n");

const FENCED = /^```(\w*)\n(.*?)^```$/gms;

export const blocksOf = (page) => [...read(page).matchAll(FENCED)].map(([, language, text]) => ({ language, text }));

/** A block that shows a gate names its file in its first line. */
export const gateFileOf = (text) => /^# (\.andon\/gates\/\S+)/.exec(text)?.[1];

export const proseOf = (page) => read(page).replace(FENCED, "");

export const fenced = (language, text) => `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;

export const code = (word) => `\`${word}\``;

export function table(head, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

const GENERATED = /<!-- generated: (\S+) -->\n.*?<!-- end -->/gs;

/** `parts` holds the text of each generated part, by the name in its comment. */
export async function expectGenerated(page, parts) {
  const text = read(page);
  const places = [...text.matchAll(GENERATED)].map(([, name]) => name);
  expect(places.sort(), `the generated parts of ${page}`).toEqual(Object.keys(parts).sort());
  const fresh = text.replace(GENERATED, (_, name) => `<!-- generated: ${name} -->\n${parts[name]}\n<!-- end -->`);
  await expect(fresh).toMatchFileSnapshot(path.join(root, page), "stale: run `npm run generate`");
}
