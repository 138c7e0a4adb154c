import { closeSync, constants, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const POLL_MS = 150;
const CHUNK_BYTES = 64 * 1024;
const LONGEST_LINE = 8 * 1024 * 1024;

type Place = { offset: number; decoder: StringDecoder; unfinished: string };

/** Hands out each line of some growing files once. A file that is absent or unreadable has no lines yet. */
export class Follower {
  readonly #places = new Map<string, Place>();
  readonly #files: () => string[];
  readonly #onLine: (line: string) => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(files: () => string[], onLine: (line: string) => void) {
    this.#files = files;
    this.#onLine = onLine;
  }

  start(): this {
    this.#timer ??= setInterval(() => this.#poll(), POLL_MS);
    return this;
  }

  /** Follows the files while `work` runs, and reads them to their end however it ends. */
  async during<T>(work: Promise<T>): Promise<T> {
    this.start();
    try {
      return await work;
    } finally {
      this.finish();
    }
  }

  /** For when nothing writes any more, so that a last line needs no newline. */
  finish(): void {
    clearInterval(this.#timer);
    this.#poll();
    for (const place of this.#places.values()) this.#take(place, "\n");
  }

  #poll(): void {
    for (const file of this.#files()) {
      const place = this.#places.get(file) ?? { offset: 0, decoder: new StringDecoder(), unfinished: "" };
      this.#places.set(file, place);
      for (let chunk = chunkAt(file, place.offset); chunk.length > 0; chunk = chunkAt(file, place.offset)) {
        place.offset += chunk.length;
        this.#take(place, place.decoder.write(chunk));
      }
    }
  }

  #take(place: Place, text: string): void {
    const lines = text.split("\n");
    lines[0] = (place.unfinished + lines[0]).slice(0, LONGEST_LINE);
    place.unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) this.#onLine(line);
  }
}

/** Some bytes of a file, or none where it cannot be read. */
export function chunkAt(file: string, offset: number): Buffer {
  let descriptor: number | undefined;
  try {
    // The agent owns the file, and a pipe in its place must not hang us.
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, CHUNK_BYTES, offset));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
