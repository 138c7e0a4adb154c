// Installs andon's git hooks beside those that are there, in the way that suits their owner.
import fs from "node:fs";
import path from "node:path";
import type { Repository } from "../repository.ts";
import { forward, hooksPathOf, isForwarding, stopForwarding } from "./forward.ts";
import { extract, insert, takesLines } from "./insert.ts";
import { isLefthooks, leaveLefthook, outlastLefthook, usesLefthook } from "./lefthook.ts";
import { bytesOf, call, GIT_HOOKS, type GitHook, isThere, launcher, ownPath, writeScript } from "./scripts.ts";
import { clearKept, isPreCommits, unwrap, wrap } from "./wrap.ts";

type Done = { files: string[]; notes: string[] };

const ownHooks = (repo: Repository): string => path.join(repo.commonDir, "hooks");

/** husky writes its `_` folder anew at each install, and runs the scripts beside it. */
const huskyOf = (dir: string): string | undefined => (path.basename(dir) === "_" ? path.dirname(dir) : undefined);

const insertCall = (dir: string, hook: GitHook): string[] => insert(path.join(dir, hook), call(hook), "#!/bin/sh\n");

export async function installGitHooks(repo: Repository): Promise<Done> {
  const andon = fs.realpathSync(process.argv[1] ?? "");
  const launch = writeScript(ownPath(repo, "launch"), launcher(process.execPath, andon));
  const { files, notes } = await attach(repo);
  return { files: [...files, ...launch], notes };
}

async function attach(repo: Repository): Promise<Done> {
  const hooksPath = (await hooksPathOf(repo)) ?? ownHooks(repo);
  const dir = path.resolve(repo.root, hooksPath);
  // A link may lead to hooks that other repositories use.
  const real = fs.existsSync(dir) ? fs.realpathSync(dir) : dir;
  const isProjects = real.startsWith(`${repo.root}/`) && real !== ownHooks(repo);
  const husky = huskyOf(dir);
  if (real === ownHooks(repo)) {
    const files = await stopForwarding(repo);
    const { files: more, notes } = attachToOwn(repo, real);
    return { files: [...files, ...more], notes };
  }
  if (isProjects && (husky || GIT_HOOKS.every((hook) => takesLines(path.join(dir, hook))))) {
    const files = [...(await stopForwarding(repo)), ...GIT_HOOKS.flatMap((hook) => insertCall(husky ?? dir, hook))];
    const note =
      "Commit the changed hooks. Their new lines do nothing in a clone until `andon gate install git` runs there.";
    return { files, notes: files.length > 0 ? [note] : [] };
  }
  const note = `${dir} stays as it is. This repository's core.hooksPath now names hooks that run those. If you move the repository or set core.hooksPath, install again.`;
  return { files: await forward(repo, hooksPath), notes: [note] };
}

function attachToOwn(repo: Repository, dir: string): Done {
  const managed = GIT_HOOKS.filter((hook) => isLefthooks(path.join(dir, hook)));
  const idle = GIT_HOOKS.map((hook) => path.join(dir, hook)).filter(
    (file) => fs.existsSync(file) && !(fs.statSync(file).mode & 0o100),
  );
  const files = GIT_HOOKS.flatMap((hook) => {
    if (!managed.includes(hook)) return wrap(dir, hook);
    return bytesOf(path.join(dir, hook)).includes("andon-hooks/lefthook-rc") ? [] : insertCall(dir, hook);
  });
  const lefthook = managed.length > 0 || usesLefthook(repo) ? outlastLefthook(repo) : { files: [], notes: [] };
  const notes = idle.map((file) => `${file} was not executable, so git did not run it. andon's hook does.`);
  return { files: [...files, ...lefthook.files], notes: [...notes, ...lefthook.notes] };
}

/** A line for each hook that was installed, and that git no longer leads to andon. */
export async function lostGitHooks(repo: Repository): Promise<string[]> {
  if (!isThere(ownPath(repo, "launch")) || (await isForwarding(repo))) return [];
  const dir = path.resolve(repo.root, (await hooksPathOf(repo)) ?? ownHooks(repo));
  const leads = (file: string): boolean => /andon-hooks\/(?:launch|lefthook-rc)/.test(bytesOf(file));
  const isRun = (file: string): boolean => leads(file) || (isPreCommits(file) && leads(`${file}.legacy`));
  return GIT_HOOKS.filter((hook) => !isRun(path.join(huskyOf(dir) ?? dir, hook))).map(
    (hook) => `git's ${hook} hook NO LONGER RUNS andon. \`andon gate install git\` mends that.`,
  );
}

/** Undoes every way, since the hooks' owner may have changed. */
export async function removeGitHooks(repo: Repository): Promise<Done> {
  const [own, dir] = [ownHooks(repo), path.resolve(repo.root, (await hooksPathOf(repo)) ?? ownHooks(repo))];
  const folders = [own, huskyOf(dir) ?? dir, path.join(repo.root, ".husky")];
  const files = [
    ...GIT_HOOKS.flatMap((hook) => unwrap(own, hook)),
    ...GIT_HOOKS.flatMap((hook) => folders.flatMap((folder) => extract(path.join(folder, hook)))),
    ...leaveLefthook(repo),
    ...(await stopForwarding(repo)),
    ...[ownPath(repo)].filter(isThere),
  ];
  fs.rmSync(ownPath(repo), { recursive: true, force: true });
  return { files, notes: clearKept(own).map((file) => `${file} was not put back: another hook has its place.`) };
}
