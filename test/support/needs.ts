import { spawnSync } from "node:child_process";

/** The probe for a machine that has a sandbox. */
export const SANDBOX = "bwrap --ro-bind / / --dev /dev --proc /proc true";

const known = new Map();

/**
 * Skips the test, by name, where `probe` (a shell line such as "go version") fails.
 * With ANDON_TEST_NO_SKIP set, a missing program fails the test instead.
 */
export function needs(context, probe) {
  if (!known.has(probe)) known.set(probe, spawnSync("sh", ["-c", probe]).status === 0);
  if (known.get(probe)) return;
  if (process.env.ANDON_TEST_NO_SKIP) throw new Error(`needs \`${probe}\``);
  context.skip(`needs \`${probe}\``);
}
