import { harnessFor } from "../../src/harness/index.ts";

/** The harness of a base that holds `files`. `listings` counts how often all of them were listed. */
export async function harnessOn(files = {}, { run = [], ...setting } = {}) {
  const texts = new Map(Object.entries(files).map(([file, text]) => [file, text.trim ? text : JSON.stringify(text)]));
  let listings = 0;
  const base = {
    async files(folder) {
      listings += Number(folder === undefined);
      return [...texts.keys()].filter((file) => folder === undefined || file.startsWith(`${folder}/`));
    },
    read: async (names) => new Map(names.filter((name) => texts.has(name)).map((name) => [name, texts.get(name)])),
  };
  const commands = [run].flat().map((line) => ({ run: line, dir: "." }));
  const harness = await harnessFor({ project: ".", commands, protect: [], unprotect: [], ...setting }, base);
  const exactly = async (path, text) => (await harness.knowing([{ path, text }])).roleOf(path);
  return { ...harness, exactly, listings };
}

export const words = (text) => text.trim().split(/\s+/);
