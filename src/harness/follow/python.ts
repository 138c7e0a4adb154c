// Python's scripts and modules, pytest's plug-ins, and the files that would be imported in a tool's place.
import { posix as path } from "node:path";
import { configsIn } from "./programs.ts";
import { resolve } from "./shell.ts";
import { modulesOf } from "./shipped.ts";
import { type Call, type Follower, operands, type Trail, valuesOf } from "./trail.ts";

const RUNNER_MODULES = "pytest _pytest py pluggy iniconfig pygments exceptiongroup unittest doctest pytest_cov xdist";

/** What the runners import as they start. The working folder comes before the library on Python's path. */
const LIBRARY = `argparse ast bdb bisect cmd code codeop collections configparser contextlib copy dataclasses datetime
  decimal difflib dis enum fnmatch functools getpass gettext glob heapq importlib inspect json keyword linecache locale
  logging numbers opcode operator packaging pathlib pdb pkgutil platform pprint random re reprlib runpy selectors shlex
  shutil signal socket string struct subprocess tempfile textwrap threading token tokenize tomli tomllib traceback types
  typing typing_extensions uuid warnings weakref xml zipfile`;

const formsOf = (stem: string): string[] => [".py", "/__main__.py", "/__init__.py", ".pyc"].map((end) => stem + end);

const rootsOf = ({ dir, env }: Call): string[] => [
  dir,
  ...[...(env.PYTHONPATH?.split(":") ?? []), "src"].map((root) => resolve(dir, root)),
];

async function followModule(module: string, as: "script" | "setup", call: Call, trail: Trail): Promise<void> {
  const roots = rootsOf(call);
  const filesOf = (name: string): string[] => roots.flatMap((root) => formsOf(path.join(root, ...name.split("."))));
  const [top = ""] = module.split(".");
  if (await trail.pin(filesOf(module), as)) await trail.forbid(filesOf(module));
  else if (!(await modulesOf(call.dir, trail)).includes(top.toLowerCase())) {
    // A module of the project's that is yet to be written lies in src/, or in a package that is there.
    const isThere = (await trail.read([...filesOf(top), ...filesOf(module)])).size > 0;
    if (!isThere) await trail.forbid([top, module].flatMap((name) => formsOf(path.join(call.dir, ...name.split(".")))));
  }
}

async function followPytest(call: Call, trail: Trail): Promise<void> {
  const usual = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg", "conftest.py", "tests/conftest.py"];
  const texts = await trail.read([...configsIn(call), ...usual.map((file) => path.join(call.dir, file))]);
  const said = [...texts.values()].join("\n");
  const options =
    said
      .match(/^addopts\b.*(\r?\n[ \t]+.*)*/gm)
      ?.join(" ")
      .split(/[\s"',[\]]+/) ?? [];
  const listed =
    said
      .match(/^pytest_plugins\s*=\s*([[(][^\])]*|.*)/gm)
      ?.join()
      .match(/(?<=["'])\w[\w.]*(?=["'])/g) ?? [];
  const plugins = [...valuesOf([...call.args, ...options], /^-p$/), ...listed].filter((name) => !name.includes(":"));
  for (const plugin of plugins) await followModule(plugin, "setup", call, trail);
}

export const followPython: Follower = async (call, trail) => {
  const name = path.basename(call.program);
  const isPytest = /^py\.?test$/.test(name);
  const isCoverage = name === "coverage" && call.args[0] === "run";
  if (!isPytest && !isCoverage && !/^(python|pypy)[\d.]*$/.test(name)) return;
  const shipped = await modulesOf(call.dir, trail);
  const shadows = (names: string, roots: string[]): string[] =>
    names
      .split(/\s+/)
      .filter((module) => !shipped.includes(module))
      .flatMap((module) =>
        roots.flatMap((root) => [".py", ".pyc", "/__init__.py"].map((end) => path.join(root, module + end))),
      );
  await trail.forbid([...shadows(RUNNER_MODULES, rootsOf(call)), ...shadows(LIBRARY, [call.dir])]);
  if (isPytest) return followPytest(call, trail);

  const args = call.args.slice(isCoverage ? 1 : 0).flatMap((arg) => /^(-m)(.+)/.exec(arg)?.slice(1) ?? arg);
  const [first, ...rest] = operands(args, /^(-[WX]|--(source|include|omit|rcfile|data-file))$/);
  const flag = args[args.length - rest.length - 2] ?? "";
  if (first === undefined || /^-\w*c$/.test(flag)) return;
  if (!/^-\w*m$/.test(flag)) {
    await trail.pin(
      [first, `${first}/__main__.py`].map((file) => resolve(call.dir, file)),
      "script",
    );
    return;
  }
  await followModule(first, "script", call, trail);
  await trail.call([first, ...rest], call.dir);
};
