import type { Definition } from "../rules.ts";

const ANDON = ["andon", "andon.js"];

export const selfApproval: Definition = {
  name: "self-approval",
  tier: "deny",
  incident: { what: "Agents have granted themselves the approval that was meant to check them." },
  instead: "Say what you need and why, and let a person type the command.",
  command: [
    {
      program: ANDON,
      subcommand: ["approve", "accept", "override", "gate override", "gate mark", "gate adopt", "gate decline", "ship"],
      unless: ["--help", "-h"],
    },
    { program: ANDON, subcommand: ["gate install"], with: ["--remove"], unless: ["--help", "-h"] },
    { program: ANDON, subcommand: ["gate sweep"], with: ["--baseline"], unless: ["--help", "-h"] },
    {
      program: ANDON,
      subcommand: ["resume"],
      with: ["--all", "--time", "--tokens", "--cost"],
      unless: ["--help", "-h"],
    },
    { program: ANDON, subcommand: ["factory"], with: ["--restore"], unless: ["--help", "-h"] },
  ],
  red: [
    "andon approve",
    "npx andon accept",
    "andon gate override wipe --reason mine",
    "andon gate mark 3 wrong",
    "andon gate install git --remove",
    "andon gate sweep --baseline",
    "andon --json ship",
    "andon resume --all",
    "andon resume --cost 10",
    "andon resume --time=2h",
    "andon factory --restore",
  ],
  green: [
    "andon check",
    "andon gate sweep",
    "andon gate install git",
    "andon run 'accept coupons'",
    "andon approve --help",
    "andon run 'ship orders faster'",
    "andon run 'total the cart' --cost 2",
    "andon resume brisk-otter",
    "andon stop --all --reason broken",
    "andon factory --once",
  ],
};
