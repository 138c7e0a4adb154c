// Compiling the hook costs more than running it, so what it always needs is built as one file, whose compiled code is kept.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { andonHome } from "../workspace/home.ts";

type Face = typeof import("./main.ts");

const KEPT_FOR = 86_400_000;

export function runHook(args: string[], version: string): Promise<void> {
  const filename = path.join(__dirname, "hook.js");
  // One descriptor, since V8 would take another build's code for a source of the same length.
  const descriptor = fs.openSync(filename, "r");
  const { size, ctimeMs } = fs.fstatSync(descriptor);
  const kept = path.join(andonHome(), "code", ["hook", process.version, process.arch, size, ctimeMs].join("-"));
  const cachedData = quietly(() => fs.readFileSync(kept));
  const script = new vm.Script(fs.readFileSync(descriptor, "utf8"), { filename, cachedData });
  const loaded = { exports: {} as Face };
  script.runInThisContext()(loaded, require);
  // V8 compiles a function when it first runs, so the code is kept after a call.
  return loaded.exports.main(args, version, () => {
    if (!cachedData || script.cachedDataRejected) quietly(() => keep(kept, script));
  });
}

function keep(file: string, script: vm.Script): void {
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const other of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (Date.now() - fs.statSync(other).mtimeMs > KEPT_FOR) fs.rmSync(other);
  }
  const draft = `${file}.${process.pid}`;
  fs.writeFileSync(draft, script.createCachedData());
  fs.renameSync(draft, file);
}

/** Without the kept code the hook is slower, and gives the same answer. */
function quietly<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}
