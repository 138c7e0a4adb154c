// Short ways to write a gate's examples.
import type { Edit } from "./gate.ts";

export const added = (file: string, after: string): Edit => ({ file, after });

export const deleted = (file: string, before: string): Edit => ({ file, before });

/** A file, and changes to it. */
export function sample(file: string, before: string) {
  return {
    file,
    text: before,
    /** Replaces the first of each odd text with the one after it. */
    swap(...texts: string[]): Edit {
      let after = before;
      for (let at = 0; at < texts.length; at += 2) {
        const [from = "", to = ""] = texts.slice(at);
        if (!after.includes(from)) throw new Error(`The example ${file} does not hold "${from}".`);
        after = after.replace(from, () => to);
      }
      return { file, before, after };
    },
    append: (more: string): Edit => ({ file, before, after: `${before}${more}\n` }),
    become: (after: string): Edit => ({ file, before, after }),
    renamed: (to: string): Edit[] => [deleted(file, before), added(to, before)],
  };
}
