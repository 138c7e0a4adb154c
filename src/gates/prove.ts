// A gate guards only once it has shown that it fires on its red examples, and on no green one.
import path from "node:path";
import type { ChangedFile } from "../core/change.ts";
import { oneLine } from "../core/text.ts";
import type { CommandGate } from "./commands/index.ts";
import type { Edit, Example } from "./gate.ts";
import { matchDefinition } from "./matchers/index.ts";
import type { Definition } from "./rules.ts";
import { type RunScript, type Subject, sceneOf } from "./scene.ts";

/** Examples are judged as if in this folder, which need not exist. */
const ROOT = "/home/user/project";

const fileOf = ({ file, before, after }: Edit): ChangedFile => ({
  path: path.normalize(file),
  role: "source",
  status: before === undefined ? "added" : after === undefined ? "deleted" : "modified",
  before,
  after,
  isTestsOnly: false,
  isInScope: true,
});

function subjectOf(gate: Definition | CommandGate, example: string | Example): Subject {
  if (typeof example !== "string") return { place: "round", root: ROOT, files: [example].flat().map(fileOf) };
  const isPath = "path" in gate && gate.path && !gate.command && !/\s/.test(example);
  return isPath
    ? { place: "tool", root: ROOT, files: [fileOf({ file: example, after: "" })] }
    : { place: "tool", root: ROOT, files: [], command: { line: example, cwd: ROOT } };
}

/** What is wrong with its examples. Nothing, for a gate that may guard. */
export async function faultsOf(gate: Definition | CommandGate, runScript: RunScript): Promise<string[]> {
  const faults: string[] = [];
  for (const colour of ["red", "green"] as const) {
    if (gate[colour].length === 0) faults.push(`it has no ${colour} example`);
    for (const [at, example] of gate[colour].entries()) {
      const name = `${colour} example ${at + 1} (${oneLine(typeof example === "string" ? example : JSON.stringify(example), 100)})`;
      const scene = sceneOf(subjectOf(gate, example), "", runScript);
      try {
        const fires = ("match" in gate ? gate.match(scene) : await matchDefinition(gate, scene)).length > 0;
        if (fires !== (colour === "red")) faults.push(`${name} ${fires ? "fires" : "does not fire"}`);
      } catch (error) {
        faults.push(`${name} fails: ${(error as Error).message}`);
      }
    }
  }
  return faults;
}
