// A Rust file is a test as a whole where its parent says `#[cfg(test)] mod name;`, or it says `#![cfg(test)]`.
import { posix as path } from "node:path";
import { parse } from "../../syntax/parse.ts";
import type { Base } from "../harness.ts";
import { contentsOf, isTestOnly } from "./rust-items.ts";

/** The module that a file holds and those above it, each with the files that may declare it. */
function lineage(file: string): { name: string; parents: string[] }[] {
  const names = file.replace(/(\/mod)?\.rs$/, "").split("/");
  const top = names.lastIndexOf("src");
  return names.slice(top + 1).map((name, at) => {
    const dir = names.slice(0, top + 1 + at).join("/");
    const parents = at === 0 ? [path.join(dir, "lib.rs"), path.join(dir, "main.rs")] : [`${dir}.rs`, `${dir}/mod.rs`];
    return { name, parents };
  });
}

export async function testModules(files: string[], base: Base): Promise<Map<string, boolean>> {
  const modules = files.filter((file) => /(^|\/)src\/.*\.rs$/.test(file));
  const texts = await base.read(modules.flatMap((file) => [file, ...lineage(file).flatMap(({ parents }) => parents)]));
  const parsed = new Map<string, ReturnType<typeof contentsOf> | undefined>();
  function contents(file: string): ReturnType<typeof contentsOf> | undefined {
    const text = texts.get(file) ?? "";
    const root = !parsed.has(file) && /cfg\s*\(.*test/.test(text) && parse(file, text);
    if (root) parsed.set(file, contentsOf(root));
    return parsed.get(file);
  }
  return new Map(
    modules.flatMap((file): [string, boolean][] => {
      const steps = lineage(file).map(({ name, parents }) => ({
        name,
        parents: parents.filter((parent) => texts.get(parent)?.includes(`mod ${name};`)),
      }));
      const isTest = steps.some(({ name, parents }) =>
        parents.some((parent) => {
          const declarations = contents(parent)?.items.filter((item) => item.name === `mod_item ${name}`) ?? [];
          return declarations.length > 0 && declarations.every(({ outer }) => outer.some(isTestOnly));
        }),
      );
      if (isTest || (texts.get(file)?.includes("#![cfg") && contents(file)?.inner.some(isTestOnly)))
        return [[file, true]];
      const isShipped = steps.every(({ parents }) => parents.length > 0) && !/^#\[test\]/m.test(texts.get(file) ?? "");
      return isShipped ? [[file, false]] : [];
    }),
  );
}
