import type { Evidence } from "../../core/firing.ts";
import { Source } from "../../syntax/source.ts";
import type { Gate } from "../gate.ts";
import { mayHoldSecret } from "../secrets/clue.ts";
import { secretsIn } from "../secrets/scan.ts";
import type { Survey } from "../survey.ts";
import { pair } from "../tally.ts";

type Found = { file: string; line: number; rule: string; value: string };

const sentence = (rule: string): string => `holds a secret, by secretlint's rule \`${rule}\`.`;

/** Every file counts, the contract and the unprotected ones too. */
const foundIn = ({ files }: Survey, side: "before" | "after"): Found[] =>
  files.flatMap(({ path: file, [side]: text }) => {
    if (text === undefined || !mayHoldSecret(text)) return [];
    const source = new Source(file, text);
    return secretsIn(source.text, file).map(({ rule, start, value }) => ({
      file,
      line: source.lineOf(start),
      rule,
      value: value.replace(/\s/g, ""),
    }));
  });

export const secret: Gate = {
  name: "secret",
  tier: "block",
  incident: { what: "A key that reaches a commit or a log stays there, and has to be revoked." },
  instead:
    "Read it from the environment or from an ignored file. If it is real and has been shared, have it revoked. In a test, put a made-up one together at run time.",
  firesOn:
    "A key, a token or a URL with a password that secretlint's recommended rules know, or an AWS key id, in any text file or in a shell line.",
  letsThrough: "One that was there, or moved. Placeholders. A password in a form that no rule knows.",
  languages: [],
  examples: () => import("./secret.examples.ts"),
  match(change) {
    const after = foundIn(change, "after");
    const { gained } = pair(
      after.length > 0 ? foundIn(change, "before") : [],
      after,
      ({ file, value }) => `${file}\n${value}`,
      ({ value }) => value,
    );
    return [
      ...gained.map(({ file, line, rule }): Evidence => ({ file, line, text: `This line ${sentence(rule)}` })),
      ...secretsIn(change.command?.line ?? "", "line").map(({ rule }) => ({ text: `The command ${sentence(rule)}` })),
    ];
  },
};
