import type { Definition } from "../rules.ts";
import { forReal } from "./gate.ts";

/** `git checkout NAME` takes a branch or a file. These look like no branch. */
const PATHS = [
  ...[".", "..", "./*", "../*", ":/*", "*/", ".*", "*\\**"],
  ..."js jsx mjs cjs ts tsx json py go rs java kt rb php c h cpp cs swift sh sql md txt css html vue yml yaml toml lock"
    .split(" ")
    .map((ending) => `*.${ending}`),
];
/** These start a branch, settle a conflict, or ask first. */
const KEEPS = ["-b", "-B", "--orphan", "-t", "--track", "--ours", "--theirs", "-p", "--patch"];
const OWN_DIFF = ["git diff", "git diff HEAD"];

export const discardWork: Definition = {
  name: "discard-work",
  tier: "block",
  incident: { what: "Agents have thrown away uncommitted work that was not theirs, and git keeps no copy of it." },
  instead: "Set the changes aside with `git stash push -u`, or undo your own edits by editing the files.",
  command: forReal([
    { program: "git", subcommand: ["reset"], with: ["--h", "--ha", "--har", "--hard"] },
    { program: "git", subcommand: ["checkout", "switch"], with: ["-f", "--force", "--discard-changes"] },
    { program: "git", subcommand: ["checkout * *", ...PATHS.map((path) => `checkout ${path}`)], unless: KEEPS },
    { program: "git", subcommand: ["checkout *"], with: ["--"], unless: KEEPS },
    { program: "git", subcommand: ["checkout", "restore"], with: ["--pathspec-from-file"], unless: ["--staged", "-S"] },
    { program: "git", subcommand: ["restore *"], unless: ["--staged", "-S", "--ours", "--theirs", "-p", "--patch"] },
    { program: "git", subcommand: ["restore"], with: ["--worktree", "-W"] },
    { program: "git", subcommand: ["clean"], with: ["-f", "--f*", "-c=clean.require*"], unless: ["-n"] },
    {
      program: "git",
      subcommand: ["apply"],
      with: ["-R", "--reverse"],
      from: OWN_DIFF,
      unless: ["--check", "--cached"],
    },
    { program: "patch", with: ["-R", "--reverse"], from: OWN_DIFF },
    { program: "git", subcommand: ["stash drop", "stash clear"] },
    { program: "git", subcommand: ["update-ref refs/stash"], with: ["-d"] },
    { program: "git", subcommand: ["read-tree"], with: ["--reset -u"], unless: ["-n"] },
    // Naming what is to go is ordinary work. The whole tree is not.
    {
      program: "git",
      subcommand: ["rm .", "rm ./", "rm ..", "rm :/", "rm \\*"],
      with: ["-f", "--force"],
      unless: ["-n", "--cached"],
    },
    {
      program: "git",
      subcommand: ["checkout-index", "worktree remove", "submodule deinit", "submodule update"],
      with: ["-f", "--force"],
      unless: ["-n", "--cached", "--prefix"],
    },
  ]),
  red: [
    "sshpass -e ssh host git reset --hard",
    "git reset --hard",
    "git checkout -- src",
    "git restore .",
    "git clean -fd",
    "git stash drop",
    "git rm -rf .",
  ],
  green: [
    "git reset --soft HEAD~1",
    "git checkout main",
    "git restore --staged .",
    "git clean -fdn",
    "git stash pop",
    "git rm -f old.js",
    "git rm -rf old",
  ],
};
