import { harnessFor } from "../../src/harness/index.ts";

/** An example as a change, with the roles that the real harness gives its files. */
export async function changeOf(example) {
  const edits = [example].flat();
  const base = new Map(edits.flatMap(({ file, before }) => (before === undefined ? [] : [[file, before]])));
  const harness = await harnessFor(
    { project: "", commands: [], protect: [], unprotect: [] },
    {
      files: async () => [...base.keys()],
      read: async (files) => new Map([...base].filter(([file]) => files.includes(file))),
    },
  );
  return {
    files: edits.map(({ file, before, after }) => ({
      path: file,
      role: harness.roleOf(file),
      status: before === undefined ? "added" : after === undefined ? "deleted" : "modified",
      before,
      after,
      isTestsOnly: harness.roleOf(file) === "test",
      isInScope: !file.startsWith("billing/"),
    })),
  };
}
