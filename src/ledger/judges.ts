// What judges have said, and how they measured up. The first answer stands, so none can flip.
import type { Ledger } from "./ledger.ts";

export type JudgementKey = { kind: "verdict" | "calibration"; rubric: string; model: string; subject: string };

export function findJudgement<T>(ledger: Ledger, { kind, rubric, model, subject }: JudgementKey): T | undefined {
  const sql = "SELECT data FROM judgements WHERE kind = ? AND rubric = ? AND model = ? AND subject = ?";
  const [row] = ledger.all<{ data: string }>(sql, kind, rubric, model, subject);
  return row && JSON.parse(row.data);
}

export function keepJudgement<T>(ledger: Ledger, key: JudgementKey, value: T): T {
  const sql = "INSERT OR IGNORE INTO judgements VALUES (?, ?, ?, ?, ?, ?)";
  ledger.all(sql, key.kind, key.rubric, key.model, key.subject, Date.now(), JSON.stringify(value));
  return findJudgement<T>(ledger, key) ?? value;
}
