// A harmless gate, with which tests see a hook refuse.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gateEvents } from "../../src/ledger/gates.ts";
import { Ledger } from "../../src/ledger/ledger.ts";

export const ANDON = fileURLToPath(new URL("../../dist/andon.js", import.meta.url));
export const FORBIDDEN = "touch forbidden";

export const gateOn = (word, more = {}) => ({
  incident: { date: "2026-03-02", what: `The file ${word} broke the shop`, cost: "3 hours down" },
  instead: "Touch another file.",
  command: { program: "touch", args: [word] },
  red: [`touch ${word}`],
  green: ["touch other"],
  ...more,
});

/** What fired, why, what to do instead, and how a person overrides. */
export const REASON = [
  "no-touch fired",
  "broke the shop",
  "3 hours down",
  "Touch another file.",
  "gate override no-touch",
];

/** Adds a gate that blocks and one that warns, and installs the agent's hook. */
export function addGate(repo, agent, env) {
  mkdirSync(join(repo, ".andon/gates"), { recursive: true });
  writeFileSync(join(repo, ".andon/gates/no-touch.yaml"), JSON.stringify(gateOn("forbidden")));
  writeFileSync(join(repo, ".andon/gates/frown.yaml"), JSON.stringify(gateOn("frowned", { tier: "warn" })));
  execFileSync(process.execPath, [ANDON, "gate", "install", agent], { cwd: repo, env });
}

export function firingsIn(repo) {
  const ledger = new Ledger(join(repo, ".git/andon/ledger.db"));
  const events = gateEvents(ledger);
  ledger.close();
  return events.filter(({ type }) => type === "fired");
}
