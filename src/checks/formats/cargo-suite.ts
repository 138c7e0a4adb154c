import type { Status } from "../../core/case.ts";

const VERDICT = /^(?:(ok|bench:)|(FAILED)|ignored)/;
const SUMMARY = /^test result: (?:ok|FAILED)\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured/;
const MODE = / - (?:should panic|compile fail|compile)$/;
const BLOCK = /^---- (.*) stdout ----$/;

function verdictOf(text: string): Status | undefined {
  const match = VERDICT.exec(text);
  if (!match) return undefined;
  if (match[1]) return "pass";
  return match[2] ? "fail" : "skip";
}

/** What one test binary printed, from `running N tests` to its `test result:`. */
export class Suite {
  /** A test that started and has no verdict yet maps to undefined. */
  readonly tests = new Map<string, Status | undefined>();
  readonly blocks = new Map<string, string[]>();
  /** Lines that belong to no test, such as a stack overflow's last words. */
  readonly stray: string[] = [];
  readonly announced: number;
  closed = false;
  /** Why its summary and its lines disagree. */
  mismatch: string | undefined;
  /** Past the verdicts, where lines are what tests printed and decide nothing. */
  inDetails = false;
  #pending: string | undefined;
  #block: string[] = [];
  #listed: string[] | undefined;
  #failed = 0;

  constructor(announced: number) {
    this.announced = announced;
  }

  read(line: string): void {
    if (this.inDetails) this.#readDetail(line);
    else if (line === "failures:" || line === "successes:") {
      this.inDetails = true;
      this.#listed = [];
      this.#dropForeign();
      for (const status of this.tests.values()) if (status === "fail") this.#failed++;
    } else if (SUMMARY.test(line)) this.#close(line);
    else if (!this.#readVerdict(line) && line) this.stray.push(line);
  }

  /** A child process's output is not captured, and may land before a test's line or in the middle of it. */
  #readVerdict(line: string): boolean {
    const [start, dots] = [line.indexOf("test "), line.indexOf(" ... ")];
    const status = verdictOf(line.slice(dots + 5));
    if (start !== -1 && dots > start && (start === 0 || status)) {
      const name = line.slice(start + 5, dots).replace(MODE, "");
      if (this.tests.get(name) !== "fail") this.tests.set(name, status);
      this.#pending = status ? undefined : name;
      return true;
    }
    if (this.#pending === undefined || (line !== "ok" && line !== "FAILED")) return false;
    this.tests.set(this.#pending, verdictOf(line));
    return true;
  }

  #readDetail(line: string): void {
    const summary = SUMMARY.exec(line);
    // The real summary follows the list of names, and adds up. One that a test printed is text.
    const total = summary?.slice(1).reduce((sum, count) => sum + Number(count), 0);
    if (summary && this.#listed && total === this.announced && Number(summary[2]) >= this.#failed) {
      this.#block.length = Math.max(
        0,
        this.#block.findLastIndex((text) => /^(?:failures|successes):$/.test(text)),
      );
      this.#close(line);
      return;
    }
    const name = BLOCK.exec(line)?.[1];
    if (name !== undefined && this.tests.has(name) && !this.blocks.has(name)) {
      this.#block = [];
      this.blocks.set(name, this.#block);
    } else this.#block.push(line);
    if (line === "failures:" || line === "successes:") this.#listed = [];
    else if (line.startsWith("    ")) this.#listed?.push(line.slice(4));
    else if (line) this.#listed = undefined;
  }

  /** Libraries such as trybuild print lines like the harness's own, about files. */
  #dropForeign(): void {
    if (this.tests.size <= this.announced) return;
    for (const name of this.tests.keys()) if (!/^[\p{L}\w:#]+$|\(line \d+\)$/u.test(name)) this.tests.delete(name);
  }

  #close(summary: string): void {
    const [passed = 0, failed = 0, ignored = 0, measured = 0] = SUMMARY.exec(summary)?.slice(1).map(Number) ?? [];
    const listed = new Set(failed > 0 ? this.#listed : []);
    const seen = { pass: 0, fail: 0, skip: 0 };
    this.#dropForeign();
    for (const [name, said] of this.tests) {
      const status = listed.has(name) ? "fail" : (said ?? "pass");
      this.tests.set(name, status);
      seen[status]++;
    }
    this.closed = true;
    const agrees = seen.pass === passed + measured && seen.fail === failed && seen.skip === ignored;
    if (agrees && this.tests.size === this.announced) return;
    this.mismatch =
      `${this.announced} tests were announced and the summary counts ${passed} passed, ${failed} failed and ${ignored} ` +
      `ignored, but the lines show ${seen.pass}, ${seen.fail} and ${seen.skip}. Run cargo test without --quiet or --nocapture.`;
  }
}
