import type { Language } from "../language.ts";
import { rustTests } from "../parts/rust.ts";
import { testModules } from "../parts/rust-modules.ts";
import { toml } from "../parts/toml.ts";

const SECTIONS = [
  "{test,lints,workspace.lints,profile.test,package.autotests}",
  "{lib,bin.*,example.*}.{test,doctest,harness}",
];

export const rust: Language = {
  name: "Rust",
  tests: ["tests.rs"],
  config: [
    ".cargo/{config,config.toml}",
    "rust-toolchain{,.toml}",
    "{,.}{clippy,rustfmt,tarpaulin}.toml",
    ".config/{nextest.toml,insta.yaml}",
  ],
  locks: ["Cargo.lock"],
  manifests: [{ files: "Cargo.toml", what: SECTIONS, splice: toml(SECTIONS) }],
  inline: {
    files: "*.rs",
    what: ["`#[cfg(test)]` items", "`#[test]` functions", "the code of doctests"],
    signs: ["test]", "(test", "```"],
    splice: rustTests,
  },
  declared: testModules,
  unpinned: [{ what: "Doctests that Rust source takes from another file", ending: ".rs", sign: "doc = include_str!" }],
};
