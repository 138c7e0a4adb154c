import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { makeFinishedRun } from "./support/project.mjs";
import { ratio, timed } from "./support/timing.mjs";

/** Copies one real run until the ledger holds at least `events`. Returns a timer of `andon show` there. */
function showAmong(home, events) {
  const { cwd, andon } = makeFinishedRun(home);
  const db = new DatabaseSync(path.join(cwd, ".git", "andon", "ledger.db"));
  const runs = Math.ceil(events / db.prepare("SELECT count(*) AS count FROM events").get().count);
  db.exec(`
    PRAGMA synchronous = OFF;
    WITH RECURSIVE ids (id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM ids WHERE id < ${runs})
      INSERT INTO runs SELECT id, 'copy-' || id FROM ids;
    INSERT INTO events SELECT id, seq, at, clock, type, data, cases FROM runs CROSS JOIN events WHERE id > 1 AND run = 1;
    INSERT INTO attachments SELECT id, round, attachments.name, blob FROM runs CROSS JOIN attachments WHERE id > 1 AND run = 1;
  `);
  db.close();
  return () => timed(() => andon(["show"]));
}

export async function ledger(dir) {
  const subject = showAmong(path.join(dir, "large"), 1_000_000);
  const yardstick = showAmong(path.join(dir, "small"), 100);
  return [
    await ratio({ measure: "andon show, a million events / a hundred", goal: 1.5, turns: 21, subject, yardstick }),
  ];
}
