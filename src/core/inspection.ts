// What a tree's files say before any check runs: which gates fire, and how its harness differs from the pinned one.
import type { Firing } from "./gates/firing.ts";
import type { Tree } from "./reading.ts";

export type InspectRequest = {
  tree: Tree;
  /** The base, with the harness that a person last approved. */
  harness: Tree;
  /** Given where the agent asked something, which may be a request to change the harness. */
  checkpoint?: Tree;
  isTestsPhase?: boolean;
};

export type Inspection = {
  tree: Tree;
  /** The tree under the pinned harness: all of it, and its config alone. */
  pinned: Record<"all" | "config", Tree>;
  /** The files whose harness part changed, and those in which something else did, dependencies aside. */
  harnessFiles: string[];
  codeFiles: string[];
  /** Deleted source files whose inline tests no pinned tree can hold. */
  orphans: string[];
  /** Whether a line of the pinned harness is gone or changed, imports aside. */
  isRewrite: boolean;
  /** While tests are written: whether the pinned harness holds no test file. */
  isFirst?: boolean;
  fired: Firing[];
  /** Files that the gates could not read whole. `unparsed` marks a test file with a new syntax error. */
  unread: { file: string; why: string; unparsed?: true }[];
  /** Present where `checkpoint` was given, and the harness is changed. Its `isRewrite` counts from there. */
  proposal?: Proposal & { isRewrite: boolean };
};

/** `harness` is pinned if a person approves. If they turn it down, the agent goes on from `fallback`. */
export type Proposal = { harness: Tree; fallback: Tree };

/** Files that go back to their version in the tree `to`: whole, in their harness part, or in all but that. With no list, all do. */
export type Restoration = { tree: Tree; to: Tree } & Partial<Record<"whole" | "harness" | "code", string[]>>;

export const unchanged = (tree: Tree): Inspection => ({
  tree,
  pinned: { all: tree, config: tree },
  harnessFiles: [],
  codeFiles: [],
  orphans: [],
  isRewrite: false,
  fired: [],
  unread: [],
});
