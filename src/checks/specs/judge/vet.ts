// What is wrong with a judge, before any model is asked.
import fs from "node:fs";
import path from "node:path";
import type { Check } from "../../check.ts";
import type { Ground } from "../kind.ts";
import type { Shelf } from "./court.ts";
import { examplesIn, LabelFault, ROW_HINT } from "./labels.ts";
import { MOST, overText } from "./limits.ts";
import { textIn } from "./text.ts";

export async function vet(check: Check, { dir, fault }: Ground): Promise<void> {
  const { judge, files, of, labels } = check;
  if (of && files) throw fault(["files"], "does not go with `of`", "Make them two checks.");
  if (!of && !files?.some((glob) => !glob.startsWith("!")))
    throw fault(["judge"], "has nothing to judge", "Add `files: [docs/**]`, or `of: change`.");
  const stray = (["hidden", "dir", "require"] as const).find((key) => check[key] !== undefined);
  if (stray) throw fault([stray], "does not go with a judge", "Take it out.");

  const read: Shelf["read"] = async (file, most) => {
    const stats = fs.statSync(path.join(dir, file), { throwIfNoEntry: false });
    if (!stats?.isFile()) return { fault: stats ? "is not a file" : "is not there" };
    return stats.size > most ? { fault: overText(most) } : textIn(fs.readFileSync(path.join(dir, file)));
  };
  if (judge !== undefined) {
    const rubric = await read(judge, MOST.text);
    const flaw = typeof rubric !== "string" ? rubric.fault : rubric.trim() === "" ? "is empty" : undefined;
    if (flaw) throw fault(["judge"], `names ${judge}, which ${flaw}`, "Name a text file that says what passes.");
  }
  try {
    if (labels !== undefined) await examplesIn(labels, read);
  } catch (error) {
    throw error instanceof LabelFault ? fault(["labels"], `cannot be used: ${error.message}`, ROW_HINT) : error;
  }
}
