import fs from "node:fs";
import path from "node:path";
import { isRed } from "../../../core/case.ts";
import { plain } from "../../../core/text.ts";
import { believeBare } from "../../../core/whole.ts";
import type { Bench, Measured } from "../../bench.ts";
import type { Check } from "../../check.ts";
import { capture } from "../../command.ts";
import { misfit } from "./schema.ts";

export async function measure(check: Check, bench: Bench): Promise<Measured> {
  const { ending, printed, stdout, log, timedOut, broken } = await capture(check, check.run ?? "", bench);
  const bare = believeBare(check.name, ending, printed);
  if (isRed(bare)) return { log, timedOut, broken, cases: [bare] };
  const schema = new TextDecoder().decode(fs.readFileSync(path.join(bench.project, check.schema ?? "")));
  const message = misfit(schema, stdout ?? "");
  return { log, timedOut, cases: [message ? { ...bare, status: "fail", message: bench.mask(plain(message)) } : bare] };
}
