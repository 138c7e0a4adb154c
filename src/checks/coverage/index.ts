import type { Check } from "../check.ts";
import { cobertura } from "./cobertura.ts";
import type { CoverageFormat } from "./format.ts";
import { go } from "./go.ts";
import { lcov } from "./lcov.ts";

export const coverageFormats: CoverageFormat[] = [cobertura, go, lcov];

/** A format's name is no glob: it stands for `$ANDON_COVERAGE`. */
export const coverageGlobs = ({ coverage = [] }: Check): string[] =>
  coverage.filter((word) => !coverageFormats.some(({ name }) => name === word));
