import fs from "node:fs";

/** Written whole before the process exits, and without the streams, which are slow to load. */
export function print(descriptor: number, line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (error) {
      // The reader is either slow, or gone.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
    }
  }
}
