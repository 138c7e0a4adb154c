// A command may print without end, so only bounded parts of its output are held.
const [HEAD, TAIL] = [256 * 1024, 768 * 1024];

/** The first and the last part of a stream. */
export class Ends {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private headSize = 0;
  private tailSize = 0;
  private cut = 0;

  add(chunk: Buffer): void {
    if (this.headSize < HEAD) {
      this.head.push(chunk);
      this.headSize += chunk.length;
      return;
    }
    this.tail.push(chunk);
    this.tailSize += chunk.length;
    for (let first = this.tail[0]; first && this.tailSize - first.length >= TAIL; first = this.tail[0]) {
      this.tail.shift();
      this.tailSize -= first.length;
      this.cut += first.length;
    }
  }

  get isWhole(): boolean {
    return this.cut === 0;
  }

  text(): string {
    if (this.isWhole) return Buffer.concat([...this.head, ...this.tail]).toString();
    // Half a secret could not be masked, so the cut lines go too.
    const [head, tail] = [Buffer.concat(this.head).toString(), Buffer.concat(this.tail).toString()];
    const headEnd = Math.max(head.lastIndexOf("\n"), head.length - 4096);
    const tailStart = tail.slice(0, 4096).indexOf("\n") + 1 || 4096;
    return `${head.slice(0, headEnd)}\n[about ${this.cut} bytes cut]\n${tail.slice(tailStart)}`;
  }
}

const LONGEST_LINE = 8 * 1024 * 1024;
const NEWLINE = 10;

/** Splits chunks into lines, and drops one that is too long to hold. */
export function splitLines(onLine: (line: string) => void): { add(chunk: Buffer): void; end(): void } {
  let parts: Buffer[] = [];
  let size = 0;
  const take = (part: Buffer): void => {
    size += part.length;
    if (size > LONGEST_LINE) parts = [];
    else parts.push(part);
  };
  const end = (): void => {
    if (size > 0 && size <= LONGEST_LINE) onLine(Buffer.concat(parts).toString());
    [parts, size] = [[], 0];
  };
  const add = (chunk: Buffer): void => {
    let start = 0;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, start)) {
      take(chunk.subarray(start, at));
      end();
      start = at + 1;
    }
    take(chunk.subarray(start));
  };
  return { add, end };
}
