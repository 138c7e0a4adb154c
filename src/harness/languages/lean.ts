import type { Language } from "../language.ts";

/** Statements are no files or regions: core/statement.ts holds them by their meaning. */
export const lean: Language = {
  name: "Lean",
  config: ["{lakefile.lean,lakefile.toml,lean-toolchain}"],
  locks: ["lake-manifest.json"],
};
