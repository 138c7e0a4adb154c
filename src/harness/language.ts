// What a language says about its harness.
// A glob matches at any depth. One that starts with `/` matches only beside andon.yaml.
import type { Base, Parts } from "./harness.ts";

/** Files of which only a part is pinned. `what` names that part for a person. */
export type Split = { files: string; what: string[]; splice: Parts["splice"] };

export type Language = {
  name: string;
  /** Files that are tests by their name. */
  tests?: string[];
  /** Folders in which everything is a test, a fixture or a helper, and such files outside them. */
  folders?: string[];
  helpers?: string[];
  /** Folders of shipped code, in which no folder is a test folder. */
  shipped?: string[];
  config?: string[];
  locks?: string[];
  manifests?: Split[];
  /** A source file that holds tests holds one of `signs`, by which `doctor` finds it. */
  inline?: Split & { signs: string[] };
  /** Names that tests and source both have, outside test folders. The text decides. */
  doubtful?: { files: string[]; isTest(text: string, isNamedSo: boolean): boolean };
  /** For files that are tests because another file says so: whether each one is, where the base knows. */
  declared?(files: string[], base: Base): Promise<Map<string, boolean>>;
  /** Tests inside other files, which are not pinned. A file with this ending holds them if it holds `sign`. */
  unpinned?: { what: string; ending: string; sign: string }[];
};
