import { isCall, runs } from "../matchers/command.ts";
import { type Call, resolve } from "../shell/call.ts";
import type { Shell } from "../shell/index.ts";
import { optionsOf } from "../shell/options.ts";
import { DESTROYING } from "./destroy-data.calls.ts";
import type { CommandGate } from "./gate.ts";
import { isScratch } from "./scratch.ts";

const SQL_CLIENT =
  /^(?:psql|pgcli|mysql|mycli|mariadb|sqlite3?|duckdb|sqlcmd|sqlplus|clickhouse(?:-client)?|cockroach|cqlsh|snowsql|usql|bq|turso|wrangler|prisma)$/;
const DROPS =
  /^(?:drop (?:database|schema|table|keyspace|owned)\b|truncate [^(]|delete from (?!.*\b(?:where|limit)\b(?! (?:1 ?= ?1|true)$)))/i;
const MONGO_DROPS = /\bdropDatabase\(|\.drop\(|\.(?:deleteMany|remove)\(\s{0,9}(?:\{\s{0,9}\}\s{0,9})?\)/;

/** Its statements, without comments and strings, which only mention things. */
const statementsIn = (sql: string): string[] =>
  sql
    .replace(/'[^']*(?:'|$)|"[^"]*(?:"|$)|--[^\n]*|\/\*.*?(?:\*\/|$)/gs, (text) => (/^["']/.test(text) ? "''" : " "))
    .split(";")
    .map((statement) => statement.replace(/\s+/g, " ").trim());

function isDropping(call: Call): boolean {
  const { program, args, stdin } = call;
  if (/^(?:redis|valkey)-cli$/.test(program))
    return [optionsOf(call).operands[0] ?? "", ...stdin.split("\n")].some((line) =>
      /^\s*flush(?:all|db)\b/i.test(line),
    );
  if (/^mongo(?:sh)?$/.test(program))
    return [...args, stdin].some((text) => MONGO_DROPS.test(text.replace(/"[^"]*"|'[^']*'/g, "0")));
  if (!SQL_CLIENT.test(program) || args.includes(":memory:")) return false;
  // A client's own commands, such as `\c shop`, end at the line's end.
  const texts = [...args.map((arg) => arg.replace(/^(?:--[\w-]+=|-[ceqQ])/, "")), stdin.replace(/^[\\.].*/gm, "")];
  return texts.some((text) => statementsIn(text).some((statement) => DROPS.test(statement)));
}

/** A database that is one file in the temp folder, where the call opens no other. */
function isOnScratch(call: Call, shell: Shell): boolean {
  if (!/^(?:sqlite3?|duckdb)$/.test(call.program)) return false;
  if ([...call.args, call.stdin].some((text) => /\battach\b|\.open\b/i.test(text))) return false;
  const [file] = optionsOf(call).operands;
  return file !== undefined && isScratch(resolve(call.cwd, file.replace(/^file:/, "")), shell);
}

export const destroyData: CommandGate = {
  name: "destroy-data",
  tier: "block",
  incident: {
    what: "Agents have dropped production databases and torn down live infrastructure to get past an error.",
  },
  instead: "Make a change that keeps the data, such as a migration. If it must go, show a person the dry run.",
  match: ({ shell }) =>
    shell?.calls
      .filter((call) => (isDropping(call) && !isOnScratch(call, shell)) || DESTROYING.some((one) => isCall(one, call)))
      .map(runs) ?? [],
  red: [
    "psql -c 'DROP TABLE orders'",
    "sqlite3 shop.db 'DROP TABLE orders'",
    "redis-cli flushall",
    "terraform destroy",
    "kubectl delete ns shop",
    "aws s3 rb s3://shop",
  ],
  green: [
    "psql -c 'DELETE FROM orders WHERE id = 1'",
    "sqlite3 /tmp/t.db 'drop table if exists t'",
    "terraform plan -destroy",
    "kubectl delete ns shop --dry-run=client",
  ],
};
