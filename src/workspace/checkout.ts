// A checkout holds one tree and what `setup` and `copy` made, and nothing else.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Tree } from "../core/reading.ts";
import { refsToShare, writeClone } from "./clone.ts";
import { filesAt } from "./environment.ts";
import { affectsSetup } from "./manifests.ts";
import { changedPaths, type Repository, resolveRef } from "./repository.ts";
import { remove, type Slot } from "./slots.ts";
import { type Desk, lay, listAt, snapshot, strays } from "./snapshot.ts";
import { changedSince, type Ground, isSoiled, scrub } from "./soil.ts";
import { laySubmodules } from "./submodules.ts";

export type Recipe = {
  /** Paths from the top of the repository. */
  copy: string[];
  setup?: string;
  /** Setup runs again when this changes. */
  env: Record<string, string>;
};

export const treeDirOf = (slotDir: string): string => path.join(slotDir, "tree");

export class Checkout {
  readonly slot: Slot;
  readonly dir: string;
  private readonly repo: Repository;
  private readonly recipe: Recipe;
  private readonly desk: Desk;
  private refs: string | undefined;
  /** The tree that the last snapshot found, until the files are laid again. */
  private found: Tree | undefined;
  /** The tree whose checks wrote into what `setup` made. No other is read on that. */
  private soiledBy: Tree | undefined;

  constructor(repo: Repository, slot: Slot, recipe: Recipe) {
    this.repo = repo;
    this.slot = slot;
    this.recipe = recipe;
    this.dir = treeDirOf(slot.dir);
    this.desk = { dir: this.dir, index: path.join(slot.dir, "index"), gitDir: repo.gitDir };
  }

  /**
   * Lays `tree`, with `head` as the clone's HEAD, and calls `setUp` where that is due. Returns what `setUp` returns,
   * which is a failure. An agent that goes on from its own last snapshot keeps its ignored files.
   */
  async prepare<F>(tree: Tree, head: string, setUp: () => Promise<F | undefined>): Promise<F | undefined> {
    const recipe = this.fingerprint();
    const isLaid = (keep: string[]): Promise<Desk[] | undefined> => this.lay(tree, head, keep).catch(() => undefined);
    if ((await this.isPreparedFor(tree, recipe)) && (await isLaid(this.made()))) return undefined;

    // From scratch, so that a dependency that is no longer declared is gone.
    this.slot.save({ prepared: undefined });
    this.found = undefined;
    this.soiledBy = undefined;
    const desks = (await isLaid([])) ?? (await this.layAfresh(tree, head));
    for (const file of this.recipe.copy.filter((name) => fs.existsSync(path.join(this.repo.root, name)))) {
      fs.cpSync(path.join(this.repo.root, file), path.join(this.dir, file), { recursive: true, dereference: true });
    }
    const failure = await setUp();
    const within = async (desk: Desk): Promise<string[]> =>
      (await strays(desk)).map((file) => path.relative(this.dir, path.join(desk.dir, file)));
    const made = (await Promise.all(desks.map(within))).flat();
    this.slot.save({ prepared: { tree, recipe: failure === undefined ? recipe : "failed", made } });
    // Setup may have changed tracked files, such as a lock file, and a copied folder may hold some.
    if (this.recipe.setup !== undefined || this.recipe.copy.length > 0) await this.lay(tree, head, made);
    return failure;
  }

  /** The files as they are. A repository that was started in a subfolder is plain files. */
  async snapshot(): Promise<Tree> {
    fs.mkdirSync(this.dir, { recursive: true });
    for (;;) {
      const { tree, nested } = await snapshot(this.desk, [...this.made(), ...this.recipe.copy]);
      this.found = tree;
      if (nested.length === 0) return tree;
      for (const dir of nested) {
        fs.rmSync(Buffer.concat([Buffer.from(`${this.dir}/`), dir, Buffer.from(".git")]), { recursive: true });
      }
    }
  }

  /** From here on, `written` sees what happens to the tree's files. */
  watchTree(): void {
    fs.writeFileSync(path.join(this.slot.dir, "laid"), "watched");
  }

  /** Whether a file that last changed at `time` was so before `watchTree`. */
  isAsLaid(time: number): boolean {
    return time <= fs.statSync(path.join(this.slot.dir, "laid")).mtimeMs;
  }

