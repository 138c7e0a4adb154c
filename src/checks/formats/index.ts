import { cargo } from "./cargo.ts";
import { ctrf } from "./ctrf.ts";
import type { Format } from "./format.ts";
import { go } from "./go.ts";
import { jest } from "./jest.ts";
import { junit } from "./junit.ts";
import { mocha } from "./mocha.ts";
import { sarif } from "./sarif.ts";
import { tap } from "./tap.ts";

export const formats: Format[] = [junit, tap, go, cargo, jest, mocha, ctrf, sarif];
