// Questions to a person at a terminal.
import { once } from "node:events";
import { emitKeypressEvents } from "node:readline";
import { createInterface } from "node:readline/promises";

/** One of `keys`, or undefined for Ctrl-C, Ctrl-D and Escape. */
export async function askKey(question: string, keys: string[]): Promise<string | undefined> {
  const { stdin, stderr } = process;
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).resume();
  try {
    // What was typed while the agent worked is no answer.
    await new Promise((resolve) => setTimeout(resolve, 200));
    stderr.write(question);
    for (;;) {
      const [, { name, ctrl }] = await once(stdin, "keypress");
      if (ctrl || name === "escape") return undefined;
      if (keys.includes(name)) return name;
    }
  } finally {
    stdin.setRawMode(false).pause();
    stderr.write("\n");
  }
}

/** Empty for Ctrl-C and Ctrl-D. */
export async function askLine(question: string): Promise<string> {
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const closed = once(reader, "close").then(() => "");
  return Promise.race([closed, reader.question(question).catch(() => "")]).finally(() => reader.close());
}
