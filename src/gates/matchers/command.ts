import type { Evidence } from "../../core/firing.ts";
import type { Scene } from "../scene.ts";

export type CommandMatcher = { program: string; args?: string[] };

export const matchCommand = (matchers: CommandMatcher[], { shell }: Scene): Evidence[] =>
  (shell?.calls ?? [])
    .filter((call) =>
      matchers.some(
        ({ program, args = [] }) =>
          call.program === program &&
          `\0${call.args.join("\0")}\0`.includes(`${args.map((arg) => `\0${arg}`).join("")}\0`),
      ),
    )
    .map(({ program, args }) => ({ text: `The line runs \`${[program, ...args].join(" ")}\`.` }));
