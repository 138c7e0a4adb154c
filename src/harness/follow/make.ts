// Make and just: the file is pinned, and the recipes that a goal leads to are followed.
import { posix as path } from "node:path";
import { resolve } from "./shell.ts";
import { type Follower, type Trail, valuesOf } from "./trail.ts";

const FILES: Record<string, string[]> = {
  make: ["GNUmakefile", "makefile", "Makefile"],
  just: ["justfile", "Justfile", ".justfile"],
  task: ["Taskfile.yml", "Taskfile.yaml", "taskfile.yml"],
};

/** The text of a file and of those that it includes, all of which are pinned. */
async function textOf(files: string[], dir: string, trail: Trail, callers: string[] = []): Promise<string> {
  const found = await trail.pin(files, "setup");
  if (!found || callers.includes(found.file)) return "";
  let text = found.text.replaceAll("\r\n", "\n").replaceAll("\\\n", " ");
  for (const [, names = ""] of [...text.matchAll(/^(?:-?include|import\??) +(.*)/gm)]) {
    for (const name of names.match(/[^\s"']+/g) ?? []) {
      await trail.forbid([resolve(dir, name)]);
      text += `\n${await textOf([resolve(dir, name)], dir, trail, [...callers, found.file])}`;
    }
  }
  return text;
}

export const followMake: Follower = async ({ program, args, dir: from }, trail) => {
  const name = path.basename(program).replace(/^gmake$/, "make");
  if (!Object.hasOwn(FILES, name)) return;
  const [places, named] = [valuesOf(args, /^(-C|--directory)$/), valuesOf(args, /^(-f|--file|--justfile)$/)];
  const dir = places.reduce(resolve, from);
  const files = (named.length > 0 ? named : (FILES[name] ?? [])).map((file) => resolve(dir, file));
  await trail.forbid(files);
  const text = await textOf(files, dir, trail);

  const settings = [...text.matchAll(/^(?:export +)?(\w+) *[:?]*= *(.*)/gm)];
  const variables = new Map(settings.map(([, key, value = ""]) => [key, value.replace(/^"(.*)"$/, "$1")]));
  variables.set("MAKE", "make").set("CURDIR", ".");
  const expand = (line: string, depth = 0): string =>
    line.replace(/\$\$|\$[({](\w+)[)}]|\{\{ *(\w+) *\}\}/g, (whole, a, b) => {
      if (whole === "$$") return "$";
      return depth < 5 ? expand(variables.get(a ?? b) ?? "", depth + 1) : "";
    });
  const rules = Array.from(
    text.matchAll(/^@?([\w$][^:=\n]*):(?!=)(.*)((?:\n(?:[ \t#].*|ifn?(?:eq|def).*|else.*|endif.*)?$)*)/gm),
    (rule) => {
      const [needs = "", first = ""] = (rule[2] ?? "").split(/;(.*)/);
      return { goals: expand(rule[1] ?? "").split(/\s+/), needs: expand(needs).split(/\s+/), recipe: first + rule[3] };
    },
  );
  const asked = args.filter((arg) => !/^-|=|^\d+$/.test(arg) && ![...places, ...named].includes(arg));
  // A set grows while it is walked.
  const goals = new Set(asked.length > 0 ? asked : rules[0]?.goals);
  for (const goal of goals) {
    for (const { needs, recipe } of rules.filter((rule) => goal !== "" && rule.goals.includes(goal))) {
      for (const need of needs) goals.add(need);
      for (const line of recipe.split("\n")) await trail.line(expand(line.replace(/^[\s@+-]+/, "")), dir);
    }
  }
};