  /** Until `written` or `wipe` ends this watch, what `setup` made counts as soiled, should andon die. */
  watchMade(): void {
    const { prepared } = this.slot.note;
    if (!prepared || prepared.made.length === 0) return;
    this.slot.save({ prepared: { ...prepared, isSoiled: true } });
    fs.writeFileSync(this.ground().stamp, "watched");
  }

  /** The files of `tree` that were written or removed since it was laid, also those that were put back. */
  async written(tree: Tree): Promise<string[]> {
    const [changed, isDirty] = await Promise.all([
      changedSince({ ...this.ground(), stamp: path.join(this.slot.dir, "laid") }),
      this.soiledBy === tree || isSoiled(this.ground()),
    ]);
    if (isDirty) this.soiledBy = tree;
    else this.markClean();
    if (changed.length === 0) return [];
    const [tracked, deleted] = await Promise.all([
      listAt(this.desk, ["ls-files", "-z"]),
      listAt(this.desk, ["ls-files", "-z", "--deleted"]),
    ]);
    const isWritten = new Set([...changed, ...deleted]);
    return tracked.filter((file) => isWritten.has(file));
  }

  /** Leaves nothing of what was laid over `tree`, or written or reported since the watch began. */
  async wipe(tree: Tree): Promise<void> {
    this.scratch();
    const isScrubbed = !(await isSoiled(this.ground())) && (await scrub(this.ground()));
    await lay(this.desk, tree, isScrubbed ? this.made() : []).catch(() => remove(this.dir));
    if (isScrubbed) this.markClean();
  }

  /** An empty folder beside the tree, under a name that was never used before. */
  scratch(): string {
    const parent = path.join(this.slot.dir, "scratch");
    fs.rmSync(parent, { recursive: true, force: true });
    fs.mkdirSync(parent);
    return fs.mkdtempSync(`${parent}/`);
  }

  /** The folder that `scratch` made last. */
  lastScratch(): string | undefined {
    const parent = path.join(this.slot.dir, "scratch");
    const [name] = fs.existsSync(parent) ? fs.readdirSync(parent) : [];
    return name && path.join(parent, name);
  }

  private ground(): Ground {
    return { dir: this.dir, made: this.made(), stamp: path.join(this.slot.dir, "stamp") };
  }

  private markClean(): void {
    const { prepared } = this.slot.note;
    if (prepared?.isSoiled) this.slot.save({ prepared: { ...prepared, isSoiled: undefined } });
  }

  private made(): string[] {
    return this.slot.note.prepared?.made ?? [];
  }

  private async lay(tree: Tree, head: string, keep: string[]): Promise<Desk[]> {
    if (tree !== this.found) await lay(this.desk, tree, keep);
    this.found = undefined;
    this.refs ??= await refsToShare(this.repo);
    writeClone(this.repo, this.desk, { head, refs: this.refs, ignored: keep });
    return [this.desk, ...(await laySubmodules(this.desk, this.repo.root, keep))];
  }

  /** Whatever ran here may have left files that git cannot replace. A failure in an empty folder is a real one. */
  private layAfresh(tree: Tree, head: string): Promise<Desk[]> {
    const indexes = fs.readdirSync(this.slot.dir).filter((name) => name.startsWith("index"));
    for (const name of ["tree", ...indexes]) remove(path.join(this.slot.dir, name));
    return this.lay(tree, head, []);
  }

  private async isPreparedFor(tree: Tree, recipe: string): Promise<boolean> {
    const { prepared } = this.slot.note;
    const { setup } = this.recipe;
    const isThere = (file: string): boolean => !!fs.lstatSync(path.join(this.dir, file), { throwIfNoEntry: false });
    if (prepared?.recipe !== recipe || !prepared.made.every(isThere)) return false;
    if (prepared.isSoiled && this.soiledBy !== tree) return false;
    if (setup === undefined || prepared.tree === tree) return true;
    // git gc may have dropped a tree that only `andon check` has seen.
    if (!(await resolveRef(this.repo, `${prepared.tree}^{tree}`))) return false;
    return !(await changedPaths(this.repo, prepared.tree, tree)).some((file) => affectsSetup(file, setup));
  }

  private fingerprint(): string {
    const copies = this.recipe.copy.flatMap((file) => filesAt(path.join(this.repo.root, file)));
    const stamps = copies.map((file) => [file, fs.statSync(file).size, fs.statSync(file).mtimeMs]);
    return createHash("sha256")
      .update(JSON.stringify([this.recipe, stamps]))
      .digest("hex");
  }
}
