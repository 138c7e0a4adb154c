import { expect, test } from "vitest";
import { reachNotes } from "../../src/commands/gate/reach.ts";
import { project } from "../support/project.ts";

test("a gate whose globs miss this repository's files is named", async () => {
  const { dir } = project({ files: { "top.ts": "", "packages/core/cart.ts": "" } });
  const gates = { shallow: ["*.ts"], astray: ["src/**"], sound: ["packages"] };
  expect(
    await reachNotes(
      dir,
      Object.entries(gates).map(([name, files]) => ({ name, files })),
    ),
  ).toEqual([
    expect.stringMatching(/^shallow: .* 1 file here\. \*\*\/\*\.ts would match 2/),
    expect.stringMatching(/^astray: .* no file here/),
  ]);
});
