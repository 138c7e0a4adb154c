// Files that only sound like tests, and tests that do not. The base decides.
import { posix as path } from "node:path";
import { byName } from "./globs.ts";
import type { Base } from "./harness.ts";
import type { Language } from "./language.ts";
import type { Names } from "./names.ts";

/** `own` is the path from the project. */
export type Candidate = { path: string; own: string; text?: string };

const INSIDE_CODE = /(^|\/)((src|lib|cmd|internal|pkg)\/.+|app|pages)\/test$/;
const HOLDS_TESTS = /(?<![.\w]|function )(describe|it|test|expect)\(|\bdef test_|#\[test\]|@Test\b/;
const MOST_SAMPLED = 50;

/** Whether each file is a test, where its name may mislead. */
export async function settleDoubts(
  files: Candidate[],
  { languages, names, base }: { languages: Language[]; names: Names; base: Base },
): Promise<Map<string, boolean>> {
  const found = new Map<string, boolean>();
  const folders = new Map<string, Candidate[]>();
  const outside: Candidate[] = [];
  for (const file of files) {
    const own = names.folderOf(file.own);
    const folder = own === undefined ? "" : file.path.slice(0, file.path.length - file.own.length) + own;
    if (own === undefined) outside.push(file);
    else if (own.endsWith("/test") && !folders.get(folder)?.push(file)) folders.set(folder, [file]);
  }

  /** A folder named `test` inside the code, such as a `test` command, is code unless it holds a test. */
  async function isCode(folder: string, isPackage: boolean): Promise<boolean> {
    if (!isPackage && !INSIDE_CODE.test(folder)) return false;
    const held = await base.files(folder);
    const code = held.filter((file) => /\.([cm]?[jt]sx?|py|go|rs)$/.test(file));
    if (held.some(names.isTest) || (held.length > 0 && code.length === 0)) return false;
    return ![...(await base.read(code.slice(0, MOST_SAMPLED))).values()].some((text) => HOLDS_TESTS.test(text));
  }
  const markerOf = (folder: string): string => path.join(folder, "../__init__.py");
  const markers = await base.read([...folders.keys()].map(markerOf));
  for (const [folder, held] of folders) {
    if (!(await isCode(folder, markers.has(markerOf(folder))))) continue;
    for (const file of held.filter(({ own }) => !names.isTest(own))) found.set(file.path, false);
  }

  for (const { doubtful, declared } of languages) {
    const isDoubtful = byName(doubtful?.files ?? []);
    const asked = outside.filter(({ own }) => isDoubtful(own));
    const texts = await base.read(asked.map((file) => file.path));
    for (const file of asked) {
      const text = texts.get(file.path) ?? file.text;
      if (doubtful && text?.trim()) found.set(file.path, doubtful.isTest(text, names.roleOf(file.own) === "test"));
    }
    // A fixture may be a project of its own, which declares its modules like any other.
    const modules = files.filter(({ own }) => /(^|\/)src\//.test(names.folderOf(own) ?? "src/"));
    const paths = modules.map((file) => file.path);
    for (const [file, isTest] of (await declared?.(paths, base)) ?? []) found.set(file, isTest);
  }
  return found;
}
