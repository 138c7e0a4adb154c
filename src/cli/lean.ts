// Apart from the rest of `show`, which loads no contract.
import { certify } from "../commands/certify.ts";
import type { Reply } from "./reply.ts";

/** It exits 0 also for an unsafe file: the verdict is the kernel's. */
export async function showLean(run: string | undefined, check: string | undefined): Promise<Reply> {
  const { lines, ...about } = await certify(process.cwd(), run, check);
  return { code: 0, json: { ...about, lean: `${lines.join("\n")}\n` }, lines };
}
