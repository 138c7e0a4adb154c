// Compiles a Lean file and the project's modules that it imports, always from their source, and audits the result.
import fs from "node:fs";
import path from "node:path";
import type { Bench } from "../../bench.ts";
import type { Check } from "../../check.ts";
import { type Captured, capture } from "../../command.ts";
import { AUDITOR, type Audit } from "./auditor.ts";
import { COMPILER, type Compiled } from "./compiler.ts";
import { lakeRootOf, type Module, modulesFor, partsOf } from "./modules.ts";

/** `file` counts from the top of the repository. */
export type Report = Compiled & { file: string };

/** Why no theorem could be judged. */
export class Unbuilt extends Error {
  readonly ran: Captured | undefined;

  constructor(message: string, ran?: Captured) {
    super(message);
    this.ran = ran;
  }
}

export class Build {
  readonly logs: string[] = [];
  private readonly check: Check;
  private readonly bench: Bench;
  private readonly file: string;
  private readonly lakeRoot: string | undefined;
  private readonly scratch: string;
  private readonly out: string;
  private readonly paths: string[];
  private name = "";

  constructor(check: Check, bench: Bench) {
    this.check = check;
    this.bench = bench;
    this.file = path.join(bench.project, check.lean ?? "");
    this.lakeRoot = lakeRootOf(this.file, bench.root);
    this.scratch = bench.scratch();
    this.out = path.join(this.scratch, "lib");
    this.paths = [this.out];
  }

  /** Reports on the file, first, and on each import that has errors. */
  async compile(): Promise<Report[]> {
    if (!fs.existsSync(this.file)) throw new Unbuilt(`${this.check.lean} is not there.`);
    const reports: Report[] = [];
    for (const module of modulesFor(this.file, await this.sources())) {
      this.name = module.name;
      const report = await this.compileOne(module);
      if (report) reports.unshift(report);
    }
    return reports;
  }

  async audit(theorems: string[]): Promise<Audit> {
    const asked = this.write("asked.json", JSON.stringify([theorems, this.check.axioms ?? []]));
    const args = [this.write("Auditor.lean", AUDITOR), this.name, asked, ...this.paths];
    // Its answer is the last line, after any warning that another version of Lean has for it.
    const ran = await this.must("The kernel's replay", 'LEAN_PATH= lean --run "$@"', args);
    return parsed(ran.stdout?.trimEnd().split("\n").at(-1), "The kernel's replay");
  }

  /** The folders with the project's own modules. Lake builds those of the packages that it has fetched. */
  private async sources(): Promise<string[]> {
    if (!this.lakeRoot) return [path.dirname(this.file), path.join(this.bench.project, this.check.dir ?? ".")];
    const ran = await this.run("GIT_ALLOW_PROTOCOL=file lake env printenv LEAN_PATH LEAN_SRC_PATH");
    if (ran.ending.fault !== undefined) {
      const message = `Lake cannot load the project of "${this.check.name}".\n${ran.ending.output}`;
      const hint = "Mend the lakefile, or have `setup` fetch its packages: a check fetches none.";
      throw failure("Lake", { ...ran, broken: ran.broken ?? { message, hint } });
    }
    const [built = [], sources = []] = (ran.stdout ?? "")
      .trimEnd()
      .split("\n")
      .slice(-2)
      .map((line) => line.split(path.delimiter).map((dir) => path.resolve(this.lakeRoot ?? "", dir)));
    this.paths.push(...built);
    return sources.filter((dir) => `${dir}/`.startsWith(`${this.bench.root}/`) && !dir.includes("/.lake/"));
  }

  private async compileOne(module: Module): Promise<Report | undefined> {
    const olean = `${path.join(this.out, ...partsOf(module.name))}.olean`;
    fs.mkdirSync(path.dirname(olean), { recursive: true });
    const setup = await this.setupOf(module);
    // Plain `lean` is much quicker, and enough for an import without errors.
    if (module.file !== this.file) {
      const given = { ...setup, name: module.name, importArts: {} };
      const args = [this.paths.join(path.delimiter), this.write("setup.json", JSON.stringify(given)), olean];
      const ran = await this.run('LEAN_PATH="$1" lean --setup "$2" -o "$3" "$4"', [...args, module.file]);
      if (ran.ending.fault === undefined) return undefined;
      if (ran.ending.cutShort) throw failure("Lean", ran);
    }
    const [file, written] = [path.relative(this.bench.root, module.file), this.write("report.json", "")];
    const args = [this.write("Compiler.lean", COMPILER), module.file, module.name, olean, written];
    await this.must(`Lean, on ${file},`, 'lean --run "$@"', [...args, JSON.stringify(setup.options), ...this.paths]);
    const report = { ...parsed<Compiled>(fs.readFileSync(written, "utf8"), `Lean, on ${file},`), file };
    if (fs.existsSync(olean)) return report;
    throw new Unbuilt(`The imports of ${file} do not load.\n${report.errors?.[0]?.text ?? ""}`);
  }

  /** Asks Lake for the module's options, which also builds what it imports from packages. */
  private async setupOf({ file, foreign }: Module): Promise<{ options: object }> {
    const bare = { isModule: false, dynlibs: [], plugins: [], options: {} };
    if (!this.lakeRoot) return bare;
    const imports = foreign.map((module) => ({ module, importAll: false, isExported: true, isMeta: false }));
    const header = this.write("header.json", JSON.stringify({ imports, isModule: false }));
    const ran = await this.must("Lake", 'lake --no-cache setup-file "$1" - < "$2"', [file, header]);
    return parsed(ran.stdout?.trimEnd().split("\n").at(-1), "Lake");
  }

  /** Just before each use, since the code that was compiled before could have written there. */
  private write(name: string, text: string): string {
    const file = path.join(this.scratch, name);
    fs.rmSync(file, { force: true, recursive: true });
    fs.writeFileSync(file, text, { flag: "wx" });
    return file;
  }

  /** elan picks the toolchain by the folder. */
  private async run(command: string, args: string[] = []): Promise<Captured> {
    const ran = await capture(this.check, command, this.bench, { args, cwd: this.lakeRoot ?? path.dirname(this.file) });
    if (ran.ending.fault !== undefined) this.logs.push(ran.log);
    return ran;
  }

  private async must(what: string, command: string, args?: string[]): Promise<Captured> {
    const ran = await this.run(command, args);
    if (ran.ending.fault !== undefined) throw failure(what, ran);
    return ran;
  }
}

const failure = (what: string, ran: Captured): Unbuilt =>
  new Unbuilt(`${what} ${ran.ending.fault}.\n${ran.ending.output}`.trimEnd(), ran);

function parsed<T>(text: string | undefined, what: string): T {
  try {
    return JSON.parse(text ?? "");
  } catch {
    throw new Unbuilt(`${what} ended before it had an answer.`);
  }
}
