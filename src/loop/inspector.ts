// Performs `inspect` and `restore`: all that is done to a tree before a check runs on it.
import path from "node:path";
import picomatch from "picomatch";
import { scopeOfWhole } from "../contract/steps.ts";
import type { Change } from "../core/gates/change.ts";
import type { Inspection, InspectRequest, Restoration } from "../core/inspection.ts";
import type { Tree } from "../core/reading.ts";
import { mapStrings } from "../core/values/secrets.ts";
import { plain } from "../core/values/text.ts";
import { type Enforced, enforce } from "../gates/enforce.ts";
import { layersOf } from "../gates/rules.ts";
import { follow } from "../harness/follow/index.ts";
import type { Harness } from "../harness/harness.ts";
import { withTreeCopy } from "../workspace/tree-copy.ts";
import { editTree, filesIn } from "../workspace/trees.ts";
import { type Delta, deltasBetween, unreadAmong } from "./delta.ts";
import { baseOf, harnessOf, settingOf } from "./pinning.ts";
import type { Site } from "./site.ts";

export class Inspector {
  private readonly site: Site;
  private readonly base: Tree;
  private readonly ref: Tree | undefined;
  private known: Promise<Harness> | undefined;

  /** `base` tells what the harness is: nothing that comes later can take a file out of it. `ref` judges a branch. */
  constructor(site: Site, base: Tree, ref?: Tree) {
    this.ref = ref;
    this.site = site;
    this.base = base;
  }

  async inspect({ tree, harness, checkpoint, isTestsPhase }: InspectRequest): Promise<Inspection> {
    const deltas = await this.between(harness, tree);
    const taught = this.ref ? (await import("./taught.ts")).taughtAmong(deltas, this.site.contract.rules) : undefined;
    const pinnedFiles = deltas.filter((delta) => delta.harness && !taught?.has(delta.path));
    const configFiles = pinnedFiles.filter((delta) => delta.harness !== "test");
    const all = await this.undo(tree, pinnedFiles, "harness");
    const config = configFiles.length === pinnedFiles.length ? all : await this.undo(tree, configFiles, "harness");
    const { fired, unread } = await this.enforce(deltas, taught);
    const inspection: Inspection = {
      tree,
      pinned: { all, config },
      harnessFiles: pathsOf(pinnedFiles),
      codeFiles: pathsOf(deltas.filter(({ isCode }) => isCode)),
      orphans: pathsOf(pinnedFiles.filter(({ undo }) => !undo.harness)),
      isRewrite: pinnedFiles.some(isRewrite),
      isFirst: isTestsPhase ? !(await this.hasTests(harness)) : undefined,
      fired,
      unread: [...unreadAmong(deltas), ...unread],
      proposal: checkpoint === undefined ? undefined : await this.propose(tree, deltas, checkpoint, isTestsPhase),
    };
    return mapStrings(inspection, (text) => this.safe(text));
  }

  async restore({ tree, to, ...named }: Restoration): Promise<{ tree: Tree; files: string[] }> {
    const deltas = await this.between(to, tree);
    const lists = (["whole", "harness", "code"] as const).flatMap((part) =>
      named[part] ? [{ part, files: new Set(named[part]) }] : [],
    );
    const partOf = (file: string) =>
      lists.length === 0 ? "whole" : lists.find(({ files }) => files.has(this.safe(file)))?.part;
    // A file that was moved away comes back from where it went.
    const moved = new Set(
      deltas
        .filter(({ path: file, after, texts }) => !after && texts.before && partOf(file))
        .map(({ before }) => before?.id),
    );
    const undone = deltas.flatMap(({ path: file, before, after, undo, harness }) => {
      const part = !before && moved.has(after?.id) ? "whole" : partOf(file);
      // The tests of a deleted file can come back only with it.
      const edit = part && (undo[part] ?? (part === "harness" && harness ? undo.whole : undefined));
      return edit ? [{ file: this.safe(file), edit }] : [];
    });
    const restored = await editTree(
      this.site.repo,
      tree,
      undone.map(({ edit }) => edit),
    );
    return { tree: restored, files: undone.map(({ file }) => file) };
  }

  /** `tree` under the harness of another, or under its part in the `named` files. Unlike `restore`, it keeps all code. */
  async under(tree: Tree, harness: Tree, named?: ReadonlySet<string>): Promise<{ tree: Tree; files: string[] }> {
    const deltas = (await this.between(harness, tree)).filter(
      ({ path: file, undo }) => undo.harness && (named?.has(file) ?? true),
    );
    return { tree: await this.undo(tree, deltas, "harness"), files: pathsOf(deltas).map((file) => this.safe(file)) };
  }

