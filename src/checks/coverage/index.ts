import { cobertura } from "./cobertura.ts";
import type { CoverageFormat } from "./format.ts";
import { go } from "./go.ts";
import { lcov } from "./lcov.ts";

export const coverageFormats: CoverageFormat[] = [cobertura, go, lcov];
