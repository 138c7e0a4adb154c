// Runs secretlint's recommended rules. They are called directly, since the profiler in its core keeps every call, in quadratic time.
import path from "node:path";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { mayHoldSecret } from "./clue.ts";

export type Secret = { rule: string; start: number; value: string };

type Create = (typeof rules)[number]["create"];
type Message = { messageId: string; data?: Record<string, string> };

/** One rule only obeys `secretlint-disable` comments, which anybody could add. */
const SCANNERS = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));

/** `file` matters to the rules for `.npmrc`, `package.json` and a service account's JSON. */
export function secretsIn(content: string, file: string): Secret[] {
  if (!mayHoldSecret(content)) return [];
  const found: Secret[] = [];
  // With no such extension, no rule opens a file or waits for anything.
  const source = { content, filePath: file, ext: path.extname(file).replace(".p12", "") };
  for (const { meta, create } of SCANNERS) {
    const rule = meta.id.replace("@secretlint/secretlint-rule-", "");
    const context = {
      createTranslator: () => (messageId: string, data: Message["data"]) => ({ messageId, data }),
      report({ message: { messageId, data = {} }, range: [from, to] }: { message: Message; range: [number, number] }) {
        if (messageId === "AWSAccountID") return;
        // Some ranges start at the secret's name, and have only the secret's length.
        const [named] = Object.entries(data).flatMap(([key, text]) => (/KEY$|TOKEN/i.test(key) ? [text] : []));
        const start = named ? content.indexOf(named, from) : -1;
        found.push(
          named && start >= 0 ? { rule, start, value: named } : { rule, start: from, value: content.slice(from, to) },
        );
      },
    };
    const scanner = create(context as unknown as Parameters<Create>[0], { enableIDScanRule: true });
    scanner.file?.(source as Parameters<NonNullable<ReturnType<Create>["file"]>>[0]);
  }
  // A service account's file is reported whole, and again for the key in it.
  const hasKey = found.some(({ rule }) => rule === "privatekey");
  return found.filter(({ rule }) => !(hasKey && rule === "gcp")).sort((a, b) => a.start - b.start);
}