  /** The files whose harness part did more than gain lines. */
  rewrittenAmong(deltas: Delta[]): string[] {
    return pathsOf(deltas.filter((delta) => delta.harness && isRewrite(delta))).map((file) => this.safe(file));
  }

  async between(from: Tree, to: Tree): Promise<Delta[]> {
    return deltasBetween(this.site.repo, await this.harness(), from, to);
  }

  /** A gate's script belongs to the contract: the base's or the ref's version runs, and a change to it fires. */
  private async enforce(deltas: Delta[], taught?: Set<string>): Promise<Enforced> {
    const { repo, contract } = this.site;
    const tree = this.ref ?? this.base;
    const commands = layersOf(contract.rules).flatMap(({ own, project }) => {
      const dir = path.relative(`/${contract.project}`, `/${project}`) || ".";
      return own.flatMap(({ run }) => (run ? [{ run, dir }] : []));
    });
    const { followed } = await follow({ ...settingOf(this.site), commands }, baseOf(this.site, tree));
    const change = changeOf(this.site, deltas);
    const files = change.files.map((file) =>
      followed.has(file.path) && file.role !== "manifest"
        ? { ...file, role: "contract" as const }
        : { ...file, isTaught: taught?.has(file.path) },
    );
    const place = this.ref ? "branch" : change.place;
    return withTreeCopy(repo, { tree, project: contract.project }, ({ runScript }) =>
      enforce(contract.rules, { place, files, root: repo.root }, runScript),
    );
  }

  private harness(): Promise<Harness> {
    this.known ??= harnessOf(this.site, this.base, !this.ref);
    return this.known;
  }

  private async hasTests(tree: Tree): Promise<boolean> {
    const { roleOf } = await this.harness();
    return (await filesIn(this.site.repo, tree)).some((file) => roleOf(file) === "test");
  }

  private async propose(
    tree: Tree,
    deltas: Delta[],
    checkpoint: Tree,
    isTestsPhase = false,
  ): Promise<Inspection["proposal"]> {
    const fresh = (await this.between(checkpoint, tree)).filter((delta) => delta.harness);
    if (fresh.length === 0 && !deltas.some((delta) => delta.harness)) return undefined;
    // New tests that are turned down are reworked, so only what was done to the old ones goes back.
    const refused = isTestsPhase ? deltas.filter((delta) => delta.harness && isRewrite(delta)) : fresh;
    const undone = refused.flatMap(({ undo }) => undo.harness ?? undo.whole ?? []);
    // A deleted file has nothing but its harness part left to approve.
    const code = deltas.filter((delta) => delta.isCode && (delta.after || !delta.harness));
    return {
      harness: await this.undo(tree, code, "code"),
      fallback: await editTree(this.site.repo, tree, undone),
      isRewrite: fresh.some(isRewrite),
    };
  }

  private undo(tree: Tree, deltas: Delta[], part: "harness" | "code"): Promise<Tree> {
    return editTree(
      this.site.repo,
      tree,
      deltas.flatMap(({ undo }) => undo[part] ?? []),
    );
  }

  private safe(text: string): string {
    return this.site.mask(plain(text));
  }
}

const pathsOf = (deltas: Delta[]): string[] => deltas.map((delta) => delta.path);

/** Imports change when a test is added, and a list gains a comma. */
const linesOf = (text = ""): string[] =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/,$/, ""))
    .filter((line) => line !== "" && !/^(?:import|from|use)\b|\brequire\(/.test(line));

/** Whether the harness part did more than gain lines. */
export function isRewrite({ before, after, texts, undo }: Delta): boolean {
  if (!before) return false;
  if (!after || texts.before === undefined) return true;
  const pinned = linesOf(undo.harness?.to && "text" in undo.harness.to ? undo.harness.to.text : texts.before);
  return linesOf(texts.after).reduce((found, line) => found + Number(line === pinned[found]), 0) < pinned.length;
}

export function changeOf(
  { contract: { project, ...work } }: { contract: Pick<Site["contract"], "project" | "scope" | "steps"> },
  deltas: Delta[],
): Change {
  const scope = scopeOfWhole(work);
  // A folder stands for all that is in it.
  const globs = scope.flatMap((glob) => [path.posix.join(project, glob), path.posix.join(project, glob, "**")]);
  const isInScope = scope.length === 0 ? () => true : picomatch(globs, { dot: true });
  return {
    place: "round",
    files: deltas.map(({ path: file, role, before, after, texts, decoded, harness, isCode }) => ({
      path: file,
      role,
      status: before ? (after ? "modified" : "deleted") : "added",
      ...texts,
      ...decoded,
      isTestsOnly: harness === "test" && !isCode,
      isInScope: isInScope(file),
    })),
  };
}
