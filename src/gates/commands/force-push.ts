import type { Definition } from "../rules.ts";
import { forReal } from "./gate.ts";

export const forcePush: Definition = {
  name: "force-push",
  tier: "block",
  incident: { what: "Forced pushes have erased commits that other people had pushed." },
  instead: "Pull or rebase, and push again. To replace a branch of your own, use `git push --force-with-lease`.",
  command: forReal([
    {
      program: "git",
      subcommand: ["push", "send-pack"],
      with: ["-f", "--force", "--mir*", "-d", "--del*", "--prune", "+*", "-c=remote.*.push=+*"],
      unless: ["-n"],
    },
    // A lone colon pushes the matching branches, and deletes none.
    { program: "git", subcommand: ["push"], with: [":*"], unless: ["-n", ":"] },
    { program: "gh", subcommand: ["repo sync *"], with: ["--force"] },
    {
      program: "gh",
      subcommand: ["api */git/refs/*"],
      with: ["-X=DELETE", "--method=DELETE", "-F=force=true", "-f=force=true"],
    },
    { program: "gh", subcommand: ["pr close"], with: ["-d", "--delete-branch"] },
  ]),
  red: ["git push -f", "git push origin +main", "git push origin --delete topic", "git push origin :topic"],
  green: ["git push --force-with-lease", "git push --force --dry-run", "git push origin HEAD:topic"],
};
